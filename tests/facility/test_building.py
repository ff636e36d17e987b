"""A layout's walls, doors, zones and spawns."""

import cProfile
import itertools
import math
import pstats
import random

import pytest

from drillbay.components.input import Input
from drillbay.components.pose import Pose
from drillbay.formats.problems import FileProblems
from drillbay.kernels.rotation import UPRIGHT, rotate
from drillbay.sim.footing import Footing
from drillbay.sim.simulation import Simulation
from tests.support.facilities import load_facility
from tests.support.layouts import (
    HALL,
    box_of,
    door,
    load_layout,
    object_of,
    placed,
    scene_of,
    space,
    warnings_of,
)

PLANT = space("plant", 4, -3, 8, 3)
BLOCK = {"id": "block", "parts": [{"size": [3, 2, 1], "position": [0, 1, 0]}]}
ARCH = {
    "id": "arch",
    "parts": [
        {"size": [0.2, 2, 0.2], "position": [-1, 1, 0], "repeat": {"count": 2, "step": [2, 0, 0]}},
        {"size": [2.2, 0.2, 0.2], "position": [0, 2.1, 0]},
    ],
}


def footing_of(*spaces, **fields):
    return Footing(scene_of(*spaces, **fields).floorplan)


@pytest.mark.parametrize(
    ("other", "x"),
    [
        (PLANT, 4),
        (space("plant", 4.4, -3, 8, 3), 4.2),
        (space("plant", 3.95, -3, 8, 3), 4),
        (space("plant", 3, -2, 8, 2), 3),
        (space("plant", 4, -30, 7, 30), 4),
        (space("plant", 0, -2.5, 3, 2.5), 0),
        (space("plant", 4, -3, 8, 3, outdoor=True), 4),
    ],
    ids=["touching", "gap", "just over", "overlapping", "tee", "nested", "outdoors"],
)
def test_a_wall_stops_a_trainee_but_at_its_door(other, x):
    footing = footing_of(HALL, other, doors=[door("hall", "plant", x, 0)])
    for z, passes in ((0.0, True), (0.39, True), (-0.39, True), (0.41, False), (1.3, False)):
        assert footing.is_passable((x - 1, z), (x + 2, z)) == passes


def test_a_door_slides_out_of_a_corner_and_shrinks_to_its_wall():
    [corner] = scene_of(HALL, PLANT, doors=[door("hall", "plant", 4, 3)]).floorplan.doorways
    assert (*corner.low, *corner.high) == pytest.approx((3.9, 1.7, 4.1, 2.9))
    [wide] = scene_of(HALL, PLANT, doors=[door("hall", "plant", 4, 1, 50)]).floorplan.doorways
    assert (*wide.low, *wide.high) == pytest.approx((3.9, -2.9, 4.1, 2.9))


def test_doors_that_overlap_make_one_opening():
    doors = [door("hall", "plant", 4, 0), door("plant", "hall", 4, 1)]
    [both] = scene_of(HALL, PLANT, doors=doors).floorplan.doorways
    assert both.size == pytest.approx((0.2, 2.2))


def test_each_side_of_a_door_names_the_space_beyond_it():
    spaces = HALL | {"label": "Hall"}, PLANT | {"label": {"en": "Plant", "ar": "الآلات"}}
    frame = object_of(scene_of(*spaces, doors=[door("hall", "plant", 4, 0)]), "@door.1")
    facing = {
        each.text.get("ar"): round(
            rotate(frame.orientation, rotate(each.orientation, (0, 0, 1)))[0]
        )
        for each in frame.markings
    }
    assert facing == {"الآلات": -1, "Hall": 1}


@pytest.mark.parametrize("seed", range(4))
def test_without_doors_no_walk_leads_from_one_space_to_another(seed):
    chance = random.Random(seed)
    spaces = []
    for number in range(8):
        x, z, wide, deep = (chance.randint(2, 8) + chance.choice((0, 0, 0.05)) for _ in range(4))
        spaces.append(space(f"s{number}", x, z, x + wide, z + deep, outdoor=chance.random() < 0.3))
    plan = load_layout(*spaces).pack.scene.floorplan
    footing, walks = Footing(plan), 0
    for _ in range(1500):
        start = chance.uniform(2, 16), chance.uniform(2, 16)
        end = start[0] + chance.uniform(-1, 1), start[1] + chance.uniform(-1, 1)
        if footing.is_clear(start) and footing.is_passable(start, end):
            assert plan.zone_at(start) == plan.zone_at(end)
            walks += 1
    assert walks > 100


def test_a_drawn_zone_comes_before_a_room_and_a_room_before_the_hall_round_it():
    spaces = HALL, space("office", 0, -2, 3, 2), space("store", 4.4, -3, 8, 3)
    doors = [door("hall", "office", 0, 0), door("hall", "store", 4.2, 0)]
    plan = scene_of(*spaces, doors=doors, zones=[space("desk", 1, 1, 2, 2)]).floorplan
    found = [plan.zone_at(spot) for spot in ((-1, 0), (1, 0), (1.5, 1.5), (4.3, 0), (4.2, 2))]
    assert [zone and zone.id for zone in found] == [
        *("zone-hall", "zone-office", "desk", "zone-store", None)
    ]


def test_a_space_has_its_own_height_and_no_ceiling_outdoors():
    yard = PLANT | {"outdoor": True}
    scene = scene_of(HALL | {"height": 7}, yard, doors=[door("hall", "plant", 4, 0)])
    assert scene.ceilings == (7, None)
    assert box_of(scene, "@space.hall")[1][1] == pytest.approx(7.3)
    assert box_of(scene, "@space.plant")[1][1] == pytest.approx(2.4)
    assert all(each.supplied for each in scene.objects)


@pytest.mark.parametrize(("x", "at"), [(0.0, 0.0), (0.0, 4.2), (9990.0, 0.0)])
def test_a_thin_thing_that_is_let_go_lies_on_the_floor(x, at):
    card = {"id": "card", "grabbable": True, "parts": [{"size": [0.1, 0.002, 0.06]}]}
    pack = load_layout(
        space("hall", x - 4, -3, x + 4, 3),
        space("plant", x + 4.4, -3, x + 8, 3),
        doors=[door("hall", "plant", x + 4.2, 0)],
        customEquipmentTypes=[card],
        equipment=[placed("card", x + at, 1.5, 0)],
    ).pack
    sim, player = Simulation(pack), Input()
    player.right.place(((x + at, 1.5, 0.0), UPRIGHT))
    for squeeze, ticks in ((0.0, 12), (1.0, 48), (0.0, 400)):
        player.right.squeeze = squeeze
        for _ in range(ticks):
            sim.tick(player)
    assert sim.world.view(sim.cast.rows["it"], Pose).position[1] == pytest.approx(0.001, abs=0.001)


def test_an_obstacle_follows_a_thing_that_stands_askew():
    units = [placed("block", 0, 0, 0, rotation=[0, math.pi / 4, 0])]
    plan = scene_of(customEquipmentTypes=[BLOCK], equipment=units).floorplan
    for x, z in itertools.product([n / 10 for n in range(-20, 21)], repeat=2):
        along, across = abs(x - z) / math.sqrt(2), abs(x + z) / math.sqrt(2)
        outside = max(along - 1.5, across - 0.5)
        if not 0.0 <= outside <= 0.15:
            assert any(each.holds((x, z)) for each in plan.obstacles) == (outside < 0.0)


def test_a_trainee_walks_through_an_open_frame_and_not_through_its_posts():
    footing = footing_of(customEquipmentTypes=[ARCH], equipment=[placed("arch", 0, 0, 0)])
    assert footing.is_passable((0, 1), (0, -1))
    assert not footing.is_passable((1, 1), (1, -1))


def test_a_spawn_stays_where_it_is_written_unless_that_is_in_a_thing():
    fields = {"customEquipmentTypes": [BLOCK], "equipment": [placed("block", 0, 0, 0)]}
    assert scene_of(spawn={"position": [0, 0, 0.8]}, **fields).spawn == (0, 0, 0.8)
    for x, z in ((0, 0.2), (3.95, 0)):
        scene = scene_of(spawn={"position": [x, 0, z]}, **fields)
        assert Footing(scene.floorplan).is_clear(scene.spawn[::2])
        assert math.dist(scene.spawn, (x, 0, z)) < 1.0


def test_a_spawn_room_gives_clear_floor_and_a_view_among_the_scenarios_equipment():
    layout = {
        "schema": "facility-layout",
        "spaces": [PLANT, HALL],
        "doors": [door("hall", "plant", 4, 0)],
        "customEquipmentTypes": [BLOCK],
    }
    added = [placed("block", 0, 0, -0.3)]
    scene = load_facility(layout=layout, spawnRoomId="hall", scenarioEquipment=added).pack.scene
    x, _, z = scene.spawn
    assert scene.floorplan.zone_at((x, z)).id == "zone-hall"
    assert Footing(scene.floorplan).is_passable((x, z), (x, z - 2.0))


def test_a_hall_whose_middle_is_another_room_starts_in_the_hall():
    scene = scene_of(HALL, space("office", -1, -1, 2, 1), doors=[door("hall", "office", 2, 0)])
    assert scene.floorplan.zone_at(scene.spawn[::2]).id == "zone-hall"


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({}, 'spaces[1]: warning: no doors lead from "hall" to "plant". Add one'),
        ({"doors": [door("hall", "plant", 0, 0)]}, 'it is not on a wall of "plant"'),
        ({"doors": [door("hall", "plant", 4, 0, 0.3)]}, "its opening is 0.3 m wide"),
        ({"spawn": {"position": [0, 0, 9]}}, "it is in no space"),
    ],
)
def test_a_place_that_cannot_be_walked_to_is_warned_of(fields, said):
    assert any(said in each for each in warnings_of(HALL, PLANT, **fields))


@pytest.mark.parametrize("plant", [space("plant", 4, 3, 8, 9), space("plant", 0, -3, 3.8, 3)])
def test_a_door_needs_a_shared_wall_with_floor_beyond_it(plant):
    found = warnings_of(HALL, plant, doors=[door("hall", "plant", 3.9, 2.9)])
    assert any('"hall" and "plant" share no wall here' in each for each in found)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"height": 1}, "spaces[0].height: 1 is out of range"),
        ({"floor": "concret"}, 'Did you mean "concrete"?'),
        ({"outdoor": "yes"}, "spaces[0].outdoor: expected true or false"),
        ({"accentColor": "#12"}, "is no colour"),
        ({"max": [-4, 3]}, 'greater than those of "min"'),
    ],
)
def test_a_bad_space_is_refused_with_its_place(fields, said):
    with pytest.raises(FileProblems) as caught:
        load_layout(HALL | fields)
    assert said in str(caught.value)


@pytest.mark.parametrize("outdoor", [False, True])
@pytest.mark.parametrize("half", [1e-9, 0.05, 10_000])
def test_a_space_of_any_size_is_built_from_few_triangles(half, outdoor):
    pack = load_layout(space("a", -half, -half, half, half, outdoor=outdoor, floor="tiles")).pack
    Simulation(pack).tick(Input())
    assert sum(len(shape.triangles) for shape in pack.scene.objects[0].shapes) < 10_000


def test_ten_times_the_spaces_and_items_is_about_ten_times_the_work():
    def calls(count):
        xs = [5 * number for number in range(count)]
        spaces = [space(f"s{x}", x, 0, x + 5, 5) for x in xs]
        doors = [door(f"s{x - 5}", f"s{x}", x, 2) for x in xs[1:]]
        things = [
            placed(kind, x + 1, 1.5, 0.2, f"{kind}{x}")
            for x in xs
            for kind in ("vent", "table", "lamp")
        ]
        with cProfile.Profile() as profile:
            scene_of(*spaces, doors=doors, decorations=things)
        return pstats.Stats(profile).total_calls

    calls(3)
    assert calls(200) < 12 * calls(20)
