"""A session's states, its losses and its end."""

import threading

import pytest

from drillbay.devices.headset import background
from drillbay.devices.window import glfw
from drillbay.errors import DeviceError
from tests.support.openxr import import_xr

xr = import_xr()
Result, State = xr.Result, xr.SessionState


def test_taking_the_headset_off_stops_the_clock_until_it_is_ready_again(runtime, wearer):
    before = wearer.start().time
    runtime.enter(State.VISIBLE, State.SYNCHRONIZED, State.STOPPING)
    assert [wearer.frame() for _ in range(3)] == [None] * 3
    assert runtime.calls.count("xrEndSession") == len(wearer.said("Put the headset on")) == 1
    runtime.time += 60 * 10**9
    runtime.enter(State.READY)
    assert wearer.frame().time == pytest.approx(before + 0.01)
    assert runtime.calls.count("xrCreateSession") == 1


def test_the_mirrors_title_says_when_it_waits(runtime, wearer):
    def title():
        return glfw.get_window_title(glfw.get_current_context())

    wearer.start()
    runtime.enter(State.VISIBLE, State.SYNCHRONIZED, State.STOPPING)
    wearer.frame()
    assert title() == "drillbay: waiting for the headset"
    runtime.enter(State.READY)
    wearer.frame()
    assert title() == "drillbay"


def test_without_focus_it_draws_but_has_no_hands_and_no_haptics(runtime, wearer):
    pose = ((0.2, 1.0, -0.3), (0.0, 0.0, 0.0, 1.0))
    runtime.controls = {f"/user/hand/right/input/{name}/pose": pose for name in ("grip", "aim")}
    assert wearer.start().input.right.valid
    runtime.enter(State.VISIBLE)
    frame = wearer.frame()
    wearer.headset.vibrate(1, 1.0)
    assert (frame.focused, frame.input.right.valid, runtime.buzzes) == (False, False, [])
    assert len(runtime.shown[-1]) == 2


def test_time_follows_the_predicted_display_time_and_not_the_stated_rate(runtime, wearer):
    runtime.stated_period = 1_000_000_000 // 144
    start = wearer.start().time
    times = []
    for runtime.step in (11_000_000, 22_000_000, -5_000_000, 16_000_000):
        times.append(wearer.frame().time - start)
    assert times == pytest.approx([0.011, 0.033, 0.033, 0.044])


@pytest.mark.parametrize(
    ("call", "result", "focused"),
    [
        ("xrSyncActions", Result.SESSION_NOT_FOCUSED, False),
        ("xrBeginFrame", Result.FRAME_DISCARDED, True),
        ("xrApplyHapticFeedback", Result.SESSION_NOT_FOCUSED, True),
        ("xrApplyHapticFeedback", Result.SESSION_LOSS_PENDING, True),
    ],
)
def test_success_codes_that_pyopenxr_raises_on_cost_no_frame(
    runtime, wearer, call, result, focused
):
    wearer.start()
    runtime.inject(call, result)
    wearer.headset.vibrate(0, 0.5)
    assert wearer.frame().focused == focused
    assert len(runtime.shown[-1]) == 2


def test_a_loss_at_any_call_of_a_frame_or_a_start_rebuilds_everything(runtime, wearer):
    runtime.extensions.append("XR_EXT_hand_tracking")
    pose = ((0.2, 1.0, -0.3), (0.0, 0.0, 0.0, 1.0))
    runtime.controls = {f"/user/hand/right/input/{name}/pose": pose for name in ("grip", "aim")}
    last = wearer.start().time
    calls = sorted(set(runtime.calls) - {"xrCreateInstance", "xrStringToPath"})
    assert {"xrLocateHandJointsEXT", "xrCreateSwapchain", "xrEndFrame"} <= set(calls)
    for call in calls:
        runtime.inject(call, Result.ERROR_INSTANCE_LOST)
        runtime.enter(State.LOSS_PENDING)  # so that the calls of a start are made again
        instance = runtime.instance
        wearer.next_frame()
        frame = wearer.next_frame()
        assert runtime.instance != instance, call
        assert frame.input.right.valid, call
        assert len(runtime.shown[-1]) == 2, call
        assert last < frame.time < last + 0.025, call
        last = frame.time


@pytest.mark.parametrize("call", ["xrWaitFrame", "xrLocateViews", "xrEndFrame"])
def test_a_pending_loss_reported_as_success_rebuilds_the_session(runtime, wearer, call):
    wearer.start()
    runtime.inject(call, Result.SESSION_LOSS_PENDING)
    wearer.frame()
    assert wearer.next_frame().focused
    assert runtime.calls.count("xrCreateSession") == 2


def test_after_a_pulled_cable_it_waits_for_the_runtime_and_keeps_the_rig(runtime, wearer):
    runtime.head = ((0.0, 1.2, 0.0), (0.0, 0.0, 0.0, 1.0))
    headset = wearer.open()
    headset.calibrate_height()
    before = wearer.next_frame().time
    gl = headset.gl
    runtime.inject("xrCreateInstance", Result.ERROR_RUNTIME_FAILURE, times=4)
    runtime.post(xr.EventDataInstanceLossPending())
    runtime.time = 5  # the new runtime counts from its own start
    frame = wearer.next_frame()
    assert len(wearer.said("Waiting")) == len(wearer.said("Waiting for FakeVR")) == 1
    assert frame.time == pytest.approx(before + 0.01)
    assert frame.input.head.position[1] == pytest.approx(1.6)
    assert (headset.gl, headset.closed) == (gl, False)


def test_a_runtime_that_fails_every_frame_is_not_retried_for_ever(runtime, wearer):
    wearer.start()
    runtime.inject("xrWaitFrame", Result.ERROR_RUNTIME_FAILURE, times=100)
    with pytest.raises(DeviceError, match="FakeVR fails every frame"):
        wearer.next_frame()


def test_an_unknown_event_is_passed_over(runtime, wearer):
    wearer.start()
    event = xr.EventDataBuffer()
    event._type = 1_999_999_000
    runtime.post(event)
    assert wearer.frame().focused


def test_quitting_from_the_runtime_closes_the_display(runtime, wearer):
    wearer.start()
    runtime.enter(State.STOPPING)
    wearer.frame()
    runtime.enter(State.EXITING)
    assert wearer.frame() is None
    assert wearer.headset.closed


def test_closing_leaves_the_session_in_order(runtime, wearer):
    wearer.start()
    runtime.calls.clear()
    wearer.headset.close()
    assert [call for call in runtime.calls if call != "xrPollEvent"] == [
        "xrRequestExitSession",
        "xrEndSession",
        "xrDestroySession",
        "xrDestroyInstance",
    ]


@pytest.mark.parametrize("call", ["xrDestroySession", "xrDestroyInstance"])
def test_closing_gives_up_on_a_runtime_that_hangs(runtime, wearer, monkeypatch, call):
    import glfw

    monkeypatch.setattr(background, "TEARDOWN_SECONDS", 0.05)
    wearer.start()
    freed = threading.Event()
    runtime.after[call] = freed.wait
    wearer.headset.close()
    assert wearer.said("FakeVR did not close in time")
    freed.set()
    for thread in threading.enumerate():
        if thread.name == "openxr":
            thread.join()
    glfw.terminate()
