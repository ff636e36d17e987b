"""The frame loop of a team's run, whose clock nothing stops."""

import pytest

from drillbay.app.team_run.loop import TeamLoop
from drillbay.components.input import Input
from drillbay.devices.display import DisplayFrame
from tests.support.missions import load_mission, phase, task


class Headset:
    """A stage whose wearer squeezes and pulls the trigger, and then goes `absent`."""

    closed = paused = False
    watched = True

    def __init__(self):
        self.absent, self.input, self._frames = None, Input(), 0
        self.input.right.move_to((0.0, 0.5, 0.0))
        self.input.right.squeeze = self.input.right.trigger = 1.0

    def begin_frame(self):
        self._frames += 1
        self.paused = self.absent == "in a menu"
        frame = DisplayFrame(self._frames / 90, self.input, focused=self.absent != "unfocused")
        return None if self.absent == "taken off" else frame

    def load(self, *what):
        pass

    interact = announce = end_frame = load


@pytest.mark.parametrize("absent", ["in a menu", "unfocused", "taken off"])
def test_the_clock_goes_on_and_the_hand_keeps_its_hold(table, absent):
    table = table(1)
    table.begin()
    host, stage, goal = table.host, Headset(), 20
    options = {"hz": 90.0, "each_frame": lambda: None, "stopped": lambda: host.sim.ticks >= goal}
    loop = TeamLoop(stage, host.trial, plan=host.plan, **options)
    loop.run()
    assert host.sim.input.right.trigger == 1.0
    stage.absent, goal = absent, host.sim.ticks + 20
    stage.input.right.move_to((0.3, 0.5, 0.0))
    loop.run()
    hand = host.sim.input.right
    assert (hand.valid, hand.squeeze, hand.trigger, hand.grip.position[0]) == (True, 1.0, 0.0, 0.0)


def test_the_lobby_announces_no_phase(table):
    pack = load_mission(phase("BRIEFING", task("sign"))).pack
    host, stage, told = table(2, pack).host, Headset(), []
    assert host.sim.events
    frames = iter((False, True))
    options = {"hz": 90.0, "each_frame": lambda: None, "stopped": lambda: next(frames)}
    TeamLoop(stage, host.trial, plan=host.plan, on_event=told.append, **options).run()
    assert not told
