"""Hoses, pins and cutters."""

import numpy as np
import pytest

from drillbay.formats.bounds import object_box
from drillbay.render.solids import solid
from tests.support.missions import Technician, autoplay, goal, load_mission, mission_errors, phase

TAKE = phase("BRIEFING", goal("take", "grab", "part"))


def world(primitive):
    bench = {"id": "bench", "primitive": {"size": [1.2, 0.9, 0.6]}, "position": [0, 0.45, -0.2]}
    part = {"id": "part", "primitive": primitive, "position": [0, 1, -0.1], "grabbable": True}
    return {"objects": [bench, part]}


def load(**primitive):
    return load_mission(TAKE, world=world(primitive)).pack


def part_of(pack):
    return next(spec for spec in pack.scene.objects if spec.id == "part")


@pytest.mark.parametrize(
    ("type", "size", "axis"),
    [
        ("hose", [0.01, 0.32], 0),
        ("hose", [0.03, 0.1], 0),
        ("pin", [0.004, 0.09], 2),
        ("cutters", [0.2], 0),
    ],
)
def test_it_has_its_length_along_its_axis_and_the_autopilot_can_take_it(type, size, axis):
    pack = load(type=type, size=size)
    low, high = object_box(part_of(pack))
    assert high[axis] - low[axis] == pytest.approx(size[-1], rel=0.015)
    assert 0.5 * (high[axis] + low[axis]) == pytest.approx((0, 1, -0.1)[axis], abs=0.002)
    assert sum(shape.solid for shape in part_of(pack).shapes) <= 2
    assert autoplay(pack).summary()["outcome"] == "passed"


@pytest.mark.parametrize("type", ["hose", "pin", "cutters"])
def test_one_that_is_dropped_comes_to_rest_on_the_bench(type):
    wait = phase("BRIEFING", goal("look", "poke", "bench"))
    trainee = Technician(load_mission(wait, world=world({"type": type})).pack)
    trainee.grab("part")
    trainee.let_go()
    trainee.wait(2.0)
    assert trainee.object("part")["state"] == "resting"
    assert 0.9 < trainee.object("part")["position"][1] < 0.92


def test_a_chafed_hose_shows_its_liner_through_a_braid_that_is_still_a_whole_tube():
    def areas(**fields):
        found = {}
        for shape in part_of(load(type="hose", size=[0.01, 0.3], **fields)).shapes:
            if shape.kind == "mesh":
                mesh = solid(shape)
                a, b, c = mesh.positions[mesh.triangles].transpose(1, 0, 2)
                outward = (a + b + c) * (0, 1, 1)
                outward /= np.linalg.norm(outward, axis=1, keepdims=True)
                found[shape.material.color] = 0.5 * np.sum(np.cross(b - a, c - a) * outward)
        return found

    sound, worn = areas(), areas(chafed=True)
    assert min(map(max, sound)) > 0.4 > 0.1 > min(map(max, worn))
    assert sum(worn.values()) == pytest.approx(sum(sound.values()))
    assert sum(sound.values()) == pytest.approx(2 * np.pi * 0.01 * 0.3 * 0.75, rel=0.03)


def test_the_colour_is_that_of_the_grips():
    shapes = part_of(load(type="cutters", color="#00f")).shapes
    assert {shape.kind for shape in shapes if shape.material.color == (0, 0, 1)} == {"tube"}


def test_a_wrong_size_or_type_says_what_to_give():
    [size] = mission_errors(TAKE, world=world({"type": "hose", "size": [0.3]}))
    assert "expected [radius, length]" in size
    [type] = mission_errors(TAKE, world=world({"type": "cutter"}))
    assert 'Did you mean "cutters"?' in type
