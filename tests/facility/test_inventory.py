"""The belt, and taking, choosing and dropping things."""

import numpy as np
import pytest

from drillbay.components.input import LEFT, Command
from drillbay.components.pick import Pointer
from drillbay.formats.equipment.catalogue import Catalogue, builtin_types
from drillbay.kernels.rotation import relative, rotate
from drillbay.kernels.vector import Y, distance
from drillbay.sim.simulation import Simulation
from tests.support.carrying import WORKSHOP, aimed, porter
from tests.support.facilities import step

METER, LOCK, GLOVES = (f"toolbox:{name}-1" for name in ("multimeter", "loto_padlock", "gloves"))
KIT = ("gloves", "loto_padlock", "multimeter")


def in_sight(you, id):
    return you.box(id)[1][1] > 0.0


def test_there_is_a_belt_only_with_a_toolbox():
    assert "@belt" in porter(belt=KIT).sim.cast.rows
    assert "@belt" not in porter().sim.cast.rows


def test_the_belt_follows_a_turn_but_waits_while_the_trainee_looks_down():
    you = porter(belt=KIT)
    ahead = you.middle(LOCK)
    assert ahead[2] < you.eyes[2] - 0.2
    you.look(yaw=0.8, pitch=-1.0)
    you.wait(1.0)
    assert you.middle(LOCK) == ahead
    you.look(yaw=np.pi)
    you.wait(1.0)
    assert you.middle(LOCK) == pytest.approx((-ahead[0], ahead[1], 2.0 - ahead[2]), abs=0.02)


def test_the_belt_and_what_is_carried_come_along_through_a_teleport():
    you = porter(belt=KIT)
    you.take(METER)
    you.squeeze(GLOVES, LEFT)
    before = [you.frame(id)[0] for id in (LOCK, METER, GLOVES)]
    you.teleport(6.0, 1.0)
    after = [you.frame(id)[0] for id in (LOCK, METER, GLOVES)]
    assert np.subtract(after, before) == pytest.approx(np.tile((6.0, 0.0, 0.0), (3, 1)), abs=0.01)
    assert not you.events("released")


def test_a_ray_passes_through_the_belt_and_the_belt_pushes_nothing():
    you = porter(belt=KIT)
    you.aim(METER)
    ray = you.sim.world.view(you.sim.cast.hands[1], Pointer)
    assert (ray.origin + ray.distance * ray.direction)[1] == pytest.approx(0.0, abs=0.01)
    you.stand(-1.8, -1.0)
    you.squeeze("crate")
    you.let_go()
    you.wait(0.6)
    rested = you.frame("crate")[0]
    for z in np.linspace(-1.0, -2.0, 30):
        you.stand(-1.8, z)
    assert you.frame("crate")[0] == pytest.approx(rested, abs=0.002)


def test_every_item_of_a_full_belt_can_be_taken_and_goes_back_to_its_place():
    names = [name for name in builtin_types() if Catalogue().get(name).fits_a_belt]
    assert len(names) >= 16
    you = porter(belt=[*names[:16], *["loto_padlock"] * 8])
    ids = you.inventory.on_belt
    places = [you.frame(id) for id in ids]
    for id in ids:
        you.take(id)
        assert you.inventory.slots == (id,)
        you.drop((0.0, 0.0, -1.0))
    assert [you.frame(id)[0] for id in ids] == [pytest.approx(place[0]) for place in places]
    assert {event.fields["to"] for event in you.events("released")} == {"belt"}


def test_a_grab_step_takes_a_type_from_the_toolbox_or_one_item_in_the_layout():
    you = porter(
        step("don", "equipment_grab", equipmentType="gloves"),
        step("fetch", "equipment_grab", targetId="camera"),
        belt=KIT,
    )
    you.take(METER)
    assert you.step == "don"
    you.take(GLOVES)
    assert you.step == "fetch"
    you.take("camera")
    assert you.progress.result.outcome == "passed"
    assert you.inventory.slots == (METER, GLOVES, "camera")


def test_only_the_item_in_use_is_shown_and_select_or_a_spare_x_changes_it():
    you = porter(belt=KIT)
    for id in (GLOVES, LOCK, METER):
        you.take(id)
    you.aim((0.0, 2.5, 0.0))
    assert [in_sight(you, id) for id in (GLOVES, LOCK, METER)] == [False, False, True]
    assert distance(you.middle(METER), you.input.right.grip.frame[0]) < 0.15
    you.send(Command.SELECT, 1)
    you.wait()
    assert [in_sight(you, id) for id in (GLOVES, LOCK, METER)] == [False, True, False]
    for slot in (-1, 3):
        you.send(Command.SELECT, slot)
    assert you.inventory.in_use == LOCK
    you.tap("primary")
    you.tap("primary")
    assert you.inventory.in_use == GLOVES
    assert not any(in_sight(you, id) for id in (GLOVES, LOCK, METER))


def test_nothing_is_taken_through_a_wall_or_through_equipment():
    you = porter()
    you.stand(3.6, 2.0)
    you.take("far")
    you.input.right.place(aimed((4.2, 1.0, 2.0), you.middle("far")))
    you.wait()
    you.tap("primary")
    you.stand(1.5, -2.0)
    you.take("crate")
    assert you.inventory.slots == ()


def test_the_left_hand_takes_what_it_touches():
    you = porter()
    you.stand(-2.3, -1.2)
    you.input.left.place(aimed(you.middle("camera"), you.eyes))
    you.wait()
    you.tap("primary")
    assert [(e.fields["object"], e.fields["hand"]) for e in you.events("grabbed")] == [
        ("camera", "left")
    ]


def test_a_thing_is_dropped_upright_on_the_surface_that_is_pointed_at():
    you = porter(step("down", "object_interaction", targetId="camera", action="release"))
    you.take("camera")
    you.drop((1.0, 0.0, 0.0))
    assert you.frame("camera")[0] == pytest.approx((1.0, 0.0, 0.0), abs=0.02)
    assert you.progress.result.outcome == "passed"
    you.take("camera")
    you.stand(-2.3, -1.0)
    you.drop((-2.3, 0.8, -2.1))
    you.wait(0.5)
    position, orientation = you.frame("camera")
    assert position == pytest.approx((-2.3, 0.8, -2.1), abs=0.02)
    assert rotate(orientation, Y) == pytest.approx(Y)


@pytest.mark.parametrize("id", ["camera", "crate", "trolley"])
def test_wherever_one_points_a_dropped_thing_is_clear_of_walls_and_equipment(id):
    you, random = porter(), np.random.default_rng(1)
    you.take(id)
    you.wait()
    carrying = you.sim.snapshot()
    for _ in range(25):
        you.sim.restore(carrying)
        you.stand(*random.choice([(-3.6, 2.6), (0.0, -1.4), (3.6, 2.0), (-2.0, -1.3)]))
        you.drop(tuple((you.eyes + random.normal(size=3)).tolist()))
        low, high = you.box(id)
        assert you.inventory.slots == ()
        assert (low > (-4.0, -0.002, -3.0)).all()
        assert high[0] < 4.0 or abs(low[2]) < 1.5
        assert high[2] < 3.0
        for other in {"a", "bench", "crate", "camera", "trolley"} - {id}:
            start, end = you.box(other)
            assert not ((low < end - 0.002) & (high > start + 0.002)).all()


def test_a_trolley_follows_the_ray_and_snaps_beside_the_target_of_a_move():
    you = porter(step("move", "equipment_move", dropTargetId="a", snapRadius=1.5))
    you.take("trolley")
    you.aim((-2.0, 0.0, 1.0))
    assert you.frame("trolley")[0] == pytest.approx((-2.0, 0.0, 1.0), abs=0.03)
    you.drop((2.5, 0.0, 1.0))
    assert you.step == "move"
    you.take("trolley")
    you.drop((0.3, 0.0, -0.8))
    assert you.progress.result.outcome == "passed"
    assert you.frame("trolley")[0] == pytest.approx((0.0, 0.0, -1.47), abs=0.04)


def test_a_move_to_a_bare_position_snaps_to_it():
    you = porter(step("move", "equipment_move", targetPosition=[1, 0, 0], snapRadius=0.8))
    you.take("crate")
    you.drop((1.4, 0.0, 0.4))
    assert you.frame("crate")[0] == pytest.approx((1.0, 0.0, 0.0), abs=0.002)
    assert you.progress.result.outcome == "passed"


def test_a_squeeze_holds_a_belt_item_which_goes_back_when_let_go():
    you = porter(step("don", "equipment_grab", equipmentType="multimeter"), belt=KIT)
    place = you.frame(METER)[0]
    you.squeeze(METER)
    you.reach((0.3, 1.4, 0.5))
    assert distance(you.middle(METER), (0.3, 1.4, 0.5)) < 0.05
    assert you.progress.result.outcome == "passed"
    you.let_go()
    assert you.frame(METER)[0] == pytest.approx(place)
    assert you.events("released")[0].fields["to"] == "belt"


def test_a_squeeze_lifts_a_crate_and_x_then_stows_it():
    you = porter()
    you.stand(-1.8, -1.3)
    you.squeeze("crate")
    you.reach((-1.8, 1.4, -1.7))
    assert you.box("crate")[0][1] > 1.1
    you.tap("primary")
    you.let_go()
    assert you.inventory.slots == tuple(you.progress.carried) == ("crate",)


def test_a_squeeze_tows_a_trolley_upright_and_never_through_a_wall():
    you = porter(step("move", "equipment_move", dropTargetId="bench", snapRadius=1.2))
    you.stand(2.0, -0.4)
    you.squeeze("trolley")
    you.teleport(2.0, -2.6)
    you.wait()
    assert you.box("trolley")[0][2] > -3.0
    you.teleport(-2.0, -0.4)
    you.reach((-2.2, 1.2, -1.0))
    you.let_go()
    you.wait(0.2)
    position, orientation = you.frame("trolley")
    assert position == pytest.approx((-2.2, 0.0, -1.0), abs=0.03)
    assert rotate(orientation, Y) == pytest.approx(Y)
    assert you.progress.result.outcome == "passed"


def test_what_stood_on_a_thing_that_is_taken_falls():
    stack = [{"id": f"c{n}", "type": "crate", "position": [0, 0.3 * n, -1]} for n in range(2)]
    you = porter(layout=WORKSHOP | {"equipment": stack})
    you.take("c0")
    you.aim((3.0, 0.0, 1.0))
    you.wait(1.0)
    assert you.inventory.slots == ("c0",)
    assert you.frame("c1")[0] == pytest.approx((0.0, 0.0, -1.0), abs=0.03)


def test_a_carried_units_controls_are_for_the_other_hand_and_never_block_its_own():
    you = porter()
    you.take("camera")
    you.aim((0.0, 1.0, -1.8))
    (x, y, z), turn = you.frame("camera-on")
    over = tuple(np.add((x, y, z), rotate(turn, (0.0, 0.0, 0.3))).tolist())
    you.input.left.place(aimed(over, (x, y, z)))
    you.trigger(True, LEFT)
    assert you.value("camera", "on") == "true"
    you.input.right.aim.frame = you.input.left.aim.frame
    you.wait(0.4)
    you.trigger(True)
    assert you.value("camera", "on") == "true"
    assert not you.events("proceduralError")


def test_the_result_says_where_each_thing_is_kept():
    you = porter(belt=KIT)
    list(play(you))
    objects = you.sim.summary()["objects"]
    states = [objects[id]["state"] for id in (GLOVES, LOCK, METER, "trolley", "camera")]
    assert states == ["belt", "hung", "carried", "carried", "parked"]
    assert objects["trolley"]["position"] == list(you.eyes)


def play(you):
    you.take(METER)
    you.take("camera")
    you.take(LOCK)
    yield
    you.stand(0.0, -1.0)
    you.pull("a-two")
    you.drop((1.0, 0.0, 0.0))
    you.take("trolley")
    you.send(Command.SELECT, 0)
    you.wait()


def test_a_snapshot_taken_while_carrying_goes_on_to_the_same_state():
    first, second = porter(belt=KIT), porter(belt=KIT)
    script = play(first)
    next(script)
    second.sim.restore(first.sim.snapshot())
    second.input.values[:] = first.input.values
    assert second.inventory.slots == (METER, "camera", LOCK)
    tick = first.sim.tick
    first.sim.tick = lambda given: (tick(given), second.sim.tick(given))
    next(script, None)
    assert second.inventory.hung == {LOCK: ("a", "two-locked")}
    assert second.sim.state_hash() == first.sim.state_hash()


def test_a_presented_attempt_shows_what_was_carried():
    you = porter(belt=KIT)
    list(play(you))
    shown = Simulation(you.sim.pack)
    shown.present(you.sim.ticks, you.sim.sample(), list(you.sim.events)[len(shown.events) :])
    real, you.sim = you.sim, shown
    for name in ("slots", "in_use", "on_belt", "hung"):
        assert getattr(shown.inventory, name) == getattr(real.inventory, name)
    seen = [you.frame(id) for id in ("@belt", GLOVES, METER, LOCK, "trolley", "camera-on")]
    you.sim = real
    for id, frame in zip(("@belt", GLOVES, METER, LOCK, "trolley", "camera-on"), seen, strict=True):
        assert relative(you.frame(id), frame)[0] == pytest.approx((0.0, 0.0, 0.0), abs=1e-9)


def test_a_tool_from_the_belt_is_put_down_only_where_the_step_after_its_taking_asks():
    meter, driver = "toolbox:multimeter-1", "toolbox:screwdriver-1"
    you = porter(
        step("take", "equipment_grab", equipmentType="multimeter"),
        step("put", "equipment_move", dropTargetId="a", snapRadius=1),
        belt=["multimeter", "screwdriver"],
    )
    you.stand(0.0, -0.5)
    for id, point in ((meter, (2.0, 0.0, 1.0)), (driver, (0.0, 0.0, -1.4))):
        you.take(id)
        you.drop(point)
    assert (you.step, you.inventory.on_belt) == ("put", (meter, driver))
    you.take(meter)
    you.drop((0.0, 0.0, -1.4))
    assert (you.step, you.inventory.on_belt) == (None, (driver,))
