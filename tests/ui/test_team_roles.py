"""What each role is offered, in a mission's window and on a facility's tablet."""

import pytest

from drillbay.app.hud.choices import HudAction, Microphone, Mute, Order, Screen
from drillbay.app.hud.window.keys import Handle, Pane
from drillbay.components.input import Command
from drillbay.devices.desktop import controls_for
from drillbay.formats.mission import ANSWERS
from tests.support.facilities import LAYOUT, load_facility, step
from tests.support.missions import goal, load_mission, phase, task
from tests.support.small_pack import SMALL
from tests.support.teammate import Teammate, team_of

LEADERS = {"requiresRole": ["teamLeader"], "fallbackRole": "technician"}
LEARN, SIGN, ADVANCE = Order(Command.HINT, 1), Order(Command.TASK, 2 * ANSWERS + 1), Command.ADVANCE


def in_a_mission(seat, **options):
    tasks = goal("ring", "poke", "bell", **LEADERS), task("sign", requiresRole=["technician"])
    bell = SMALL["objects"][1] | {"position": [0, 1.0, 0]}
    pack = load_mission(phase("BRIEFING", *tasks, advance=LEADERS), world={"objects": [bell]}).pack
    return Teammate(pack, team_of("technician", "teamLeader", "instructor"), seat, **options)


def in_a_facility(seat, kind="desktop"):
    box = {"id": "box", "type": "box", "position": [0, 0, 0]}
    pack = load_facility(
        step("fetch", "equipment_grab", equipmentType="multimeter"),
        step("idle", "equipment_grab", equipmentType="box"),
        layout=LAYOUT | {"equipment": [box]},
        settings={"cooperative": True},
        toolbox=[{"equipmentType": "multimeter"}],
        ticket={"subject": "Hot rack"},
    ).pack
    team = team_of("technician", "operator")
    return Teammate(pack, team, seat, kind, controls=controls_for(pack))


def test_a_task_names_its_holder_and_has_buttons_only_for_them():
    technician, leader, instructor = map(in_a_mission, range(3))
    assert {"Ben · Team leader", "Amal (you) · Technician"} <= set(technician.texts)
    offers = {LEARN, SIGN, Pane.SKIP_QUESTION, Order(ADVANCE)}
    assert offers & set(technician.keys) == {SIGN}
    assert LEARN in leader.keys
    assert len(offers & set(leader.keys)) == 2
    assert {LEARN, SIGN} <= set(instructor.keys)
    assert (technician.sees("Bell"), leader.sees("Bell")) == (False, True)
    technician.click(Handle.MINIMISE)
    assert technician.sees("Waiting for Ben: ring")


def test_a_task_falls_back_while_its_holder_is_away():
    technician = in_a_mission(0)
    technician.sends(1, Command.LEAVE)
    assert technician.sees("Amal (you), in place of Team leader")
    assert LEARN in technician.keys
    technician.sends(1, Command.REJOIN)
    assert LEARN not in technician.keys


def test_only_the_one_who_tried_is_told_whose_a_task_is():
    technician, leader = in_a_mission(0), in_a_mission(1)
    for each in (technician, leader):
        each.sends(0, *LEARN)
    assert (technician.sees("That is for: Ben"), leader.sees("That is for")) == (True, False)


def test_the_team_tab_has_the_members_their_voices_and_the_instructors_mark():
    instructor = in_a_mission(2, kind="vr")
    instructor.click(Pane.TEAM)
    instructor.status.speaking = {0}
    for key in (Mute(1), Microphone.SWITCH):
        instructor.click(key)
    assert (instructor.status.muted, instructor.status.microphone) == ({1}, True)
    assert {"Speaking", "Unmute", "Chloé (you)", "Turn microphone off"} <= set(instructor.texts)
    instructor.click(Screen.MARK)
    instructor.wait(1, "Good\n")
    instructor.wait(8)
    assert {"Note from Chloé", "Good"} <= set(instructor.texts)


def test_the_ticket_names_the_author_of_each_note():
    operator = in_a_facility(1)
    operator.sends(0, Command.NOTE, note="It is amber")
    operator.wait(1, "n")
    operator.wait(1, "Seen\n")
    operator.wait(8)
    signed = {"0:00 · Amal · Field technician", "0:00 · Ben · Control room operator"}
    assert signed | {"It is amber", "Seen"} <= set(operator.texts)


def test_only_the_technician_is_told_of_the_belt_and_shown_the_inventory():
    technician, operator = in_a_facility(0), in_a_facility(1)
    assert {"Tool belt", "Choose an item"} <= set(technician.texts)
    assert not any(map(operator.sees, ("belt", "Choose an item")))
    assert operator.sees("This step is for: Field technician")
    for each in (technician, operator):
        left = each.bodies[0].left
        left.place(((0.0, 0.06, 0.05), (0.0, 0.0, 0.0, 1.0)))
        for down in (False, True, False):
            left.primary = down
            each.wait(3)
        assert each.sim.inventory.slots == ("box",)
    assert Order(Command.SELECT, 0) in technician.keys
    assert Order(Command.SELECT, 0) not in operator.keys
    headset = in_a_facility(1, "vr")
    headset.press_menu()
    assert not headset.sees("Put down")


def in_two_rooms(seat, first):
    """The technician starts in the hall with cabinet a, and the operator in the plant with b."""
    pack = load_facility(first, settings={"cooperative": True}, coopSpawnRoomId="plant").pack
    return Teammate(pack, team_of("technician", "operator"), seat, controls=controls_for(pack))


@pytest.mark.parametrize(
    ("seat", "cabinet", "doer"), [(0, "b", "Control room operator"), (1, "a", "Field technician")]
)
def test_neither_of_a_pair_is_sent_into_the_others_room_while_the_other_is_present(
    seat, cabinet, doer
):
    player = in_two_rooms(seat, step("ack", "button_press", targetId=cabinet, hotspotKey="ack"))
    assert (player.sees(f"This step is for: {doer}"), player.sees("Go to")) == (True, False)
    player.sends(1 - seat, Command.LEAVE)
    player.wait(2)
    assert (player.sees("This step is for"), player.sees("Go to")) == (False, True)


def test_the_operator_is_not_sent_on_a_visit_that_would_not_count():
    visit = step("go", "location_visit", zoneId="zone-plant")
    technician, operator = in_two_rooms(0, visit), in_two_rooms(1, visit)
    assert technician.sees("Go to")
    assert operator.sees("This step is for: Field technician")


def test_a_teams_debrief_has_its_names_and_lost_points_and_no_restart():
    technician = in_a_mission(0)
    technician.sends(2, Command.MARK, -3, "No gloves")
    technician.sends(2, Command.DO, 1)
    technician.click(SIGN)
    technician.sends(1, ADVANCE)
    technician.wait(30)
    assert technician.sees("Instructor's marks: −3")
    assert technician.sees("Amal, Ben, Chloé")
    assert not {HudAction.RESTART, Screen.NAME} & set(technician.keys)
    technician.click(Pane.REVIEW)
    assert {"Mark from Chloé: −3", "No gloves"} <= set(technician.texts)
