"""A trainee who undoes, repeats or reorders things is judged by what the equipment really does."""

import pytest

from drillbay.app.hud.choices import Order
from drillbay.app.hud.window.keys import Pane
from drillbay.components.input import Command
from tests.support.missions import Technician, goal, load_mission, phase, task
from tests.support.packs import thing
from tests.support.window import Operator

WORLD = {
    "objects": [
        thing("nut", position=[0.0, 1.0, 0.0]),
        thing("hose", position=[0.045, 1.0, 0.0], grabbable=True),
        thing("breaker", position=[0.5, 1.0, 0.0], state=True),
        thing("engine", position=[-0.5, 1.0, 0.0]),
    ],
    "fx": {"nut": {"object": "nut", "openTask": "open", "torqueTask": "close"}},
}
RULES = [
    {"id": "live", "when": "interactBeforeFlag", "flag": "safe", "targets": ["nut"]},
    {"id": "rushed", "when": "advanceWithoutFlag", "flag": "safe", "phase": "SAFETY_SETUP"},
]


def start(**isolating):
    setup = phase(
        "SAFETY_SETUP",
        task("area", "check"),
        goal("isolate", "toggle", "breaker", {"state": False}, flag="safe", **isolating),
        goal("stopped", "toggle", "engine", {"state": False}),
        advance={},
    )
    work = phase("CORRECTIVE_ACTION", task("open"), task("close"), task("end"))
    return Technician(load_mission(setup, work, world=WORLD, critical=RULES).pack, "assessment")


def test_switching_an_isolation_back_on_undoes_it_only_in_the_safety_phase():
    trainee = start()
    trainee.click("breaker")
    trainee.click("breaker")
    assert (trainee.done, trainee.progress.flags) == ([], set())
    trainee.click("breaker")
    trainee.command(Command.ADVANCE)
    trainee.click("breaker")
    assert (trainee.done, trainee.progress.flags) == (["isolate"], {"safe"})


def test_a_second_press_of_a_control_that_did_not_move_does_not_switch_it():
    trainee = start()
    trainee.click("engine")
    trainee.click("engine")
    assert (trainee.done, trainee.object("engine")["state"]) == (["stopped"], "off")
    trainee.wait(1.5)
    trainee.click("engine")
    assert trainee.object("engine")["state"] == "on"


@pytest.mark.parametrize(
    "go_on",
    [lambda trainee: trainee.touch("nut"), lambda trainee: trainee.command(Command.ADVANCE)],
)
def test_an_isolation_that_was_made_too_early_still_protects(go_on):
    trainee = start(requiresTask="area")
    trainee.click("breaker")
    trainee.answer("area")
    go_on(trainee)
    assert (trainee.done, trainee.progress.failure) == (["area", "isolate"], None)
    assert len(trainee.events("proceduralError")) == 1


def test_the_nut_holds_its_hose_until_it_is_undone_and_again_once_it_is_tight():
    trainee = start()
    trainee.click("breaker")
    trainee.command(Command.ADVANCE)
    trainee.grab("hose")
    assert trainee.object("hose")["state"] == "parked"
    assert trainee.events("refused")[0]["reason"] == "fastened"
    trainee.let_go()
    saved = trainee.sim.snapshot()
    for done, state in ((["open"], "held"), (["open", "close"], "parked")):
        trainee.sim.restore(saved)
        for id in done:
            trainee.answer(id)
        trainee.grab("hose")
        assert trainee.object("hose")["state"] == state
        trainee.let_go()


def test_a_tab_is_held_back_until_its_task_opens():
    tasks = task("look", "check"), task("read", "view", tab="findings", requiresTask="look")
    trainee = Technician(load_mission(phase("DIAGNOSIS", *tasks, tabs=[{"id": "findings"}])).pack)
    trainee.command(Command.TAB, 0)
    assert trainee.events("tabOpened") == []
    trainee.answer("look")
    trainee.command(Command.TAB, 0)
    assert trainee.done == ["look", "read"]


def test_the_windows_engine_button_breaks_no_rule():
    rule = {**RULES[0], "targets": ["engine"], "state": True}
    world = {"objects": WORLD["objects"], "fx": {"engine": {"control": "engine"}}}
    work = phase("BRIEFING", task("mend", flag="safe"), task("end"))
    trainee = Technician(load_mission(work, world=world, critical=[rule]).pack, "assessment")
    trainee.command(Command.ENGINE)
    assert (trainee.object("engine")["state"], trainee.progress.failure) == ("off", None)
    trainee.answer("mend")
    trainee.command(Command.ENGINE)
    assert trainee.object("engine")["state"] == "on"


def test_a_confirmation_that_would_skip_tasks_asks_first():
    tasks = task("need", "check"), task("sign", completesPhase=True)
    person = Operator(load_mission(phase("BRIEFING", *tasks)).pack, difficulty="assessment")
    keys = [hit.key for panel in person.hud.panels for hit in panel.face.hits]
    assert keys.count(Pane.SKIP_QUESTION) == 2  # the row, and Next phase
    assert Order(Command.TASK, 201) not in keys
