"""Each kind of critical rule ends an assessment, and only warns in a guided run."""

import pytest

from drillbay.components.input import Command
from tests.support.missions import Technician, both, choice, goal, load_mission, phase, task
from tests.support.packs import thing

WORLD = {
    "objects": [
        thing("cover", position=[-0.4, 1.0, 0.0], grabbable=True),
        thing("pump", position=[0.0, 1.0, 0.0], pokeable=True),
        thing("breaker", position=[0.4, 1.0, 0.0], pokeable=True, state=True),
        thing("engine", position=[0.8, 1.0, 0.0], pokeable=True, state=True),
    ]
}
PHASES = (
    phase("BRIEFING", task("go", completesPhase=True)),
    phase(
        "SAFETY_SETUP",
        goal("isolate", "toggle", "breaker", {"state": False}, flag="isolated"),
        choice("gauge", critical="expired_gauge", criticalLabel=both("Expired")),
        advance={},
    ),
    phase("CORRECTIVE_ACTION", task("mend", flag="mended"), goal("run", "toggle", "engine")),
)
RULES = [
    {"id": "live", "when": "interactBeforeFlag", "flag": "isolated", "targets": ["cover", "pump"]},
    {"id": "rushed", "when": "advanceWithoutFlag", "flag": "isolated", "phase": "SAFETY_SETUP"},
    {
        "id": "started",
        "when": "interactBeforeFlag",
        "flag": "mended",
        "targets": ["engine"],
        "state": True,
        "fromPhase": "SAFETY_SETUP",
    },
]


def restart_engine(trainee):
    trainee.touch("engine")
    trainee.touch("engine")


BREACHES = {
    "grab": ("live", lambda trainee: trainee.grab("cover")),
    "poke": ("live", lambda trainee: trainee.touch("pump")),
    "advance": ("rushed", lambda trainee: trainee.command(Command.ADVANCE)),
    "toggle": ("started", restart_engine),
    "choice": ("expired_gauge", lambda trainee: trainee.answer("gauge", 0)),
}


def in_safety_setup(difficulty, **fields):
    pack = load_mission(*PHASES, world=WORLD, critical=RULES, **fields).pack
    trainee = Technician(pack, difficulty)
    trainee.answer("go")
    return trainee


@pytest.mark.parametrize(("rule", "breach"), BREACHES.values(), ids=BREACHES)
def test_a_critical_rule_ends_an_assessment(rule, breach):
    trainee = in_safety_setup("assessment")
    breach(trainee)
    result = trainee.sim.summary()
    assert (result["outcome"], result["score_parts"]["safety"]) == ("failed", 0)
    assert (result["mission"]["state"], result["mission"]["critical"]) == ("FAILED_CRITICAL", rule)
    assert len(trainee.events("scenarioComplete")) == 1


@pytest.mark.parametrize(("rule", "breach"), BREACHES.values(), ids=BREACHES)
def test_a_critical_rule_only_warns_in_a_guided_run(rule, breach):
    trainee = in_safety_setup("guided")
    breach(trainee)
    assert [warning["rule"] for warning in trainee.events("criticalWarning")] == [rule]
    assert (trainee.sim.finished, trainee.progress.state) == (False, "SAFETY_SETUP")
    assert trainee.done == ["go"]


def test_a_guided_run_undoes_the_unsafe_act():
    trainee = in_safety_setup("guided")
    restart_engine(trainee)
    trainee.grab("cover")
    trainee.move((-0.4, 1.3, 0.0))
    assert trainee.object("engine")["state"] == "off"
    assert trainee.object("cover")["position"] == pytest.approx([-0.4, 1.0, 0.0], abs=1e-9)


def test_without_prevention_the_act_stands_and_still_warns():
    pack = load_mission(
        *PHASES, world=WORLD, critical=RULES, difficulty={"guided": {"preventUnsafe": False}}
    ).pack
    trainee = Technician(pack)
    trainee.grab("cover")
    assert trainee.object("cover")["state"] == "held"
    assert trainee.events("criticalWarning")[0]["prevented"] is False


def test_a_rule_is_lifted_by_its_flag():
    trainee = in_safety_setup("assessment")
    trainee.touch("breaker")
    trainee.touch("pump")
    trainee.grab("cover")
    trainee.command(Command.ADVANCE)
    assert trainee.progress.state == "CORRECTIVE_ACTION"


def test_a_rule_waits_for_its_phase_and_minds_only_its_state():
    trainee = Technician(load_mission(*PHASES, world=WORLD, critical=RULES).pack, "assessment")
    restart_engine(trainee)
    trainee.answer("go")
    trainee.touch("engine")
    assert (trainee.object("engine")["state"], trainee.sim.finished) == ("off", False)
    trainee.touch("engine")
    assert trainee.progress.failure.id == "started"


def test_a_closing_confirmation_cannot_get_round_a_rule():
    setup = phase("SAFETY_SETUP", PHASES[1]["tasks"][0], task("safe", completesPhase=True))
    trainee = Technician(load_mission(setup, world=WORLD, critical=RULES[:2]).pack, "assessment")
    trainee.answer("safe")
    assert (trainee.progress.failure.id, trainee.done) == ("rushed", [])
