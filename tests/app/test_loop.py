"""The frame loop with a person's frames, as a display would give them."""

import math
from collections.abc import Iterable, Iterator

import numpy as np
import pytest

from drillbay.app.loop import FrameLoop
from drillbay.app.playthrough import Trial
from drillbay.components.body import Body
from drillbay.components.input import Input
from drillbay.devices.display import DisplayFrame
from drillbay.kernels.rotation import UPRIGHT, Frame, about, to_world
from drillbay.kernels.vector import X
from drillbay.records.format import Header
from drillbay.sim.simulation import Simulation
from tests.support.small_pack import SMALL, small_pack

START = (0.0, 0.5, 0.0)


class Frames:
    """A stage that gives prepared frames, and keeps what it is sent."""

    def __init__(self, frames: Iterable[DisplayFrame | None]) -> None:
        self.closed = self.paused = False
        self.watched = True
        self.events, self.blends, self.buzzes = [], [], []
        self._frames = iter(frames)

    def load(self, playthrough):
        pass

    def begin_frame(self):
        try:
            return next(self._frames)
        except StopIteration:
            self.closed = True
            return None

    def interact(self, player, frame):
        return None

    def announce(self, event):
        self.events.append(event)

    def end_frame(self, player, blend, buzz):
        self.blends.append(blend)
        self.buzzes.append(buzz)


def floating_block() -> Simulation:
    block, bell = SMALL["objects"]
    return Simulation(small_pack(objects=[{**block, "position": START}, bell]))


def play(sim: Simulation, frames, **options) -> Frames:
    stage = Frames(frames)
    FrameLoop(stage, Trial(sim, Header("small", sim.pack.source), None), **options).run()
    return stage


def hand(time: float, frame: Frame, squeeze: float, focused: bool = True) -> DisplayFrame:
    given = Input()
    given.right.place(frame)
    given.right.squeeze = squeeze
    return DisplayFrame(time, given, focused)


def taking(frame: Frame = (START, UPRIGHT)) -> Iterator[DisplayFrame]:
    """The second before time 0, in which the hand takes the block."""
    return (hand(n / 72, frame, float(n > -60)) for n in range(-72, 0))


def velocity(sim: Simulation) -> np.ndarray:
    return sim.world.table(Body)["velocity"][sim.cast.rows["block"]].copy()


def straight(t: float) -> Frame:
    """Speeds up for 0.2 s, then keeps 3 m/s."""
    gone = 7.5 * t * t if t < 0.2 else 0.3 + 3.0 * (t - 0.2)
    return (0.0, 0.5 + 0.6 * gone, -0.8 * gone), UPRIGHT


def accelerating(t: float) -> Frame:
    return (0.0, 0.5 + 3.0 * t * t, -4.0 * t * t), UPRIGHT


def arc_with_wrist_spin(t: float) -> Frame:
    """The arm swings 0.5 m from the shoulder, and the wrist turns twice as fast as the arm."""
    angle = 7.0 * t * t
    return (0.0, 1.0 - 0.5 * math.cos(angle), 0.03 - 0.5 * math.sin(angle)), about(X, 2.0 * angle)


@pytest.mark.parametrize("released", [24, 25, 26])  # a frame is 3 1/3 ticks: all three phases
@pytest.mark.parametrize("path", [straight, accelerating, arc_with_wrist_spin])
def test_a_throw_sampled_at_72_hz_leaves_within_3_percent_of_its_true_velocity(path, released):
    sim, left_at = floating_block(), []
    swing = (hand(n / 72, path(n / 72), float(n < released)) for n in range(released + 3))
    tick = sim.tick

    def watched_tick(given):
        tick(given)
        if not left_at and any(event.type == "released" for event in sim.events):
            left_at.append(velocity(sim))

    sim.tick = watched_tick
    play(sim, [*taking(path(0.0)), *swing])

    in_hand = tuple(np.subtract(START, path(0.0)[0]))
    before, after = (to_world(path(released / 72 + e), in_hand) for e in (-1e-6, 1e-6))
    true = np.subtract(after, before) / 2e-6
    assert np.linalg.norm(left_at[0] - true) < 0.03 * np.linalg.norm(true)


@pytest.mark.parametrize("gap", ["unfocused", "away", "stalled"])
def test_a_hand_that_moved_and_let_go_while_the_clock_stood_flings_nothing(gap):
    sim, moved = floating_block(), ((0.08, 0.5, 0.0), UPRIGHT)
    meanwhile = {"unfocused": [hand(1.0, moved, 0.0, False)], "away": [None], "stalled": []}[gap]
    play(sim, [*taking(), *meanwhile, *(hand(9.0 + n / 72, moved, 0.0) for n in range(4))])
    assert [event.type for event in sim.events] == ["grabbed", "released"]
    assert abs(velocity(sim)[0]) < 0.1


def test_the_clock_stands_while_unfocused_or_away():
    sim, still = floating_block(), (START, UPRIGHT)
    frames = [hand(t, still, 0.0, focused=t != 0.2) for t in (0.0, 0.1, 0.2, 0.3, 0.4)]
    play(sim, [*frames, None, hand(0.5, still, 0.0), hand(0.6, still, 0.0)])
    assert sim.ticks == 3 * 24


def test_unusable_poses_from_a_display_never_reach_the_simulation():
    sim = floating_block()
    wild = [((value, 0.5, 0.0), UPRIGHT) for value in (math.nan, 0.0, math.inf, 0.0, 2e4, 0.0)]
    play(sim, [*taking(), *(hand(n / 72, frame, 1.0) for n, frame in enumerate(wild))])
    assert sim.summary()["objects"]["block"]["position"] == pytest.approx(START, abs=0.02)


def test_seconds_end_a_run_on_the_very_tick():
    sim = floating_block()
    play(sim, taking(), seconds=0.505)
    assert sim.ticks == 121


def test_each_event_is_announced_once_and_a_frame_buzzes_with_its_strongest_tick():
    sim, peaks = floating_block(), []
    tick = sim.tick

    def watched_tick(given):
        tick(given)
        peaks.append(sim.buzz(1))

    sim.tick = watched_tick
    stage = play(sim, taking())
    assert stage.events == sim.events != []
    assert max(right for _, right in stage.buzzes) == max(peaks) > 0.0
    assert stage.blends[:4] == pytest.approx([0.0, 1 / 3, 2 / 3, 0.0])
