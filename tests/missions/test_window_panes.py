"""What the window says, and what its buttons do."""

import math
import re
from pathlib import Path

import numpy as np
import pytest

from drillbay.app.hud import HudAction, words
from drillbay.app.hud.choices import Order, Screen
from drillbay.app.hud.window import phrases
from drillbay.app.hud.window.keys import Handle, Pane, Read, Unfold
from drillbay.components.input import Command
from drillbay.formats.loading import load_pack
from drillbay.formats.scene import Text
from drillbay.scenario.mission.tools import turn_by_itself
from drillbay.scenario.stage import Stage
from drillbay.ui import sheet
from drillbay.ui.text import wrap
from tests.support.missions import both, choice, goal, load_mission, phase, task
from tests.support.window import Operator, clicked_through

BOOST_PUMP = str(Path(__file__).parent / "files" / "boost-pump.json")
DOCUMENTS = [
    {"id": "old", "title": both("Manual"), "revision": "A", "feedback": both("Superseded")},
    {"id": "new", "title": both("Manual"), "revision": "B", "applicable": True,
     "applicability": both("All pumps")},
]  # fmt: skip
BENCH = {
    "objects": [
        {"id": "tag", "grabbable": True, "primitive": {"type": "box", "size": [0.05] * 3},
         "position": [0.3, 1.0, 0.0]},
    ],
    "panels": [
        {"id": "bay", "position": [0.4, 1.3, -0.3],
         "buttons": [{"id": "main", "kind": "toggle", "state": True}]},
    ],
}  # fmt: skip


def operator(*phases, language="en", difficulty="guided", marks=(), **fields):
    pack = load_mission(*phases, **fields).pack
    return Operator(pack, "vr", language, difficulty, marks=marks)


def paperwork():
    tabs = [{"id": "order", "title": both("Order"), "body": both("It leaks.")}]
    return (
        phase("BRIEFING", task("read", "view", tab="order"), choice("risk_level"),
              task("go", completesPhase=True, requiresTask="read"), tabs=tabs),
        phase("DOCUMENT_CHECK", task("pick", "selectDocument"), documents=DOCUMENTS, advance={}),
        phase("DOCUMENTATION", *(task(f"box{n}", "check") for n in range(14)),
              task("sign", flag="documentationComplete", completesPhase=True)),
    )  # fmt: skip


@pytest.mark.parametrize(("kind", "language"), [("vr", "en"), ("desktop", "ar")])
def test_a_whole_missions_paperwork_is_done_by_clicking_the_window_alone(kind, language):
    pack = load_mission(*paperwork()).pack
    person = clicked_through(Operator(pack, kind, language, "assessment"))
    assert person.done == [each.id for each in pack.mission.tasks]
    assert (person.progress.result.outcome, person.progress.result.score) == ("passed", 100)
    for key in (HudAction.RESTART, HudAction.QUIT):
        person.click(key)
    assert person.actions == [HudAction.RESTART, HudAction.QUIT]
    person.click(Screen.NAME)
    assert person.hud.typing


def test_text_is_laid_out_again_only_when_it_changes(monkeypatch):
    person = Operator(load_pack(BOOST_PUMP).pack)
    person.wait(8)
    written, write = [], sheet.Sheet._write
    monkeypatch.setattr(sheet.Sheet, "_write", lambda *a: (written.append(a[1]), write(*a)))
    face, clocks = person.window.face, set()
    for frame in range(200):
        person.stand(person.head[0], yaw=frame)
        person.wait()
        clocks.add(person.hud.window.panels[1].face)
    assert (written, person.window.face) == ([], face)
    assert sorted(clock.texts for clock in clocks) == [("0:00",), ("0:01",), ("0:02",)]
    person.wait(150)
    still = person.window
    person.wait(5)
    assert person.window is still
    person.click(Unfold(2))
    assert "Read the work order" not in written


def test_open_steps_come_first_and_the_others_say_what_they_wait_for():
    waiting = [task(f"later{n}", "check", requiresTask="last") for n in range(12)]
    last = task("last", "check", requiresRole=["teamLeader"])
    person = operator(phase("BRIEFING", *waiting, last, task("spare", "check", optional=True)))
    first, *others = person.pages()
    assert others
    rows = first[first.index("last") :][:6]
    assert rows == ["last", "Team leader", "spare", "Optional", "later0", "First: last"]
    assert {f"later{n}" for n in range(12)} <= {text for page in [first, *others] for text in page}


def test_a_box_is_ticked_and_cleared_and_a_double_click_ticks_only_one():
    person = operator(phase("BRIEFING", *(task(id, "check") for id in "abc")))
    person.aim(person.button(Order(Command.TASK, 101))[0])
    for down in (True, False, True, False):
        person.pull(down)
        person.wait(4)
    assert person.done == ["a"]
    person.wait(30)
    person.answer("a", 0)
    assert person.done == []


def test_each_of_a_hundred_long_options_is_shown_under_its_question():
    labels = [f"Option {n}: " + "a long answer " * 8 + "ends" for n in range(100)]
    options = [{"id": f"o{n}", "label": both(label)} for n, label in enumerate(labels)]
    person = operator(phase("BRIEFING", choice("ask", options=options, correct="o99"), advance={}))
    pages = person.pages()
    assert all("ask" in page for page in pages)
    assert [text for page in pages for text in page if text in labels] == labels
    person.answer("ask", 99)
    assert person.events("answered")[0]["option"] == "o99"


@pytest.mark.parametrize("difficulty", ["guided", "assessment"])
def test_an_answer_can_be_changed_and_is_judged_aloud_only_where_the_rules_say(difficulty):
    ask = choice("ask", feedbackBad=both("Think again"), feedbackOk=both("Well done"))
    faces = []
    for answer in (1, 0):
        person = operator(phase("BRIEFING", ask, task("end")), difficulty=difficulty)
        person.answer("ask", answer)
        faces.append(person.window.face)
    told = difficulty == "guided"
    assert ("Think again" in person.page, "Not correct" in person.toasts) == (told, told)
    right, wrong = ({tuple(row) for row in face.elements[:, 4:7].tolist()} for face in faces)
    assert (right != wrong) == told
    person.click(Unfold(1))
    person.answer("ask", 1)
    assert [event["option"] for event in person.events("answered")] == ["wrong", "right"]


def test_a_choice_that_must_be_right_says_to_try_again_even_in_an_assessment():
    ask = choice("ask", mustBeCorrect=True, feedbackBad=both("Think again"))
    person = operator(phase("BRIEFING", ask), difficulty="assessment")
    person.answer("ask", 0)
    assert "Not right: try again" in person.page
    assert not person.sees("Think again")


def test_documents_show_their_revisions_and_the_selected_one_stays_in_the_references():
    check = phase("DOCUMENT_CHECK", task("pick", "selectDocument"), documents=DOCUMENTS)
    fields = {"techRefVersion": "[[PLACEHOLDER:REV]]", "placeholders": ["REV"]}
    person = operator(check, phase("DIAGNOSIS", task("end")), **fields)
    assert {"Revision A", "Revision B", "All pumps"} <= set(person.page)
    person.answer("pick", 0)
    assert "That document does not apply\nSuperseded" in person.toasts
    person.answer("pick", 1)
    person.click(Pane.REFERENCE)
    shown = {"Selected document", "Revision B", "Technical reference: [REV?]", "Fictional"}
    assert shown <= set(person.page)


@pytest.mark.parametrize(("language", "word"), [("en", "word"), ("ar", "كلمة")])
def test_a_long_reference_pages_and_loses_no_word(language, word):
    body = " ".join(f"{word}{n}" for n in range(450)) + "\n\n" + "x" * 300 + "\nThe end."
    tabs = [{"id": "long", "title": both("Long"), "body": {"en": body, "ar": body}}]
    later = phase("DIAGNOSIS", task("end"), tabs=[{"id": "secret"}])
    briefing = phase("BRIEFING", task("read", "view", tab="long"), task("go"), tabs=tabs)
    person = operator(briefing, later, language=language)
    person.click(Pane.REFERENCE)
    assert Read(1) not in person.keys
    person.click(Read(0))
    assert person.done == ["read"]
    pages = person.pages()
    read = " ".join(text for page in pages for text in page)
    assert re.findall(rf"{word}(\d+)", read) == [str(n) for n in range(450)]
    assert (read.count("x"), "The end." in pages[-1]) == (300, True)
    assert "…" not in read


def test_a_placeholder_keeps_its_brackets_and_its_place_inside_arabic():
    say = words.Voice("ar")
    label = Text("x", "اربط إلى [[PLACEHOLDER:TORQUE_1]] 5 مرات")
    for sentence in (say(label), say.fill(phrases.FIRST, label)):
        (line,) = wrap(sentence, math.inf, rtl=True)
        left_to_right = [run.text for run in line.runs if run.text.strip()]
        assert left_to_right[:4] == ["مرات", "5", "[TORQUE_1?]", "إلى"]


def test_next_phase_asks_before_it_skips_and_the_debrief_lists_what_was_skipped():
    briefing = phase("BRIEFING", task("a", "check"), task("b", "check"), advance={})
    person = operator(briefing, difficulty="assessment")
    person.answer("a")
    button = person.button(Pane.SKIP_QUESTION)[0]
    person.click_at(button)
    assert {"Go on without these steps?", "b"} <= set(person.page)
    assert "a" not in person.page
    person.click_at(button)
    assert Pane.SKIP_QUESTION in person.keys
    person.click(Pane.SKIP_QUESTION)
    person.click(Order(Command.ADVANCE))
    person.click(Pane.REVIEW)
    assert {"Mistakes: 1", "Skipped: b"} <= set(person.page)


def test_a_guided_trainee_who_would_skip_is_told_what_comes_first_even_when_minimised():
    person = operator(phase("BRIEFING", task("a", "check"), advance={}))
    person.click(Order(Command.ADVANCE))
    person.click(Handle.MINIMISE)
    assert person.page == ["Next: a"]
    assert "Not yet — first: a" in person.toasts
    person.skip(21)
    assert not person.toasts
    person.click(Handle.RESTORE)
    person.answer("a")


@pytest.mark.parametrize(
    ("difficulty", "offered"),
    [
        ("guided", [(Command.HINT, 1), (Command.TAKE, 1), (Command.HINT, 2), (Command.DO, 2)]),
        ("assessment", [(Command.HINT, 1), (Command.HINT, 2)]),
    ],
)
def test_a_hands_on_step_offers_the_aids_that_the_rules_allow(difficulty, offered):
    fetch = goal("fetch", "grab", "tag", learn=both("By its edge"))
    work = phase("CORRECTIVE_ACTION", fetch, goal("off", "toggle", "main", {"state": False}))
    person = operator(work, world=BENCH, difficulty=difficulty)
    assert [key for key in person.keys if isinstance(key, Order) and key.argument] == offered
    paid = difficulty == "assessment"
    assert (person.sees("costs 5%"), "By its edge" not in person.page) == (paid, paid)
    person.click(Order(Command.HINT, 1))
    assert "By its edge" in person.page
    assert len(person.events("hintUsed")) == paid
    person.press_menu()
    assert person.sees("LEARN −5%") == paid


def test_the_views_and_the_engine_have_buttons_only_where_the_pack_has_them():
    assert "X-RAY" not in Operator(load_pack(BOOST_PUMP).pack).page
    person = Operator(load_pack("fuel-leak").pack)
    for view, sight in ((1, "xray"), (2, "cutaway"), (0, "normal")):
        person.click(Order(Command.VIEW, view))
        assert person.progress.sight == sight
    unlit = person.window.face.elements
    person.click(Order(Command.ENGINE))
    assert person.events("poked")[0]["state"]
    assert not np.array_equal(person.window.face.elements, unlit)


def test_the_clock_counts_down_under_time_pressure_and_human_factors_are_voiced():
    mode = {"timePressure": True, "humanFactors": True, "narrationSubtitles": True}
    setup = phase("SAFETY_SETUP", task("a"), objective=both("Make it safe"))
    person = operator(setup, modes={"full": mode}, durationMin={"full": 2})
    assert "Under pressure" in person.toasts
    assert "Make it safe" in person.toasts
    person.skip(30)
    assert person.sees("1:30")
    person.skip(100)
    assert person.sees("-0:10")


def test_the_team_is_the_lone_trainee_in_every_role():
    person = Operator(load_pack(BOOST_PUMP).pack)
    person.click(Pane.TEAM)
    assert person.page.count("Amal") == 5
    assert {"Solo practice", "Second technician", "Virtual QC"} <= set(person.page)
    assert "Team size: 2 to 4" in person.page


@pytest.mark.parametrize(("area", "warns"), [((2.0, 2.0), True), ((1.8, 2.6), False)])
def test_a_play_area_smaller_than_the_footprint_is_warned_of(area, warns):
    person = Operator(load_pack(BOOST_PUMP).pack)
    person.hud.window.compare_play_area(area)
    person.wait()
    assert "2.6 × 1.8 m" in person.toasts
    assert ("only 2 × 2 m" in person.toasts) == warns


def test_mistakes_are_toasted_as_they_happen_and_reviewed_after_a_critical_failure():
    hot = {"id": "hot", "kind": "safety", "position": [2, 1, 0], "label": both("Exhaust")}
    ask = choice("ask", critical="expired", criticalLabel=both("Bad gauge"), feedbackBad=both("No"))
    work = phase("SAFETY_SETUP", ask, goal("fetch", "grab", "tag", requiresTask="ask"))
    phases = (work, {"id": "DIAGNOSIS", "status": "D3"})
    marks = ("autopilot", "solo_practice")
    world = {**BENCH, "zones": [hot]}
    guided = operator(*phases, world=world)
    guided.answer("ask", 0)
    assert "Critical rule broken\nBad gauge" in guided.toasts

    person = operator(*phases, world=world, difficulty="assessment", marks=marks)
    person.grab(person.position("tag"))
    assert "Not yet — first: ask" in person.toasts
    person.hand.squeeze = 0.0
    person.wait(3)
    person.hand.grip.position = (2, 1, 0)
    person.wait(3)
    assert "Exhaust" in person.toasts
    person.wait(80)
    person.answer("ask", 0)
    result = [text for page in person.pages() for text in page]
    said = {"Not passed", "Pass mark 80", "Critical failure", "Bad gauge", "Partial result"}
    assert said | {"Played by the autopilot  ·  Solo practice"} <= set(result)
    assert result.count("not assessed") == 5
    person.click(Pane.REVIEW)
    review = {text for page in person.pages() for text in page}
    said = {"Out of order: fetch", "Safety violation", "You chose: wrong", "No"}
    assert said | {"The answer is: right"} <= review


def test_the_debrief_names_an_unmet_condition():
    person = operator(phase("DIAGNOSIS", choice("root_cause", flag="rootCauseCorrect")))
    person.answer("root_cause", 0)
    assert {"Not passed", "Needed to pass", "The right root cause"} <= set(person.page)


def test_a_burst_marks_a_phases_end_and_the_last_one_fades_though_the_ticks_have_stopped():
    person = operator(phase("BRIEFING", task("a")), phase("DIAGNOSIS", task("b")))

    def sparks():
        return [panel for panel in person.hud.window.panels if not panel.face.texts]

    assert not sparks()
    person.answer("a")
    assert sparks()
    person.wait(80)
    assert not sparks()
    person.answer("b")
    for later, seen in ((0.1, True), (2.0, False)):
        person.hud.now = person.sim.time + later
        person.hud.update(person.body.copy())
        assert bool(sparks()) == seen


def test_a_spectator_follows_what_is_read_and_writes_no_input():
    person = Operator(load_pack(BOOST_PUMP).pack, spectator=True)
    person.click(Unfold(2))
    person.answer("risk_level")
    assert person.done == []
    person.hear("tabOpened", phase="BRIEFING", tab="workorder")
    assert person.sees("Low pressure at start. Use [TM_REV?].")
    person.skip(4)
    assert "Rate the risk" in person.page


def test_each_of_the_windows_sentences_has_arabic_and_every_glyph():
    own = {name: value for name, value in vars(phrases).items() if name.isupper()}
    for text in words.texts_in(own):
        assert text.ar, text
        assert text.ar.count("{}") == text.en.count("{}"), text
        for sentence in (text.en, text.ar):
            lines = wrap(sentence.replace("{}", "0"), math.inf)
            assert all(0 not in run.glyphs for line in lines for run in line.runs), text


def test_a_turns_progress_shows_under_its_step_and_under_the_pill():
    turn = goal("undo", "turn", "nut", {"tool": "tag", "turns": 2})
    nut = {"id": "nut", "primitive": {"type": "box", "size": [0.03] * 3}, "position": [0, 1, 0]}
    world = {"objects": [nut, {**BENCH["objects"][0], "tool": True}]}
    person = operator(phase("CORRECTIVE_ACTION", turn), world=world)
    assert person.sees("Turns: 0 of 2")
    face, stage = person.window.face, Stage(person.sim.world, person.sim.cast)
    turn_by_itself(stage, person.progress.task, 1.0)
    person.wait(42)  # 0.525 s
    assert (person.sees("Turns: 0.5 of 2"), person.window.face) == (True, face)
    person.click(Handle.MINIMISE)
    assert person.sees("Turns: 0.5 of 2")


def test_a_double_click_on_finish_does_not_quit_the_debrief():
    person = operator(phase("BRIEFING", advance={}))
    person.hud.now = 5.0
    person.click(Order(Command.ADVANCE))
    for later, actions in ((0.1, []), (1.0, [HudAction.QUIT])):
        person.hud.now = 5.0 + later
        person.click(HudAction.QUIT)
        assert person.actions == actions


def test_a_click_in_the_frame_that_a_phase_ends_answers_nothing_in_the_next():
    person = operator(phase("BRIEFING", task("a")), phase("DIAGNOSIS", task("b")))
    person.aim(person.button(Order(Command.TASK, 101))[0])
    person.sent.command, person.sent.argument = Command.TASK, 101
    person.sim.tick(person.sent)
    person.pull(True)
    assert person.done == ["a"]
