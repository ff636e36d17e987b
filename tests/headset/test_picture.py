"""What reaches the runtime's swapchains, and the mirror."""

import math
import shutil
import subprocess

import pytest
from PIL import ImageGrab

from drillbay.errors import DeviceError
from drillbay.kernels.rotation import UPRIGHT
from tests.support.gl import require
from tests.support.openxr import import_xr

xr = import_xr()

SRGB8_ALPHA8, RGBA8, RGBA16F, DEPTH24 = 0x8C43, 0x8058, 0x881A, 0x81A6
ENCODED_HALF = 1.055 * 0.5 ** (1 / 2.4) - 0.055  # IEC 61966-2-1
RED, BLUE = (255, 0, 0), (0, 0, 255)


def red_over_blue(eyes, target):
    width, height = target.size
    target.clear(1.0, 0.0, 0.0)
    target.clear(0.0, 0.0, 1.0, viewport=(0, 0, width, height // 2))


@pytest.mark.parametrize(
    ("offered", "chosen", "stored"),
    [
        ([RGBA8, RGBA16F, SRGB8_ALPHA8], SRGB8_ALPHA8, 188),
        ([DEPTH24, RGBA8, RGBA16F], RGBA16F, 128),
        ([RGBA8], RGBA8, 128),
    ],
)
def test_linear_half_is_encoded_once_or_decoded_for_a_linear_format(
    runtime, wearer, offered, chosen, stored
):
    runtime.formats = offered
    wearer.start()
    wearer.frame(lambda eyes, target: target.clear(*[ENCODED_HALF] * 3))
    assert [chain.format for chain in runtime.swapchains.values()] == [chosen] * 2  # and no depth
    for eye in runtime.shown[-1]:
        assert eye.pixels[..., :3] == pytest.approx(stored, abs=1)


def test_a_runtime_with_no_colour_format_is_refused(runtime, wearer):
    runtime.formats = [DEPTH24]
    with pytest.raises(DeviceError, match="no usable colour format"):
        wearer.open()


@pytest.mark.parametrize("image_format", [SRGB8_ALPHA8, RGBA16F])
def test_the_bottom_row_is_submitted_first(runtime, wearer, image_format):
    runtime.formats = [image_format]
    wearer.start()
    wearer.frame(red_over_blue)
    pixels = runtime.shown[-1][0].pixels
    assert (tuple(pixels[0, 0, :3]), tuple(pixels[-1, 0, :3])) == (BLUE, RED)


@pytest.mark.parametrize(("scale", "size"), [(0.5, (16, 20)), (1.25, (40, 50)), (2.0, (48, 60))])
def test_render_scale_sizes_the_eyes_up_to_the_runtimes_limit(runtime, wearer, scale, size):
    wearer.start(render_scale=scale)
    assert [chain.size for chain in runtime.swapchains.values()] == [size] * 2


def test_eyes_are_drawn_in_the_scene_and_submitted_where_they_were_tracked(runtime, wearer):
    runtime.head = ((0.0, 1.2, 0.0), UPRIGHT)
    wearer.open().calibrate_height()
    wearer.next_frame()
    for x, drawn, shown in zip((-0.032, 0.032), wearer.eyes, runtime.shown[-1], strict=True):
        assert drawn.position == pytest.approx((x, 1.6, 0.0))
        assert drawn.fov == pytest.approx((-0.9, 0.7, 0.8, -0.85))
        assert shown.position == pytest.approx((x, 1.2, 0.0))


def test_a_runtime_that_leaves_errors_and_takes_the_context_away_changes_nothing(runtime, wearer):
    import glfw
    import moderngl

    def meddle():
        moderngl.get_context().enable_direct(0xDEAD)
        glfw.make_context_current(None)

    def draw(eyes, target):
        assert wearer.headset.gl.error == "GL_NO_ERROR"
        red_over_blue(eyes, target)

    calls = "CreateSession CreateSwapchain BeginFrame EndFrame"
    calls += " AcquireSwapchainImage WaitSwapchainImage ReleaseSwapchainImage"
    runtime.after = {f"xr{call}": meddle for call in calls.split()}
    wearer.start()
    wearer.frame(draw)
    assert [tuple(eye.pixels[0, 0, :3]) for eye in runtime.shown[-1]] == [BLUE] * 2
    assert wearer.headset.gl.error == "GL_NO_ERROR"


def test_an_image_that_is_late_is_awaited_again_while_the_last_picture_stays(runtime, wearer):
    wearer.start()
    runtime.head = ((1.0, 1.6, 0.0), UPRIGHT)
    runtime.inject("xrWaitSwapchainImage", xr.Result.TIMEOUT_EXPIRED, times=2)
    for _ in range(3):
        wearer.frame(red_over_blue)
    left_eyes = [eyes[0] for eyes in runtime.shown[-3:]]
    assert [tuple(eye.pixels[0, 0, :3]) for eye in left_eyes] == [RED, RED, BLUE]
    assert [eye.position[0] for eye in left_eyes] == pytest.approx([-0.032, -0.032, 0.968])


@pytest.mark.parametrize(
    ("head", "flags"),
    [
        (((math.nan, 1.6, 0.0), UPRIGHT), 0b1111),
        (((0.0, math.inf, 0.0), UPRIGHT), 0b1111),
        (((0.0, 1.6, 0.0), (0.0, 0.0, 0.0, 0.0)), 0b1111),
        (((0.0, 1.6, 0.0), UPRIGHT), 0b0101),
    ],
)
def test_an_unusable_head_is_invalid_and_gets_no_layer(runtime, wearer, head, flags):
    wearer.start()
    runtime.head, runtime.head_flags = head, flags
    frame = wearer.frame()
    assert (frame.input.head_valid, wearer.eyes, runtime.shown[-1]) == (False, [], [])
    assert math.isfinite(frame.input.values.sum())


def test_a_pose_that_the_runtime_refuses_ends_the_frame_empty(runtime, wearer):
    wearer.start()
    runtime.inject("xrEndFrame", xr.Result.ERROR_POSE_INVALID)
    wearer.frame()
    wearer.frame()
    assert [len(eyes) for eyes in runtime.shown[-2:]] == [0, 2]


def test_nothing_is_drawn_while_the_runtime_wants_no_picture(runtime, wearer):
    runtime.should_render = False
    wearer.start()
    assert (wearer.eyes, runtime.shown) == ([], [[]])


def test_the_mirror_shows_the_left_eye_upright(runtime, wearer, x_display):
    def draw(eyes, target):
        target.color_mask = tuple((eye.position[0] < 0.0,) * 4 for eye in eyes)
        red_over_blue(eyes, target)

    wearer.open()
    wearer.frame(draw)
    wearer.headset.gl.finish()
    screen = ImageGrab.grab(xdisplay=x_display)
    assert (screen.getpixel((480, 50)), screen.getpixel((480, 550))) == (RED, BLUE)


@pytest.mark.parametrize("mirror", [True, False])
def test_the_mirror_has_no_vsync_and_is_not_swapped_while_hidden(
    runtime, wearer, monkeypatch, mirror
):
    import glfw

    intervals, swaps = [], []
    monkeypatch.setattr(glfw, "swap_interval", intervals.append)
    monkeypatch.setattr(glfw, "swap_buffers", lambda window: swaps.append(runtime.calls[-1]))
    wearer.start(mirror=mirror)
    assert (intervals, swaps) == ([0], ["xrEndFrame"] if mirror else [])


def test_a_mirror_that_stalls_is_left_alone(runtime, wearer, monkeypatch):
    import glfw

    now, swaps = [0.0], []

    def stall(window):
        swaps.append(now[0])
        now[0] += 1.0

    monkeypatch.setattr("drillbay.devices.headset.mirror.perf_counter", lambda: now[0])
    monkeypatch.setattr(glfw, "swap_buffers", stall)
    monkeypatch.setattr(glfw, "set_window_focus_callback", lambda window, callback: None)
    wearer.start()
    for _ in range(60):
        now[0] += 1.0
        wearer.frame()
    assert swaps == [0.0]


def test_a_name_is_typed_into_the_mirror_window(runtime, wearer):
    require(shutil.which("xdotool") is not None, "this test needs xdotool")
    wearer.start()
    wearer.headset.typing = True
    subprocess.run(
        ["xdotool", "mousemove", "100", "100", "key", "A", "l", "x", "BackSpace", "Return"],
        check=True,
    )
    typed = ""
    while not typed.endswith("\n"):
        typed += wearer.frame().typed
    assert typed == "Alx\b\n"
