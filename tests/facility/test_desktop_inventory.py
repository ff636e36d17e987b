"""The belt, the inventory and tools with a mouse and keys."""

import pytest

from drillbay.components.collider import Collider
from drillbay.formats.equipment.values import Address
from tests.support.carrying import WORKSHOP, toolbox
from tests.support.desk import Desk
from tests.support.facilities import load_facility, step

METER, LOCK = "toolbox:multimeter-1", "toolbox:loto_padlock-1"


class Sitter(Desk):
    def __init__(self, *steps, at=(0.0, -0.9)):
        belt = toolbox("loto_padlock", "multimeter")
        super().__init__(load_facility(*steps, layout=WORKSHOP, toolbox=belt).pack, fps=30)
        self.camera.position = at[0], 1.6, at[1]
        self.wait(0.2)

    def middle(self, id):
        collider = self.sim.world.view(self.sim.cast.rows[id], Collider)
        return tuple((0.5 * (collider.low + collider.high)).tolist())

    def value(self, unit, key):
        return self.sim.progress.values[Address(unit, key)]

    def hover(self, id):
        """What is in the hand turns with the cursor, so it takes a few tries."""
        for _ in range(3):
            self.point(self.middle(id))
            self.settle()

    def click_on(self, id):
        self.hover(id)
        self.click(self.middle(id))
        self.settle()

    def press(self, key):
        self.tap(key)
        self.settle()


def test_x_takes_what_is_under_the_cursor_a_number_chooses_and_y_drops():
    desk = Sitter(at=(-2.0, -0.5))
    for id in ("camera", METER):
        desk.hover(id)
        desk.press("x")
    desk.press("1")
    assert (desk.sim.inventory.slots, desk.sim.inventory.in_use) == (("camera", METER), "camera")
    desk.point((-1.0, 0.0, -2.5))
    desk.press("y")
    assert desk.position("camera") == pytest.approx((-1.0, 0.0, -2.5), abs=0.05)
    desk.press("y")
    assert METER in desk.sim.inventory.on_belt


def test_a_click_on_the_belt_takes_the_item_and_works_nothing_behind_it():
    desk = Sitter(at=(0.0, -1.3))
    desk.click_on(METER)
    desk.click_on(LOCK)
    assert desk.sim.inventory.slots == (METER, LOCK)
    assert not [event for event in desk.sim.events if event.type in ("worked", "toolUsed")]


def test_a_click_hangs_the_padlock_which_another_click_leaves_on():
    desk = Sitter()
    for id in (LOCK, "a-two", LOCK):
        desk.click_on(id)
    assert (desk.value("a", "two"), desk.value("a", "two-locked")) == ("true", "true")


def test_a_held_click_measures_and_walking_up_to_equipment_does_not():
    desk = Sitter()
    desk.click_on(METER)
    desk.key("w", True)
    desk.wait(1.0)
    assert not [event for event in desk.sim.events if event.type == "toolUsed"]
    desk.point((0.0, 1.55, -1.8))
    desk.button(True)
    desk.wait(0.3)
    assert desk.value(METER, "display") == "live"


def test_a_click_works_a_control_of_the_thing_in_the_hand():
    desk = Sitter(at=(-2.0, -0.5))
    desk.hover("camera")
    desk.press("x")
    desk.click_on("camera-on")
    assert desk.value("camera", "on") == "true"


def test_a_click_takes_a_trolley_to_move():
    desk = Sitter(step("move", "equipment_move", dropTargetId="a"), at=(1.0, 1.0))
    desk.click_on("trolley")
    desk.hover("a")
    desk.press("y")
    assert desk.sim.progress.result.outcome == "passed"


def test_a_crate_can_be_dragged_with_a_tool_in_use():
    desk = Sitter(at=(-1.8, -1.0))
    desk.click_on(METER)
    desk.camera.look(0.0, 0.2)
    desk.hover("crate")
    desk.button(True)
    desk.wait(0.2)
    assert desk.held() is None
    desk.point((-1.8, 1.4, -1.9))
    desk.until(lambda: desk.held() == "crate")
    desk.until(lambda: desk.position("crate")[1] > 1.0)
