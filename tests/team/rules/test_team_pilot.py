"""Autopilots that play together, a tenth of a second from their host."""

from collections import Counter

import pytest

from drillbay.autopilot.teamwork import TeamPilot
from drillbay.components.input import Command, Input
from drillbay.formats.loading import load_pack
from drillbay.sim.simulation import Simulation
from tests.support.crew import play_together, team_of
from tests.support.missions import goal, task
from tests.support.workbay import bay, cut, turn

FAR = {"delay": 0.1, "jitter": 0.04, "seconds": 120}


def doers(sim):
    return {e.fields["step"]: e.fields["player"] for e in sim.events if e.type == "stepPassed"}


def test_two_take_the_steps_of_a_lockout_in_turn():
    sim = play_together(load_pack("loto").pack, ("instructor", "technician", "technician"), **FAR)
    assert sim.progress.result.score == 100
    assert set(Counter(doers(sim).values())) == {1, 2}


@pytest.mark.parametrize("seed", range(2))
def test_each_does_its_own_tasks_of_a_mission_and_puts_back_a_tool_that_the_other_needs(seed):
    pack = bay(
        cut(requiresRole=["technician2"]),
        goal("fetch", "grab", "wrench", requiresRole=["technician2"]),
        turn(requiresRole=["technician"]),
        task("sign", requiresRole=["teamLeader"], fallbackRole="technician"),
    )
    sim = play_together(pack, ("teamLeader", "technician", "technician2"), seed=seed, **FAR)
    assert list(doers(sim).values()) == [2, 2, 1, 0]
    assert sim.finished
    assert [event for event in sim.events if event.fields.get("cue") == "fail"] == []


def test_the_operator_keeps_to_the_control_room_and_the_technician_to_the_field():
    sim = play_together(load_pack("cooling-alarm").pack, ("technician", "operator"), **FAR)
    assert sim.progress.result.score == 100
    assert doers(sim) == {"read": 1, "acknowledge": 1, "go": 0, "open": 0, "close": 0, "clear": 1}


def test_it_does_not_wait_for_an_optional_task_of_one_who_has_left():
    tasks = task("fit"), task("extra", optional=True, requiresRole=["technician2"])
    team = team_of("technician", "technician2", played_by="autopilot")
    sim = Simulation(bay(*tasks), team=team)
    pilot, own, gone = TeamPilot(sim), Input(), Input()
    gone.command = Command.LEAVE
    while not sim.finished and sim.time < 10:
        own.command = Command.NONE
        own = pilot.next() or own
        sim.tick(own, gone)
    assert (sim.finished, doers(sim)) == (True, {"fit": 0})
