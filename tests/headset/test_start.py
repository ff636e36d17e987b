"""Finding a runtime and a headset, and making a session on them."""

import ctypes
import os
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest

from drillbay.devices.headset import HeadsetOptions, HeadsetReport, background, probe
from drillbay.errors import DeviceError, UnusableError
from tests.support.openxr import import_xr

xr = import_xr()


def test_importing_the_package_leaves_openxr_and_glfw_alone():
    script = "import sys, drillbay.devices.headset; print({'xr', 'glfw'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_with_no_runtime_the_real_loader_gives_one_message_with_the_mend(tmp_path):
    script = (
        "from drillbay.devices.headset import *; from drillbay.formats.scene import Scene\n"
        "print(probe().problem)\n"
        "try: Headset(Scene(()), HeadsetOptions(), print)\n"
        "except Exception as error: print(error.exit_code, error)"
    )
    environment = {**os.environ, "XR_RUNTIME_JSON": str(tmp_path / "missing.json")}
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True
    )
    probed, raised = done.stdout.splitlines()
    assert probed.startswith("No OpenXR runtime is active")
    assert raised.startswith(f"3 {probed} Install and start")
    assert done.stderr == ""


def test_a_runtime_that_is_down_at_the_start_is_an_error(runtime, wearer):
    runtime.inject("xrCreateInstance", xr.Result.ERROR_RUNTIME_FAILURE)
    with pytest.raises(DeviceError, match=r"XR_ERROR_RUNTIME_FAILURE.*Start the headset's"):
        wearer.open()


def test_a_runtime_without_opengl_is_refused(runtime, wearer):
    runtime.extensions = ["XR_KHR_D3D11_enable"]
    with pytest.raises(DeviceError, match="has no OpenGL"):
        wearer.open()


def test_only_listed_extensions_that_are_used_are_enabled_on_api_1_0(runtime, wearer):
    runtime.extensions = ["XR_KHR_opengl_enable", "XR_EXT_hand_tracking", "XR_FB_passthrough"]
    assert wearer.start().focused  # the fake refuses any other version
    assert runtime.enabled == ["XR_KHR_opengl_enable", "XR_EXT_hand_tracking"]


def test_graphics_requirements_are_asked_before_a_4_5_core_context_is_made(
    runtime, wearer, monkeypatch
):
    import glfw

    create = glfw.create_window
    monkeypatch.setattr(
        glfw, "create_window", lambda *given: runtime.calls.append("window") or create(*given)
    )
    wearer.open()
    assert runtime.calls.index("xrGetOpenGLGraphicsRequirementsKHR") < runtime.calls.index("window")
    assert runtime.gl_version >= 450
    profile = glfw.get_window_attrib(glfw.get_current_context(), glfw.OPENGL_PROFILE)
    assert profile == glfw.OPENGL_CORE_PROFILE


def test_a_late_headset_that_needs_a_newer_opengl_is_explained(runtime, wearer):
    runtime.connected, runtime.least_gl = False, (5, 0)
    wearer.open()
    runtime.connected = True
    with pytest.raises(DeviceError, match=r"FakeVR needs OpenGL 5\.0.*Update the graphics driver"):
        wearer.next_frame()


def test_the_wrong_gpu_is_named_with_the_way_to_change_it(runtime, wearer):
    runtime.inject("xrCreateSession", xr.Result.ERROR_GRAPHICS_DEVICE_INVALID)
    with pytest.raises(DeviceError, match="laptop with two GPUs") as refusal:
        wearer.open()
    renderer = wearer.said("OpenGL renderer: ")[0].removeprefix("OpenGL renderer: ").rstrip(".")
    assert renderer in str(refusal.value)
    assert runtime.instance is None


def test_a_late_headset_is_awaited_with_one_message_that_names_the_runtime(runtime, wearer):
    runtime.connected = False
    wearer.open()
    assert [wearer.frame() for _ in range(5)] == [None] * 5
    assert len(wearer.said("Waiting")) == len(wearer.said("Waiting for FakeVR")) == 1
    runtime.connected = True
    assert wearer.next_frame().focused


def test_a_runtime_that_makes_no_instance_without_its_headset_is_awaited(runtime, wearer):
    runtime.inject("xrCreateInstance", xr.Result.ERROR_FORM_FACTOR_UNAVAILABLE, times=3)
    assert wearer.start().focused


def test_closing_the_window_cancels_the_wait(runtime, wearer):
    import glfw

    runtime.connected = False
    headset = wearer.open()
    glfw.set_window_should_close(glfw.get_current_context(), True)
    assert wearer.frame() is None
    assert headset.closed


def test_told_not_to_wait_it_says_that_there_is_no_headset(runtime, wearer):
    runtime.connected = False
    with pytest.raises(DeviceError, match=r"FakeVR has no headset\. Connect"):
        wearer.open(wait=False)
    assert (wearer.log, runtime.instance) == ([], None)


def test_a_runtime_that_blocks_until_its_headset_comes_does_not_block_the_loop(
    runtime, wearer, monkeypatch
):
    monkeypatch.setattr(background, "ANSWER_SECONDS", 0.01)
    plugged_in = threading.Event()
    runtime.after["xrCreateInstance"] = plugged_in.wait
    wearer.open()
    assert wearer.frame() is None
    plugged_in.set()
    assert wearer.next_frame().focused


def test_the_audio_device_is_known_once_the_headset_is(runtime, wearer):
    runtime.extensions.append("XR_OCULUS_audio_device_guid")
    runtime.connected = False
    headset = wearer.open()
    assert headset.audio_device is None
    runtime.connected = True
    wearer.next_frame()
    assert headset.audio_device == runtime.audio


def test_the_nearest_offered_refresh_rate_is_requested(runtime, wearer):
    runtime.extensions.append("XR_FB_display_refresh_rate")
    wearer.start(refresh_rate=85.0)
    assert runtime.requested_rate == 90.0
    assert wearer.said("Refresh rate: 90 Hz (FakeVR offers 72, 90, 120)")


@pytest.mark.parametrize("offered", [False, True])
def test_a_refresh_rate_that_cannot_be_chosen_is_only_reported(runtime, wearer, offered):
    if offered:
        runtime.extensions.append("XR_FB_display_refresh_rate")
        runtime.inject("xrRequestDisplayRefreshRateFB", xr.Result.ERROR_RUNTIME_FAILURE)
    assert wearer.start(refresh_rate=90.0).focused
    assert wearer.said("FakeVR keeps its own refresh rate")
    assert not wearer.said("lost")


@pytest.mark.parametrize(
    "options",
    [{"render_scale": 0.0}, {"render_scale": float("nan")}, {"refresh_rate": float("inf")}],
)
def test_unusable_options_are_refused(options):
    with pytest.raises(UnusableError, match="Give one"):
        HeadsetOptions(**options)


def test_the_windows_binding_keeps_whole_handles():
    from drillbay.devices.headset.graphics import Wgl

    def returning(handle):
        function = ctypes.CFUNCTYPE(ctypes.c_void_p)(lambda: handle)
        function.restype = ctypes.c_int  # as a library's functions start
        return function

    surface, context = 0xFFFFFFFF_A5011234, 0x00007FF0_00010000
    opengl32 = SimpleNamespace(
        wglGetCurrentDC=returning(surface), wglGetCurrentContext=returning(context)
    )
    # XrGraphicsBindingOpenGLWin32KHR, word by word: type, next, hDC, hGLRC.
    words = memoryview(bytes(Wgl(opengl32).binding())).cast("Q")
    assert list(words) == [1000023000, 0, surface, context]


def test_probe_names_the_runtime_and_the_headset_and_leaves_nothing_open(runtime):
    assert probe() == HeadsetReport("FakeVR", "Fake Quest")
    assert runtime.instance is None


def test_probe_tells_a_missing_headset_from_a_missing_runtime(runtime):
    runtime.connected = False
    report = probe()
    assert (report.runtime, report.headset) == ("FakeVR", None)
    assert report.mend.startswith("Connect the headset")


def test_probe_gives_up_on_a_runtime_that_hangs(runtime, monkeypatch):
    monkeypatch.setattr(background, "ANSWER_SECONDS", 0.01)
    freed, closed = threading.Event(), threading.Event()
    runtime.after.update(xrCreateInstance=freed.wait, xrDestroyInstance=closed.set)
    assert "has not answered" in probe().problem
    freed.set()
    closed.wait()
