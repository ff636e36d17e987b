"""Phases, task kinds, flags, prerequisites, roles and modes."""

import pytest

from drillbay.components.input import Command
from drillbay.formats.mission import PHASES, Permit
from drillbay.scenario.mission.roles import acting_role
from tests.support.missions import Technician, autoplay, both, choice, load_mission, phase, task

LATER = phase("QC_REVIEW", task("sign"))


def start(*phases, difficulty="guided", **fields):
    return Technician(load_mission(*phases, **fields).pack, difficulty)


def test_all_twelve_phases_come_in_order_and_end_in_the_debrief():
    pack = load_mission(*(phase(id, task("go", completesPhase=True)) for id in PHASES)).pack
    result = autoplay(pack).summary()
    assert result["mission"]["phases"] == list(PHASES)
    states = [event["state"] for event in result["events"] if event["type"] == "missionState"]
    assert states == ["DEBRIEF", "COMPLETED"]
    assert (result["outcome"], result["solo_practice"]) == ("passed", True)


def test_a_view_is_done_by_opening_its_tab_but_not_before_its_phase():
    tabs = [{"id": "order", "body": both("Read me")}]
    trainee = start(
        phase("BRIEFING", task("go")),
        phase("EVIDENCE_REVIEW", task("read", "view", tab="order"), task("go"), tabs=tabs),
    )
    trainee.command(Command.TAB, 0)
    assert trainee.events("tabOpened") == []
    trainee.answer("go")
    trainee.command(Command.TAB, 0)
    assert trainee.done == ["go", "read"]


def test_clearing_a_box_clears_its_flag_and_closes_what_needs_it():
    box = task("area", "check", flag="clear")
    trainee = start(phase("BRIEFING", box, task("go", requiresFlag="clear")))
    trainee.answer("area", 1)
    assert trainee.progress.flags == {"clear"}
    trainee.answer("area", 0)
    trainee.answer("go")
    assert (trainee.progress.flags, trainee.done) == (set(), [])
    assert trainee.events("refused")[0]["first"] == "BRIEFING:area"


def test_a_wrong_pick_completes_a_choice_and_can_be_changed():
    options = [{"id": "wrong", "flag": "guessed"}, {"id": "right", "flag": "knew"}]
    trainee = start(phase("BRIEFING", choice("risk", options=options, flag="rated"), task("go")))
    trainee.answer("risk", 0)
    assert (trainee.done, trainee.progress.flags) == (["risk"], {"rated", "guessed"})
    trainee.answer("risk", 1)
    assert trainee.progress.flags == {"rated", "knew"}
    assert len(trainee.events("stepPassed")) == 1


def test_a_wrong_pick_never_sets_a_flag_that_passing_depends_on():
    trainee = start(phase("DIAGNOSIS", choice("cause", flag="rootCauseCorrect")))
    trainee.answer("cause", 0)
    result = trainee.sim.summary()
    assert (result["outcome"], result["mission"]["unmet"]) == ("failed", ["rootCauseCorrect"])


@pytest.mark.parametrize("difficulty", ["guided", "assessment"])
def test_must_be_correct_blocks_until_the_right_pick(difficulty):
    trainee = start(phase("BRIEFING", choice("ppe", mustBeCorrect=True)), difficulty=difficulty)
    trainee.answer("ppe", 0)
    assert trainee.done == []
    trainee.answer("ppe", 1)
    assert trainee.done == ["ppe"]


def test_a_document_that_does_not_apply_is_a_wrong_revision():
    documents = [{"id": "old", "applicable": False}, {"id": "new", "applicable": True}]
    trainee = start(phase("DOCUMENT_CHECK", task("ref", "selectDocument"), documents=documents))
    trainee.answer("ref", 0)
    [error] = trainee.events("proceduralError")
    assert (error["reason"], error["document"], trainee.done) == ("wrongRevision", "old", [])
    trainee.answer("ref", 1)
    assert trainee.done == ["ref"]


def test_a_guided_run_cannot_leave_required_tasks_behind_but_may_leave_optional_ones():
    tasks = task("need", "check"), task("may", "check", optional=True)
    trainee = start(phase("BRIEFING", *tasks, task("go", completesPhase=True)), LATER)
    trainee.answer("go")
    trainee.command(Command.ADVANCE)
    assert [each["first"] for each in trainee.events("refused")] == ["BRIEFING:need"] * 2
    trainee.answer("need")
    trainee.answer("go")
    assert trainee.progress.state == "QC_REVIEW"


def test_an_assessment_can_skip_tasks_and_records_which():
    trainee = start(phase("BRIEFING", task("need", "check")), LATER, difficulty="assessment")
    trainee.command(Command.ADVANCE)
    assert trainee.events("phaseCompleted")[0]["skipped"] == ["need"]
    assert trainee.progress.state == "QC_REVIEW"


def test_a_phase_with_advance_waits_for_it_and_names_the_role():
    first = phase(
        "BRIEFING", task("go"), advance={"requiresRole": ["teamLeader"]}, lmsComplete="ok"
    )
    trainee = start(first, LATER)
    trainee.answer("go")
    assert trainee.progress.state == "BRIEFING"
    trainee.command(Command.ADVANCE)
    [left] = trainee.events("phaseCompleted")
    assert (left["role"], left["lms"], trainee.progress.state) == ("teamLeader", "ok", "QC_REVIEW")


def test_a_task_of_an_earlier_phase_can_be_a_prerequisite_under_a_repeated_id():
    trainee = start(
        phase("BRIEFING", task("go"), task("extra", optional=True), advance={}),
        phase("DIAGNOSIS", task("go", requiresTask="BRIEFING:extra")),
    )
    trainee.answer("go")
    trainee.command(Command.ADVANCE)
    trainee.answer("go")
    assert trainee.events("refused")[0]["first"] == "BRIEFING:extra"


@pytest.mark.parametrize(("include", "phases"), [(False, 1), (True, 2)])
def test_a_stub_ends_the_mission_unless_the_mode_passes_over_it(include, phases):
    stub = {"id": "DIAGNOSIS", "status": "D3"}
    modes = {"full": {"includeD3": include}}
    pack = load_mission(phase("BRIEFING", task("go")), stub, LATER, modes=modes).pack
    result = autoplay(pack).summary()
    mission = result["mission"]
    assert (len(mission["phases"]), mission["boundary"]) == (phases, "DIAGNOSIS")
    assert mission["partial"]
    assert result["score_parts"]["documentation"] == (100 if include else None)


@pytest.mark.parametrize(("mode", "signed"), [("short", True), ("long", False)])
def test_the_virtual_inspector_signs_only_in_its_mode(mode, signed):
    modes = {"short": {"virtualQC": True}, "long": {}}
    sign = phase("QC_REVIEW", task("sign", requiresRole=["qc"]))
    trainee = start(sign, modes=modes, overrides=[f"mode={mode}"])
    trainee.wait(2.0)
    assert trainee.sim.finished == signed
    assert [event["virtual"] for event in trainee.events("stepPassed")] == [True] * signed


def test_human_factors_are_raised_only_in_their_mode():
    work, modes = phase("CORRECTIVE_ACTION", task("go")), {"a": {}, "b": {"humanFactors": True}}
    assert start(work, modes=modes).events("humanFactor") == []
    [raised] = start(work, modes=modes, mode="b").events("humanFactor")
    assert raised["factor"] == "distraction"


@pytest.mark.parametrize(
    ("held", "present", "role"),
    [
        ({"teamLeader"}, {"teamLeader", "technician"}, "teamLeader"),
        ({"technician"}, {"teamLeader", "technician"}, None),
        ({"technician"}, {"technician", "qc"}, "technician"),
        ({"qc"}, {"technician", "qc"}, None),
        ({"instructor"}, {"teamLeader", "instructor"}, "instructor"),
    ],
)
def test_the_fallback_acts_only_where_the_role_is_absent_and_instructors_always(
    held, present, role
):
    assert acting_role(Permit(("teamLeader",), "technician"), held, present) == role


def test_commands_that_name_nothing_change_nothing():
    trainee = start(phase("BRIEFING", choice("risk"), task("go")))
    before = len(trainee.sim.events)
    for command in set(Command) - {Command.ADVANCE, Command.TAKE, Command.DO}:
        for argument in (-300, -1, 7, 99, 102, 9999):
            trainee.command(command, argument)
    assert len(trainee.sim.events) == before


def test_a_snapshot_brings_the_mission_back():
    trainee = start(phase("BRIEFING", task("a", "check", flag="set"), task("b")), LATER)
    trainee.answer("a")
    saved = trainee.sim.snapshot()
    trainee.answer("b")
    ended = trainee.sim.state_hash()
    trainee.sim.restore(saved)
    assert (trainee.progress.state, trainee.progress.flags) == ("BRIEFING", {"set"})
    trainee.answer("b")
    assert trainee.sim.state_hash() == ended
