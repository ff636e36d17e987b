"""A trainee who undoes, repeats or reorders things is judged by what the equipment really does."""

import pytest

from drillbay.app.hud.choices import Order
from drillbay.app.hud.window.keys import Ask, Pane
from drillbay.components.input import Command
from drillbay.kernels.vector import add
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
SEAT, BIN = (0.045, 1.0, 0.0), (-0.3, 1.3, 0.0)
ISOLATES = {"flag": "energyIsolated", "requiresTask": "shut"}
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
    assert {Ask(2), Pane.SKIP_QUESTION} <= set(keys)  # the row, and Next phase
    assert Order(Command.TASK, 201) not in keys
    person.click(Ask(2))
    assert person.done == []
    person.click(Order(Command.TASK, 201))
    assert (person.done, person.events("phaseCompleted")[0]["skipped"]) == (["sign"], ["need"])


def test_reopening_what_an_isolation_rests_on_takes_back_its_proof():
    setup = phase(
        "SAFETY_SETUP",
        goal("shut", "toggle", "engine", {"state": True}),
        goal("isolate", "toggle", "breaker", {"state": False}, **ISOLATES),
        task("prove", requiresTask="isolate"),
        advance={},
    )
    trainee = Technician(load_mission(setup, world={"objects": WORLD["objects"]}).pack)
    trainee.click("engine")
    trainee.click("breaker")
    trainee.answer("prove")
    trainee.click("engine")
    assert (trainee.done, trainee.progress.flags) == ([], set())
    trainee.click("engine")
    assert (trainee.done, trainee.progress.task.id) == (["shut", "isolate"], "prove")


def repair():
    """The old hose is to be looked at, freed and scrapped, and the new one fitted."""
    objects = [*WORLD["objects"], thing("new", position=[0.3, 1.3, 0.0], grabbable=True)]
    zones = [
        {"id": "seat", "kind": "snap", "position": SEAT, "radius": 0.05, "accepts": ["new"]},
        {"id": "bin", "kind": "snap", "position": BIN, "radius": 0.05, "accepts": ["hose"]},
    ]
    work = phase(
        "CORRECTIVE_ACTION",
        task("open"),
        goal("scrap", "place", "hose", {"zone": "bin"}, requiresTask="open"),
        goal("fit", "place", "new", {"zone": "seat"}, requiresTask="scrap"),
        task("close"),
    )
    look = phase("DIAGNOSIS", goal("look", "inspect", "hose", {"seconds": 60}))
    pack = load_mission(look, work, world=WORLD | {"objects": objects, "zones": zones}).pack
    return Technician(pack, "assessment")


def carry(trainee, id, to):
    trainee.grab(id)
    trainee.move(add(trainee.object(id)["position"], (0.0, 0.2, 0.0)))
    trainee.move(add(to, (0.0, 0.2, 0.0)))
    trainee.move(to)
    trainee.let_go()
    trainee.wait(0.5)


def test_a_hose_that_is_only_to_be_looked_at_stays_on_its_nut():
    trainee = repair()
    carry(trainee, "hose", BIN)
    assert trainee.object("hose")["position"] == pytest.approx(SEAT)


def test_a_new_hose_that_is_offered_up_too_early_is_a_slip_and_goes_home():
    trainee = repair()
    carry(trainee, "new", SEAT)
    assert [error["step"] for error in trainee.events("proceduralError")] == ["fit"]
    assert trainee.object("new")["position"] == pytest.approx((0.3, 1.3, 0.0))


def test_a_fitted_hose_stays_on_and_a_scrapped_one_is_recalled_to_its_bin():
    trainee = repair()
    trainee.command(Command.ADVANCE)
    trainee.answer("open")
    carry(trainee, "hose", BIN)
    carry(trainee, "new", SEAT)
    carry(trainee, "new", (0.3, 1.3, 0.0))
    carry(trainee, "hose", (-0.3, 1.3, 0.4))
    trainee.command(Command.RECALL)
    assert trainee.object("new")["position"] == pytest.approx(SEAT)
    assert trainee.object("hose")["position"] == pytest.approx(BIN)
