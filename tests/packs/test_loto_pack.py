"""The lockout/tagout pack holds the procedure's figures, and its equipment fits together."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from drillbay.formats.bounds import object_box, shape_box
from drillbay.formats.loading import load_pack
from drillbay.formats.scene import GrabSpec
from drillbay.kernels.rotation import about, compose, rotate, to_local, to_world
from drillbay.kernels.vector import X, Y, Z, add, distance, dot
from drillbay.sim.simulation import Simulation

QUARTER = math.pi / 2


@pytest.fixture(scope="module")
def pack():
    return load_pack("loto").pack


@pytest.fixture(scope="module")
def things(pack):
    scene = pack.scene
    return {each.id: each for each in (*scene.objects, *scene.zones, *scene.lines, *scene.panels)}


@pytest.fixture(scope="module")
def steps(pack):
    return {step.id: step for step in pack.steps}


def turned(spec, angle):
    return replace(spec, orientation=about(spec.hinge.axis, angle))


def seated(spec, zone):
    shapes = tuple(shape for shape in spec.shapes if shape.when != "loose")
    return replace(spec, shapes=shapes, position=zone.position, orientation=zone.orientation)


def frame_of(spec, shape):
    return compose((spec.position, spec.orientation), (shape.position, shape.orientation))


def holes(spec):
    """The centre of each hole in an object, in the world."""
    return [
        to_world(frame_of(spec, shape), (*np.mean(hole, axis=0), 0.0))
        for shape in spec.shapes
        for hole in shape.holes
    ]


def solid_part(spec):
    return replace(spec, shapes=tuple(shape for shape in spec.shapes if shape.solid))


def straight_pieces(shape):
    """A box round a whole bent tube says little of where it runs."""
    if shape.kind != "tube":
        return [shape]
    return [replace(shape, points=leg) for leg in pairwise(shape.points)]


def test_its_seven_steps_are_in_strict_order_and_end_in_the_completion_event(pack):
    assert [(step.id, step.goal.kind) for step in pack.steps] == [
        ("notify", "poke"),
        ("isolate", "rotate"),
        ("hasp", "place"),
        ("padlock", "place"),
        ("try-start", "poke"),
        ("verify", "verify"),
        ("complete", "poke"),
    ]
    assert (pack.strict, pack.completion_event) == (True, "LOTO_COMPLETE")


def test_the_valve_has_the_torque_curve_and_latches_at_a_quarter_turn(things, steps):
    hinge, goal = things["valve"].hinge, steps["isolate"].goal
    assert (hinge.torque, hinge.limits) == ((8.2, 3.1, 11.8), (0.0, QUARTER))
    assert (hinge.latch_angle, hinge.latch_tolerance) == (QUARTER, 0.05)
    assert (goal.target, goal.angle, goal.tolerance) == ("valve", QUARTER, 0.05)


def test_the_lever_is_0_55_m_long_and_shuts_clockwise_from_along_the_pipe(things):
    lever = solid_part(things["valve"])
    assert object_box(lever)[1][0] - lever.position[0] == pytest.approx(0.55, abs=1e-9)
    assert rotate(turned(lever, QUARTER).orientation, X) == pytest.approx(Z)


@pytest.mark.parametrize("id", ["valve", "bleed-valve", "hasp", "padlock"])
def test_everything_is_grabbed_by_the_baseline_figures(things, id):
    assert things[id].grab == GrabSpec(reach=0.4, radius=0.03, max_force=25.0)


def test_the_seats_have_their_tolerances_bands_and_cues(things):
    stem, hole = things["stem"], things["hasp-hole"]
    for zone in (stem, hole):
        assert (zone.radius, zone.bands, zone.hold, zone.locks) == (0.02, (0.1, 0.05), True, True)
    assert (stem.tolerance, stem.cue) == (None, "snap")
    assert (hole.tolerance, hole.axis, hole.cue) == (0.08, Y, "spring")


def test_the_line_traps_4_559_bar_and_bleeds_to_the_gate_in_six_seconds(things, steps):
    line = things["line"]
    assert (line.supply, line.falloff, line.bleed_to, line.bleed_seconds) == (10, 0.5, 0.1, 6)
    assert (line.valve, line.bleed) == ("valve", "bleed-valve")
    assert steps["verify"].goal.below == things["gauge"].gauge.bands[0].high == 0.1


def test_the_bleed_is_prompted_once_the_padlock_is_on(pack, steps):
    assert [step.id for step in pack.steps if step.prepare] == ["try-start", "verify"]
    assert steps["try-start"].prepare.goal.kind == "bleed"
    assert steps["try-start"].prepare.violation


def test_the_padlock_starts_lying_down_and_carries_the_trainees_name(things):
    padlock = things["padlock"]
    assert dot(rotate(padlock.orientation, Y), Y) == pytest.approx(0.0, abs=1e-9)
    assert any("{trainee}" in marking.text.en for marking in padlock.markings)


def test_the_lugs_line_up_only_when_the_valve_is_shut(things):
    [fixed] = holes(things["valve-body"])
    assert distance(fixed, *holes(things["valve"])) > 0.1
    # Two plates 5 mm thick, face to face.
    assert 0.005 <= distance(fixed, *holes(turned(things["valve"], QUARTER))) < 0.0055


def test_the_seated_hasps_jaws_pass_through_the_lugs(things):
    hasp = seated(things["hasp"], things["stem"])
    [(x, y, z)], top = holes(things["valve-body"]), object_box(hasp)[1][1]
    assert distance((x, y, z), (hasp.position[0], top, hasp.position[2])) < 0.005


def test_the_seated_padlocks_shackle_passes_through_a_hole_of_the_hasp(things):
    padlock = seated(things["padlock"], things["hasp-hole"])
    crown = padlock.position[0], object_box(padlock)[1][1], padlock.position[2]
    hasp_holes = holes(seated(things["hasp"], things["stem"]))
    assert len(hasp_holes) == 2 * 6
    assert min(distance(crown, hole) for hole in hasp_holes) < 0.005


def test_no_fixed_solid_is_in_the_levers_sweep(things):
    lever = things["valve"]
    fixed = [spec for spec in things.values() if getattr(spec, "shapes", ()) and spec is not lever]
    shapes = [
        (frame_of(spec, shape), *shape_box(piece))
        for spec in fixed
        for shape in solid_part(spec).shapes
        for piece in straight_pieces(shape)
    ]
    for angle in np.linspace(0.0, QUARTER, 13):
        for radius in np.linspace(0.1, 0.55, 10):
            point = add(lever.position, rotate(about(lever.hinge.axis, angle), (radius, 0, 0)))
            for frame, low, high in shapes:
                local = to_local(frame, point)
                assert distance(local, np.clip(local, low, high)) > 0.04, (angle, radius)


def test_all_that_is_handled_is_within_reach_and_in_the_first_view(pack, things):
    sim, shut = Simulation(pack), turned(things["valve"], QUARTER)
    ids = ["notify", "verify", "complete", "start", "bleed-valve", "hasp", "padlock"]
    points = [sim.summary()["objects"][id]["position"] for id in ids]
    points += [things[id].position for id in ("stem", "hasp-hole")]
    points += [
        to_world((spec.position, spec.orientation), (0.5, 0, 0)) for spec in (things["valve"], shut)
    ]
    eye = (0.0, 0.7, 0.55), about(X, math.radians(-20))
    for point in map(tuple, points):
        assert min(distance(point, (x, 0.45, 0.6)) for x in (-0.2, 0.2)) < 0.82, point
        x, y, z = to_local(eye, point)
        # A 16:10 window with a 70 degree view. The step card has its upper half.
        assert abs(x / z) < 1.6 * math.tan(math.radians(35)), point
        assert 0.0 < y / z < math.tan(math.radians(35)), point
