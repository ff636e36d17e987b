"""A mission's five roles: their limits, their tasks, the fall-back and the virtual inspector."""

import itertools
import math

import pytest

from drillbay.components.input import Command
from drillbay.formats.bounds import object_box
from drillbay.formats.floorplan import Area
from drillbay.formats.loading import load_pack
from drillbay.formats.team import free_role, role_refusal, size_refusal
from drillbay.kernels.rotation import swing
from drillbay.kernels.vector import FORWARD, add, sub, unit
from drillbay.sim.spawns import spawns_of
from tests.support.crew import seat_people, team_of, write
from tests.support.missions import choice, goal, load_mission, phase, task
from tests.support.workbay import NUT, WIRE, Mechanic, bay, cut, thing, turn

LEADERS = {"requiresRole": ["teamLeader"], "fallbackRole": "technician"}
TECHNICIANS = {"requiresRole": ["technician"]}
CREW = "technician", "teamLeader"
SWITCH = {"id": "switch", "control": {"type": "breaker", "state": True}, "position": [0.6, 1.4, 0]}


def briefed(*tasks, roles=CREW, **fields):
    phases = phase("BRIEFING", *tasks, advance=LEADERS), phase("QC_REVIEW", task("end"))
    return seat_people(Mechanic, load_mission(*phases, **fields).pack, *roles)


def passes(person):
    return [(e["step"], e.get("player"), e["role"]) for e in person.events("stepPassed")]


def test_roles_are_given_out_within_their_limits():
    pack, taken = load_pack("fuel-leak", ["mode=full"]).pack, []
    while role := free_role(pack, 8, taken):
        taken.append(role)
    assert taken == ["technician", "technician2", "teamLeader", "qc", "instructor", "instructor"]
    assert "the role qc is taken" in role_refusal(pack, 3, ["qc"], "qc")
    assert "no role" in role_refusal(pack, 3, [], "operator")
    assert size_refusal(pack, 6) is None
    assert "1 to 4 players, not 5" in size_refusal(load_pack("fuel-leak").pack, 5)


@pytest.mark.parametrize("gated", [task("go", **LEADERS), choice("go", **LEADERS)])
def test_paperwork_is_refused_to_another_role_at_no_cost(gated):
    technician, leader = briefed(gated)
    technician.answer("go")
    assert technician.done == []
    assert [(e["player"], e["roles"]) for e in leader.events("roleRefused")] == [
        (0, ["teamLeader"])
    ]
    leader.answer("go")
    technician.command(Command.ADVANCE)
    assert leader.progress.state == "BRIEFING"
    leader.command(Command.ADVANCE)
    technician.answer("end")
    result = leader.sim.summary()
    assert passes(leader) == [("go", 1, "teamLeader"), ("end", 0, "technician")]
    assert (result["score"], result["solo_practice"]) == (100, False)


def test_only_its_own_role_can_skip_a_sign_off_and_that_is_recorded():
    signed = phase("SAFETY_SETUP", task("sign", completesPhase=True, **LEADERS))
    pack = load_mission(signed, phase("QC_REVIEW", task("end"))).pack
    technician, leader = seat_people(Mechanic, pack, *CREW, difficulty="assessment")
    technician.command(Command.ADVANCE)
    assert (leader.progress.state, len(leader.events("roleRefused"))) == ("SAFETY_SETUP", 1)
    leader.command(Command.ADVANCE)
    assert [(e["player"], e["skipped"]) for e in leader.events("phaseCompleted")] == [(1, ["sign"])]


def test_a_sign_off_that_the_leader_goes_past_costs_its_share():
    signing = task("sign", completesPhase=True, requiresRole=["qc"])
    pack = load_mission(phase("QC_REVIEW", task("fill"), signing, advance=LEADERS)).pack
    technician, leader, _ = seat_people(Mechanic, pack, *CREW, "qc", difficulty="assessment")
    technician.answer("fill")
    leader.command(Command.ADVANCE)
    assert leader.sim.summary()["score_parts"]["documentation"] == 100 * 1 / 2


def test_the_fall_back_acts_only_while_the_role_is_away():
    technician, leader = briefed(task("one", **LEADERS), task("two", **LEADERS))
    leader.command(Command.LEAVE)
    technician.answer("one")
    leader.command(Command.REJOIN)
    technician.answer("two")
    assert passes(leader) == [("one", 0, "technician")]


def test_a_task_waits_for_its_role_to_come_back_and_an_instructor_may_always_do_it():
    technician, leader, instructor = briefed(task("go", **TECHNICIANS), roles=(*CREW, "instructor"))
    technician.command(Command.LEAVE)
    leader.answer("go")
    instructor.answer("go")
    assert passes(leader) == [("go", 2, "instructor")]


def test_standing_in_for_a_role_that_nobody_has_marks_the_attempt():
    technician, _ = briefed(task("go", "check", requiresRole=["qc"]))
    technician.answer("go")
    assert passes(technician) == [("go", 0, "qc")]
    assert technician.sim.summary()["solo_practice"]


@pytest.mark.parametrize(("second", "done"), [("teamLeader", ["go"]), ("qc", [])])
def test_the_virtual_inspector_gives_way_to_a_real_one(second, done):
    check, modes = task("go", "check", requiresRole=["qc"]), {"quick": {"virtualQC": True}}
    technician, _ = briefed(check, roles=("technician", second), modes=modes)
    technician.wait(2.0)
    assert technician.done == done


def test_a_control_springs_back_from_the_wrong_hand():
    off = goal("off", "toggle", "switch", {"state": False}, **TECHNICIANS)
    technician, leader = seat_people(Mechanic, bay(off, objects=[SWITCH]), *CREW)
    leader.click("switch")
    assert (leader.object("switch")["state"], len(leader.events("roleRefused"))) == ("on", 1)
    technician.click("switch")
    assert (passes(leader), leader.mistakes) == ([("off", 0, "technician")], [])


@pytest.mark.parametrize(
    ("difficulty", "told", "state"),
    [("guided", "criticalWarning", "on"), ("assessment", "criticalFailure", "off")],
)
def test_the_wrong_hand_on_what_is_live_breaks_the_critical_rule(difficulty, told, state):
    off = goal("off", "toggle", "switch", {"state": False}, **TECHNICIANS)
    rule = {"id": "live", "when": "interactBeforeFlag", "flag": "safe", "targets": ["switch"]}
    pack = bay(task("isolate", flag="safe"), off, objects=[SWITCH], critical=[rule])
    _, leader = seat_people(Mechanic, pack, *CREW, difficulty=difficulty)
    leader.click("switch")
    assert [(e["rule"], e["player"]) for e in leader.events(told)] == [("live", 1)]
    assert (leader.object("switch")["state"], leader.done) == (state, [])


@pytest.mark.parametrize("roles", [CREW, CREW[::-1]])
def test_a_wrench_turns_nothing_until_it_is_handed_to_the_technician(roles):
    people = dict(zip(roles, seat_people(Mechanic, bay(turn(**TECHNICIANS)), *roles), strict=True))
    technician, leader = people["technician"], people["teamLeader"]
    leader.bring("wrench", NUT)
    leader.strokes(4)
    assert (leader.done, bool(leader.events("roleRefused"))) == ([], True)
    leader.move(add(NUT, (0.0, 0.0, 0.5)))
    technician.grab("wrench")
    leader.let_go()
    technician.move(add(NUT, (0.0, 0.0, 0.09)))
    technician.wait(0.3)
    technician.strokes(4)
    assert (passes(leader), leader.mistakes) == (
        [("undo", roles.index("technician"), "technician")],
        [],
    )


def test_cutters_cut_only_for_their_role():
    technician, leader = seat_people(Mechanic, bay(cut(**TECHNICIANS)), *CREW)
    leader.bring("cutters", WIRE, 0.07)
    assert leader.done == []
    leader.move((-0.4, 1.0, 0.2))
    technician.grab("cutters")
    leader.let_go()
    technician.move(add(WIRE, (0.0, 0.0, 0.4)))
    technician.move(add(WIRE, (0.0, 0.0, 0.07)))
    assert [each[1:] for each in passes(leader)] == [(0, "technician")]


def test_a_part_that_another_role_has_placed_waits_for_a_tap():
    plug = thing("plug", "box", [0.04] * 3, [0.5, 1.3, 0.3], grabbable=True)
    seat = {"id": "seat", "kind": "snap", "position": [0.5, 1.6, 0], "accepts": ["plug"]}
    fit = goal("fit", "place", "plug", {"zone": "seat"}, **TECHNICIANS)
    technician, leader = seat_people(Mechanic, bay(fit, objects=[plug], zones=[seat]), *CREW)
    leader.grab("plug")
    leader.move((0.5, 1.6, 0.0))
    leader.let_go()
    assert (leader.object("plug")["state"], leader.done) == ("snapped", [])
    technician.click("plug")
    assert passes(leader) == [("fit", 0, "technician")]


def test_only_the_right_roles_look_inspects():
    look = goal("look", "inspect", "engine", **LEADERS)
    technician, leader = seat_people(Mechanic, bay(look), *CREW)
    for person in (technician, leader):
        assert person.done == []
        eyes = (0.0, 1.6, 0.6)
        person.input.head.frame = eyes, swing(FORWARD, unit(sub((0.0, 1.1, -0.47), eyes)))
        person.input.head_valid = True
        person.wait(4.5)
    assert (passes(leader), leader.events("roleRefused")) == ([("look", 1, "teamLeader")], [])


def test_take_brings_the_tool_to_the_one_who_may_use_it():
    leader, technician = seat_people(Mechanic, bay(turn(**TECHNICIANS)), *CREW[::-1])
    leader.appear((-0.6, 1.3, 0.5))
    technician.appear((0.6, 1.3, 0.5))
    for person in (leader, technician):
        person.command(Command.TAKE, 1)
        person.wait(2.0)
    assert [each["player"] for each in leader.events("assistUsed")] == [1]
    assert leader.object("wrench")["position"] == pytest.approx((0.6, 1.3, 0.5), abs=0.1)


def test_an_instructor_marks_a_mission_and_cannot_skip_its_tasks():
    technician, instructor = briefed(task("go"), roles=("technician", "instructor"))
    instructor.command(Command.FORWARD)
    assert technician.progress.task.id == "go"
    write(instructor, "Slow", Command.MARK, -4)
    technician.answer("go")
    technician.command(Command.ADVANCE)
    technician.answer("end")
    assert technician.sim.summary()["score"] == 96


def test_nobody_starts_against_the_equipment_or_another():
    pack, team = load_pack("fuel-leak").pack, team_of("qc", *CREW, "technician2", "instructor")
    spawns = spawns_of(pack, team)
    boxes = [object_box(spec) for spec in pack.scene.objects if not spec.supplied]
    assert spawns[1] == pack.scene.spawn
    assert min(math.dist(*pair) for pair in itertools.combinations(spawns, 2)) > 0.7
    floors = [Area(low[::2], high[::2]) for low, high in boxes]
    others = spawns[:1] + spawns[2:]
    assert min(floor.margin_to(spawn[::2]) for floor in floors for spawn in others) > 0.45
