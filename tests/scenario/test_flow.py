import pytest

from drillbay.components.input import Command
from drillbay.components.visual import Visual
from drillbay.scenario.progress import Progress
from tests.support.bench import Trainee, make_pack, part, step, thing

OBJECTS = [
    thing("first", (-0.4, 0.3, 0), pokeable=True),
    thing("second", (-0.2, 0.3, 0), pokeable=True),
    part("cap", (0.0, 0.3, 0)),
    part("torch", (0.2, 0.3, 0), tool=True),
    part("wrench", (0.4, 0.3, 0), tool=True),
]
ZONES = [
    {"id": "tray", "kind": "snap", "position": [0, 0.5, 0], "radius": 0.05, "accepts": ["cap"]},
    {"id": "hot", "kind": "safety", "position": [0.6, 0.6, -0.3], "radius": 0.05},
]
QUIZ = [
    {"id": "q1", "question": "?", "options": ["a", "b"], "answer": 1, "points": 3},
    {"id": "q2", "question": "?", "options": ["a", "b", "c"], "answer": 0, "points": 1},
]


def trainee_for(*steps, difficulty="guided", **fields):
    return Trainee(make_pack(OBJECTS, list(steps), zones=ZONES, **fields), difficulty=difficulty)


def handle(trainee, name):
    trainee.grab(trainee.position(name))
    trainee.release()


def test_a_later_steps_action_is_a_sequence_error_and_passes_nothing():
    trainee = trainee_for(step("a", "poke", "first"), step("b", "poke", "second"))
    trainee.click("second")
    [error] = trainee.events("sequenceError")
    assert (error["step"], error["attempted"], trainee.passed) == ("a", "b", [])
    for name in ("first", "first", "second"):
        trainee.click(name)
    assert (trainee.passed, len(trainee.events("sequenceError"))) == (["a", "b"], 1)


def test_another_kind_of_action_on_a_later_target_is_free():
    trainee = trainee_for(step("a", "poke", "first"), step("b", "place", "cap", zone="tray"))
    trainee.grab((0, 0.3, 0))
    assert trainee.events("sequenceError") == []
    trainee.move((0, 0.5, 0))
    trainee.release()
    assert len(trainee.events("sequenceError")) == 1
    trainee.click("first")
    assert trainee.passed == ["a", "b"]


def test_taking_the_part_of_the_open_step_is_never_out_of_turn():
    trainee = trainee_for(step("a", "place", "cap", zone="tray"), step("b", "grab", "cap"))
    trainee.grab((0, 0.3, 0))
    assert trainee.events("sequenceError") == []


def test_tools_are_free_unless_the_step_names_one():
    trainee = trainee_for(
        step("a", "poke", "first"),
        step("b", "grab", "torch", fields={"tool": "torch"}),
        step("c", "grab", "cap"),
    )
    handle(trainee, "torch")
    trainee.click("first")
    trainee.wait(1.0)
    assert trainee.events("toolError") == trainee.events("sequenceError") == []
    handle(trainee, "wrench")
    handle(trainee, "cap")
    assert [(e["object"], e["required"]) for e in trainee.events("toolError")] == [
        ("wrench", "torch")
    ]
    assert [e["object"] for e in trainee.events("sequenceError")] == ["cap"]


def test_a_toggle_goal_waits_for_its_state():
    buttons = [{"id": "run", "kind": "toggle", "label": "Run"}]
    panel = {
        "id": "panel",
        "position": [0, 0.8, 0],
        "width": 0.3,
        "height": 0.2,
        "buttons": buttons,
    }
    steps = step("on", "toggle", "run", state=True), step("off", "toggle", "run", state=False)
    trainee = trainee_for(*steps, panels=[panel])
    trainee.click("run")
    assert (trainee.passed, trainee.state("run")) == (["on"], "on")
    trainee.click("run")
    assert (trainee.passed, trainee.events("sequenceError")) == (["on", "off"], [])


def test_the_quiz_ends_when_every_question_is_answered_and_takes_no_answer_early():
    trainee = trainee_for(step("a", "poke", "first"), step("quiz", "quiz"), quiz=QUIZ)
    trainee.command(Command.ANSWER, 1)
    trainee.click("first")
    for option in (7, -1, 0):
        trainee.command(Command.ANSWER, option)
    assert not trainee.sim.finished
    trainee.command(Command.ANSWER, 0)
    assert [event["correct"] for event in trainee.events("quizAnswered")] == [False, True]
    assert trainee.sim.finished


@pytest.mark.parametrize(("difficulty", "lit"), [("guided", True), ("assessment", False)])
def test_an_assessment_points_at_the_target_only_for_a_hint(difficulty, lit):
    trainee = trainee_for(step("a", "poke", "first"), difficulty=difficulty)
    assert trainee.view("first", Visual).highlight == lit
    trainee.command(Command.HINT)
    trainee.command(Command.HINT)
    assert trainee.view("first", Visual).highlight
    assert len(trainee.events("hintUsed")) == 1


@pytest.mark.parametrize(("mark", "outcome"), [(64.6, "passed"), (64.7, "failed")])
def test_all_six_parts_of_the_score(mark, outcome):
    trainee = trainee_for(
        step("a", "poke", "first", fields={"timeTargetSec": 2, "points": 30, "tool": "torch"}),
        step("b", "poke", "second", fields={"timeTargetSec": 60, "points": 10}),
        step("quiz", "quiz", fields={"points": 10}),
        quiz=QUIZ,
        scoring={"pass": mark},
    )
    trainee.click("second")
    handle(trainee, "wrench")
    trainee.appear((0.6, 0.6, -0.3))
    trainee.input.right.valid = False
    trainee.command(Command.HINT)
    trainee.wait(4.0 - 13 / 240 - trainee.sim.time)
    trainee.click("first")
    trainee.click("second")
    trainee.command(Command.ANSWER, 1)
    trainee.command(Command.ANSWER, 2)
    summary = trainee.sim.summary()
    parts = {"sequence": 75, "time": 62.5, "hints": 40, "tools": 75, "safety": 50, "quiz": 75}
    assert summary["score_parts"] == parts
    # (75 x 25 + 62.5 x 15 + 40 x 10 + 75 x 15 + 50 x 20 + 75 x 15) / 100
    assert (summary["score"], summary["outcome"]) == (64.6, outcome)


def test_parts_that_a_pack_does_not_measure_are_left_out():
    trainee = trainee_for(step("a", "poke", "first"), step("b", "poke", "second"))
    for name in ("second", "first", "second"):
        trainee.click(name)
    summary = trainee.sim.summary()
    assert summary["score_parts"]["time"] is summary["score_parts"]["quiz"] is None
    assert summary["score"] == 91.1  # (75 x 25 + 100 x 45) / 70


def test_nothing_is_judged_after_the_end_and_the_events_alone_give_the_result():
    trainee = trainee_for(step("a", "poke", "first"))
    assert (trainee.sim.summary()["outcome"], trainee.sim.summary()["score"]) == (
        "incomplete",
        None,
    )
    trainee.click("first")
    trainee.appear((0.6, 0.6, -0.3))
    assert trainee.events("safetyViolation") == []
    assert Progress(trainee.sim.pack, trainee.sim.events).result.score == 100
