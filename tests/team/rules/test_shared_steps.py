"""A team in a step module: shared steps, things that change hands, and the instructor."""

import random

import numpy as np
import pytest

from drillbay.app.narration import describe
from drillbay.autopilot.teamwork import TeamPilot
from drillbay.components.body import Body
from drillbay.components.grab import Grip
from drillbay.components.input import Command, Input
from drillbay.formats.loading import load_pack
from drillbay.kernels.rotation import UPRIGHT
from drillbay.kernels.vector import add, distance
from drillbay.records.format import Header
from drillbay.sim.simulation import Simulation
from tests.support.bench import make_pack, part, step, thing
from tests.support.crew import seat_people, team_of, write
from tests.support.missions import Technician
from tests.support.small_pack import small_pack

PAIR, TAUGHT = ("technician", "technician"), ("technician", "instructor")
HIGH = (0.0, 0.4, 0.1)


def with_a_box(*roles):
    return seat_people(Technician, make_pack([part("box", (0.0, 0.03, 0.1), mass=0.5)]), *roles)


def holders(person):
    held = person.sim.world.table(Grip)["held"]
    return [s for s, rows in enumerate(person.sim.cast.players) if held[rows.hands[1]] != -1]


def three_buttons(**fields):
    names = ("one", "two", "three")
    things = [thing(id, (0.3 * n - 0.3, 0.3, 0.0), pokeable=True) for n, id in enumerate(names)]
    return make_pack(things, [step(id, "poke", id) for id in names], **fields)


def test_each_step_is_passed_by_whoever_does_it():
    first, second = seat_people(Technician, small_pack(), *PAIR)
    second.grab("block")
    second.move((-0.1, 0.03, 0.2))
    second.let_go()
    first.click("bell")
    assert [(e["step"], e["player"]) for e in first.events("stepPassed")] == [
        ("place", 1),
        ("ring", 0),
    ]
    assert first.sim.summary()["outcome"] == "passed"


def test_a_lone_trainees_events_name_no_player():
    alone = Technician(small_pack())
    alone.grab("block")
    assert alone.events("grabbed") == [{"object": "block", "hand": "right"}]


def test_a_part_is_handed_over_without_falling():
    giver, taker = with_a_box(*PAIR)
    giver.grab("box")
    giver.move(HIGH)
    taker.grab("box")
    giver.let_go()
    assert distance(taker.object("box")["position"], HIGH) < 0.01
    taker.move(there := add(HIGH, (0.3, 0.0, 0.0)))
    taker.wait(0.2)
    assert (holders(taker), giver.events("released")[0]["player"]) == ([1], 0)
    assert distance(taker.object("box")["position"], there) < 0.01


def test_in_a_tug_of_war_one_of_the_two_keeps_it():
    left, right = with_a_box(*PAIR)
    left.grab("box")
    left.move(HIGH)
    right.grab("box")
    for tick in range(480):
        for person, way in ((left, -1), (right, 1)):
            person.hand.place((add(HIGH, (way * tick / 480, 0.0, 0.0)), UPRIGHT))
        left.wait()
    assert len(holders(left)) == 1
    assert left.object("box")["state"] == "held"


@pytest.mark.parametrize("seed", range(4))
def test_four_who_snatch_at_one_thing_never_fling_it(seed):
    people, dice = with_a_box(*PAIR, *PAIR), random.Random(seed)
    sim, fastest, most = people[0].sim, 0.0, 0
    body = sim.world.view(sim.cast.rows["box"], Body)
    for _ in range(20):
        at = people[0].object("box")["position"]
        dice.choice(people).hand.squeeze = 0.0
        for person in people:
            if not person.hand.squeeze and dice.random() < 0.7:
                person.appear(tuple(at))
                person.hand.squeeze = 1.0
        speeds = [np.array([dice.uniform(-0.5, 0.5) for _ in range(3)]) for _ in people]
        for _ in range(48):
            for person, speed in zip(people, speeds, strict=True):
                person.hand.place((tuple(person.hand.grip.position + speed / 240), UPRIGHT))
            people[0].wait()
            assert body.holders == len(holders(people[0]))
            most = max(most, body.holders)
            if body.holders > 1:
                fastest = max(fastest, float(np.linalg.norm(body.velocity)))
    assert most >= 3
    assert fastest < 0.5 * 3**0.5 + 1.5  # a hand's own speed, and the most at which it catches up


def test_a_player_who_leaves_drops_it_at_once_and_can_take_it_again():
    host, guest = with_a_box(*PAIR)
    guest.grab("box")
    guest.move(HIGH)
    guest.wait(0.3)
    guest.hand.valid = False
    guest.command(Command.LEAVE)
    host.wait(0.2)
    assert host.object("box")["position"][1] == pytest.approx(0.4 - 0.5 * 9.81 * 0.2**2, abs=0.015)
    assert host.sim.progress.crew.away == {1}
    guest.hand.squeeze = 0.0
    guest.wait(1.0)
    guest.command(Command.REJOIN)
    guest.grab("box")
    assert (holders(host), host.sim.progress.crew.away) == ([1], set())


def test_the_instructor_steps_forward_and_the_skipped_step_earns_nothing():
    trainee, instructor = seat_people(Technician, three_buttons(), *TAUGHT)
    trainee.click("one")
    instructor.command(Command.FORWARD)
    trainee.click("three")
    [skip] = trainee.events("instructorSkip")
    assert (skip["step"], skip["direction"], skip["player"]) == ("two", "forward", 1)
    assert trainee.sim.summary()["score"] == pytest.approx(100 * 2 / 3, abs=0.05)


def test_the_printed_result_says_what_the_instructor_skipped_and_gave():
    trainee, instructor = seat_people(Technician, three_buttons(), *TAUGHT)
    for command in (Command.FORWARD, Command.FORWARD, Command.BACK):
        instructor.command(command)
    instructor.command(Command.MARK, -4)
    trainee.click("two")
    trainee.click("three")
    sim = trainee.sim
    text = describe(Header("", sim.pack.source).describe() | sim.summary() | {"attempt": None})
    assert "skipped by the instructor: one\ninstructor's marks: -4\n" in text
    assert sim.progress.skipped == 1


def test_a_step_that_is_gone_back_to_must_be_undone_and_done_again():
    trainee, instructor = seat_people(Technician, small_pack(), *TAUGHT)
    for again in (False, True):
        trainee.grab("block")
        trainee.move(HIGH)
        trainee.move((-0.1, 0.03, 0.2))
        trainee.let_go()
        assert trainee.sim.progress.step.id == "ring"
        if not again:
            instructor.command(Command.BACK)
            instructor.wait(1.0)
            assert trainee.sim.progress.step.id == "place"
    trainee.click("bell")
    assert trainee.sim.summary()["score"] == 100


def test_an_autopilot_waits_at_a_goal_that_must_first_be_undone():
    team = (*team_of("technician", played_by="autopilot"), *team_of("instructor"))
    sim, own, instructor = Simulation(small_pack(), team=team), Input(), Input()
    pilot = TeamPilot(sim)
    for _ in range(20 * 240):
        own = pilot.next() or own
        instructor.command = Command.BACK if sim.progress.index else Command.NONE
        sim.tick(own, instructor)
    assert (sim.progress.redoing, pilot.stuck) == (True, None)


def test_a_quiz_that_is_gone_back_to_is_asked_again_and_its_first_answer_stands():
    quiz = [{"id": "q", "question": "Which?", "options": ["a", "b"], "answer": 1}]
    bell = thing("bell", (0.0, 0.3, 0.0), pokeable=True)
    pack = make_pack([bell], [step("ask", "quiz"), step("ring", "poke", "bell")], quiz=quiz)
    trainee, instructor = seat_people(Technician, pack, *TAUGHT)
    trainee.command(Command.ANSWER, 0)
    instructor.command(Command.BACK)
    trainee.command(Command.ANSWER, 1)
    trainee.click("bell")
    assert [each["player"] for each in trainee.events("stepPassed")] == [0, 0, 0]
    assert trainee.sim.summary()["score_parts"]["quiz"] == 0


@pytest.mark.parametrize("command", [Command.BACK, Command.FORWARD, Command.MARK])
def test_a_trainee_cannot_give_the_instructors_commands(command):
    trainee, _ = seat_people(Technician, three_buttons(), *TAUGHT)
    trainee.click("one")
    before = len(trainee.sim.events)
    write(trainee, "Well done", command, 5)
    assert len(trainee.sim.events) == before


def test_nobody_skips_a_step_of_a_strict_pack():
    _, instructor = seat_people(Technician, load_pack("loto").pack, *TAUGHT)
    instructor.command(Command.FORWARD)
    assert (instructor.sim.progress.index, instructor.events("instructorSkip")) == (0, [])


@pytest.mark.parametrize(
    ("deltas", "score", "outcome"),
    [
        ((-10, 3), 93, "passed"),
        ((-10, -10), 80, "failed"),
        ((10,), 100, "passed"),
        ((-11,), 100, "passed"),
    ],
)
def test_marks_add_to_the_score_and_can_fail_it(deltas, score, outcome):
    trainee, instructor = seat_people(Technician, three_buttons(scoring={"pass": 90}), *TAUGHT)
    for delta in deltas:
        write(instructor, "انتبه <b>", Command.MARK, delta)
    for id in ("one", "two", "three"):
        trainee.click(id)
    result = trainee.sim.summary()
    assert (result["score"], result["outcome"]) == (score, outcome)
    noted = [(mark["delta"], mark["note"]) for mark in result.get("instructor_marks", ())]
    assert noted == [(delta, "انتبه <b>") for delta in deltas if abs(delta) <= 10]
