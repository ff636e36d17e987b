"""Each expected score is worked out in its test from the formulas in docs/missions.md."""

import pytest

from drillbay.components.input import Command
from tests.support.missions import Technician, both, choice, goal, load_mission, phase, task
from tests.support.packs import thing

WORLD = {
    "objects": [thing(id, position=[x, 1.0, 0.0]) for id, x in (("a", -0.4), ("b", 0), ("c", 0.4))],
    "zones": [{"id": "hot", "kind": "safety", "position": [1.0, 1.0, 0.0], "radius": 0.1}],
}
DOCUMENTS = [{"id": "old", "applicable": False}, {"id": "new", "applicable": True}]
TABS = [{"id": "report", "body": both("Report")}]
MISSION = (
    phase(
        "BRIEFING",
        task("review_history", "check"),
        task("view_flightreport", "view", tab="report"),
        choice("risk_level"),
        tabs=TABS,
    ),
    phase("DOCUMENT_CHECK", task("ref", "selectDocument"), documents=DOCUMENTS),
    phase(
        "SAFETY_SETUP",
        choice("ppe", mustBeCorrect=True),
        task("area", "check"),
        task("isolate", "check", flag="energyIsolated"),
    ),
    phase("HYPOTHESIS_SELECTION", choice("hypothesis")),
    phase("TEST_PLANNING", choice("test_method", mustBeCorrect=True)),
    phase("DIAGNOSIS", choice("root_cause", flag="rootCauseCorrect")),
    phase(
        "CORRECTIVE_ACTION", goal("one", "poke", "a"), goal("two", "poke", "b", requiresTask="one")
    ),
    phase("POST_MAINTENANCE_TEST", goal("three", "poke", "c"), task("ran", flag="opCheckComplete")),
    phase("DOCUMENTATION", choice("entry"), task("sign", flag="documentationComplete")),
    phase("QC_REVIEW", task("release")),
)


def work_through(trainee, **ways):
    """Does each task rightly, or as `ways` says under its id."""
    while not trainee.sim.finished:
        next_task = trainee.progress.task
        if way := ways.pop(next_task.id, None):
            way()
        elif next_task.kind == "goal":
            trainee.touch(next_task.goal.target)
        else:
            trainee.answer(next_task.id)
    result = trainee.sim.summary()
    return result["outcome"], result["score"], result["score_parts"]


def start(*phases, difficulty="assessment", **fields):
    return Technician(load_mission(*phases, world=WORLD, **fields).pack, difficulty)


def test_a_faultless_mission_scores_100_in_every_category():
    outcome, score, parts = work_through(start(*MISSION, durationMin=5))
    assert (outcome, score, set(parts.values())) == ("passed", 100, {100})


def test_each_kind_of_slip_costs_what_the_manual_says():
    trainee = start(*MISSION, durationMin=5)

    def paid_and_early():
        trainee.command(Command.HINT)
        trainee.command(Command.HINT)
        trainee.touch("b")

    def into_the_hazard():
        trainee.appear((1.0, 1.0, 0.0))
        trainee.appear((0.0, 1.5, 0.5))

    def skip_the_test():
        trainee.answer("ran")
        trainee.command(Command.ADVANCE)

    wrong = ("risk_level", "ref", "ppe", "test_method", "entry")
    ways = {id: lambda id=id: trainee.answer(id, 0) for id in wrong}
    ways |= {"area": into_the_hazard, "one": paid_and_early, "three": skip_the_test}
    outcome, score, parts = work_through(trainee, **ways)
    assert parts == {
        "safety": 55.0,  # 2 of 3 tasks and the 1 gate make 75, less 20 for the zone
        "diagnostic": 73.3,  # 20 x 2/3 + 30 + 0 + 30
        "reference": 40.0,  # 40 off for the revision, 10 for the early poke, 10 for the skip
        "execution": 56.7,  # 2 of 3 goals, less 2 x 5
        "documentation": 66.7,  # 2 of 3
        "time": 100.0,
    }
    # 13.75 + 18.33 + 8 + 8.5 + 6.67 + 5
    assert (outcome, score) == ("failed", pytest.approx(60.25, abs=0.051))


def test_a_guided_demonstration_is_free():
    trainee = start(MISSION[6], difficulty="guided")
    assert work_through(trainee, one=lambda: trainee.command(Command.HINT))[2]["execution"] == 100
    assert (len(trainee.events("demoShown")), trainee.events("hintUsed")) == (1, [])


def test_categories_behind_a_stub_are_null_and_the_rest_share_their_weight():
    trainee = start(*MISSION[:3], {"id": "EVIDENCE_REVIEW", "status": "D3"}, *MISSION[3:])
    outcome, score, parts = work_through(trainee, ref=lambda: trainee.answer("ref", 0))
    assert [name for name, part in parts.items() if part is None] == [
        "execution",
        "documentation",
        "time",
    ]
    assert (outcome, score) == ("passed", 88.6)  # (25 + 25 + 20 x 0.6) / 70


@pytest.mark.parametrize(("pressure", "time"), [(False, 75.0), (True, 50.0)])
def test_a_quarter_over_the_time_costs_a_quarter_or_half_under_pressure(pressure, time):
    modes = {"one": {"timePressure": pressure}}
    trainee = start(MISSION[-1], modes=modes, durationMin={"one": 2 / 60})
    trainee.wait(2.5 - 2 / 240)
    _, score, parts = work_through(trainee)
    assert parts["time"] == time
    assert score == pytest.approx((10 * 100 + 5 * time) / 15, abs=0.05)


def test_a_high_score_fails_without_a_pass_condition():
    trainee = start(*MISSION, scoring={"pass": 50, "categories": {"diagnostic": 5}})
    outcome, score, _ = work_through(trainee, root_cause=lambda: trainee.answer("root_cause", 0))
    assert (outcome, score) == ("failed", 98.0)  # (70 + 5 x 0.7) / 75


def test_a_mission_that_no_category_reads_scores_its_share_of_tasks():
    trainee = start(phase("COMPONENT_INSPECTION", *(task(id, "check") for id in "wxyz")))
    outcome, score, _ = work_through(trainee, z=lambda: trainee.command(Command.ADVANCE))
    assert (outcome, score) == ("failed", 75)
