"""A guided newcomer is told the way and the button, and a headset's panels keep out of the way."""

import math

import pytest

from drillbay.app.hud import Hud, Switch
from drillbay.app.hud.choices import Order
from drillbay.components.collider import Collider
from drillbay.components.input import Command
from drillbay.kernels.rotation import to_local
from drillbay.kernels.vector import add
from tests.support.facilities import LAYOUT, load_facility, preset, reaction, step
from tests.support.reader import Reader

SITE = LAYOUT | {
    "spaces": [*LAYOUT["spaces"], {"id": "store", "min": [8, -3], "max": [12, 3]}],
    "doors": [*LAYOUT["doors"], {"between": ["store", "plant"], "position": [8, 2]}],
}
GO = step("go", "location_visit", zoneId="zone-store")
KIT = [{"equipmentType": "multimeter"}, {"equipmentType": "gloves"}]
PDU = [{"id": "pdu", "equipmentType": "pdu", "position": [2, 0, -2]}]
PROVE = {"toolCategory": "electrical_test", "targetId": "pdu", "hotspotKey": "voltage-test"}


def reader(*steps, kind="vr", how=(), **fields):
    return Reader(load_facility(*steps, layout=SITE, **fields).pack, kind, **dict(how))


def take(trainee, id):
    trainee.look(0.0, -1.0)
    trainee.wait(3)
    box = trainee.sim.world.view(trainee.sim.cast.rows[id], Collider)
    trainee.aim(tuple((0.5 * (box.low + box.high)).tolist()))
    for trainee.body.left.primary in (False, True, False):
        trainee.wait(2)


def bearing(trainee, text):
    """Degrees to the left of the gaze."""
    x, _, z = to_local(trainee.body.head.frame, trainee.panel(text).frame[0])
    return math.degrees(math.atan2(-x, -z))


def test_the_tablet_names_the_next_room_on_the_way():
    trainee = reader(GO)
    assert (trainee.sees("Go to: store"), trainee.sees("By way of: plant")) == (True, True)
    trainee.stand(6, 0)
    assert not trainee.sees("By way of")
    assert not reader(GO, how={"difficulty": "assessment"}).sees("By way of")


@pytest.mark.parametrize(
    ("kind", "choose", "use"), [("vr", "wrist", "trigger"), ("desktop", "inventory", "click")]
)
def test_the_tablet_leads_from_the_belt_to_the_use_of_a_tool(kind, choose, use):
    prove = step("prove", "tool_use", **PROVE, expectedState="live")
    gloves = step("gloves", "equipment_grab", equipmentType="gloves")
    trainee = reader(gloves, prove, kind=kind, toolbox=KIT, scenarioEquipment=PDU)
    assert trainee.sees("It is on your belt")
    take(trainee, "toolbox:gloves-1")
    assert trainee.sees("from your belt, with X: Multimeter")
    take(trainee, "toolbox:multimeter-1")
    assert trainee.sees(use)
    trainee.stand(0, 1)
    trainee.raise_left_hand()
    trainee.click(Order(Command.SELECT, 0))
    trainee.wait()
    assert trainee.sees(f"{choose}: Multimeter")


def test_a_move_asks_for_x_and_then_for_y():
    box = {"id": "box", "equipmentType": "box", "position": [0, 0, 0]}
    move = step("move", "equipment_move", targetId="box", dropTargetId="a")
    trainee = reader(move, scenarioEquipment=[box])
    assert trainee.sees("press X")
    take(trainee, "box")
    assert (trainee.sees("press X"), trainee.sees("press Y")) == (False, True)


def test_a_meter_gives_its_verdict_in_arabic():
    trainee = reader(how={"language": "ar"}, toolbox=KIT[:1], scenarioEquipment=PDU)
    take(trainee, "toolbox:multimeter-1")
    trainee.stand(2, -0.7)
    trainee.aim((2.19, 1.36, -1.7))
    for down in (False, True):
        trainee.pull(down)
        trainee.wait(3)
    assert ("مكهرب" in trainee.texts, "live" in trainee.texts) == (True, False)


def test_a_panel_gives_way_to_the_work_behind_it():
    trainee = reader(step("trip", "button_press", targetId="a-breaker1"))
    trainee.stand(0.9, 0.2)
    trainee.look(math.radians(33), math.radians(-8))
    trainee.seconds(2.5)
    assert bearing(trainee, "Step 1") == pytest.approx(33, abs=2)


@pytest.mark.parametrize(("stride", "frames"), [(0.005, 200), (2.0, 1)])
def test_a_panel_gives_way_to_one_who_walks_or_teleports_toward_it(stride, frames):
    trainee = reader(GO)
    trainee.look(math.radians(33), math.radians(-12))
    trainee.wait()
    for _ in range(frames):
        for pose in (trainee.body.rig, trainee.body.head):
            pose.frame = add(pose.frame[0], (-stride, 0.0, 0.0)), pose.frame[1]
        trainee.wait()
    trainee.seconds(1)
    assert bearing(trainee, "Step 1") == pytest.approx(33, abs=2)


def test_hiding_the_tablet_hides_what_has_been_narrated_and_not_what_is_new():
    old, new = (
        ("narrator", "__narrative", {"text": text, "stopMode": "persistent"})
        for text in ("It is hot.", "It is loud.")
    )
    entering = reaction(("player", "currentZone", "zone-plant"), new)
    trainee = reader(GO, preConditions=[preset(*old)], stateReactions=[entering])
    trainee.click(Switch.HIDDEN)
    assert not trainee.sees("It is hot.")
    trainee.stand(6, 0)
    assert trainee.sees("It is loud.")


@pytest.mark.parametrize("walks", [True, False])
def test_the_left_stick_is_labelled_with_what_it_does(walks):
    trainee = reader(GO, how={"walks": walks})
    trainee.raise_left_hand()
    assert ("Walk" in trainee.texts) == walks
    trainee.press_menu()
    assert trainee.sees("Teleport")
    assert ("Walk" in trainee.texts) == walks


def test_a_failed_try_counts_among_the_results_errors():
    late = step(
        "one", "location_visit", [("time_exceeded", "end", {"seconds": 1})], zoneId="zone-store"
    )
    trainee = reader(late)
    trainee.seconds(1.2)
    assert trainee.sees("Errors 1")


def test_a_new_notice_stands_above_the_work_after_a_look_at_the_floor():
    trainee = reader(step("trip", "button_press", targetId="a-breaker1"))
    for pitch in (-35, -10):
        trainee.look(0.0, math.radians(pitch))
        trainee.seconds(1)
    trainee.work("a-breaker2")
    trainee.seconds(1)
    _, y, z = to_local(trainee.body.head.frame, trainee.panel("Wrong control").frame[0])
    assert math.degrees(math.atan2(y, -z)) > 12


def test_the_pull_that_began_the_attempt_works_no_control():
    trainee = reader(GO)
    trainee.point_at("a-breaker1")
    trainee.hud = Hud(trainee.sim, "en", "Amal", "vr")
    worked = []
    for down in (True, False, True):
        trainee.pull(down)
        trainee.wait(3)
        worked.append(sum(event.type == "worked" for event in trainee.sim.events))
    assert worked == [0, 0, 1]
