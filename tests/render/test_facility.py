"""A facility's light, its sky, what its walls hide, and its marks."""

import numpy as np
import pytest

from drillbay.render.offscreen import EyeImages
from drillbay.render.view import eye_pair
from tests.support.facilities import BOX, CABINET, LAYOUT, step
from tests.support.premises import like, middle
from tests.support.studio import SIZE, mostly

CYAN, RED = (50, 220, 250), (250, 80, 70)
SITE = LAYOUT | {
    "spaces": [
        *LAYOUT["spaces"],
        {"id": "yard", "min": [-14, -13], "max": [-4, 3], "outdoor": True},
        {"id": "far", "min": [396, -3], "max": [404, 3]},
    ],
    "doors": [*LAYOUT["doors"], {"between": ["hall", "yard"], "position": [-4, 1], "width": 1.2}],
    "customEquipmentTypes": [CABINET, BOX],
    "equipment": [
        *LAYOUT["equipment"],
        {"id": "c", "type": "cabinet", "position": [400, 0, -2]},
        {"id": "box", "type": "box", "position": [-1, 1, -2]},
    ],
}


def floor(visitor, x, z):
    """How bright it is there."""
    return visitor.shoot((x, 0.3, z + 0.01), (x, 0.0, z))[32:96, 32:96].mean()


def test_a_room_400_m_away_is_lit_and_shaded_as_the_first_is(tour):
    visitor = tour(layout=SITE)
    # In the open, at the cabinet's foot, and in its shadow, which falls to the back and the right.
    near, far = (
        [floor(visitor, x + dx, z) for dx, z in ((0.3, 0.3), (0, -1.72), (0.7, -2.4))]
        for x in (0, 400)
    )
    assert near[0] > 140
    assert max(near[1:]) < near[0] - 12
    assert far == pytest.approx(near, abs=8)


def test_both_eyes_see_the_sky_over_a_yard_and_a_ceiling_indoors(tour):
    visitor = tour(layout=SITE)
    assert not mostly(visitor.shoot((0.0, 1.6, 0.0), (0.0, 5.0, -1.0)), 2).any()
    camera = visitor.prepare((-9.0, 1.6, -5.0), (-9.0, 5.0, -6.0))
    images = EyeImages(visitor.renderer.gl, (64, 64), 2)
    visitor.renderer.draw(eye_pair((camera.position, camera.orientation)), images.framebuffer)
    for side in range(2):
        assert mostly(np.asarray(images.picture(side)).astype(int), 2).mean() > 0.3
    images.close()


def test_a_building_shades_the_yard_beside_it(tour):
    yard = {"id": "yard", "min": [-4, -13], "max": [4, -3], "outdoor": True}
    visitor = tour(layout=LAYOUT | {"spaces": [*LAYOUT["spaces"], yard]})
    assert floor(visitor, 2.3, -3.7) < floor(visitor, 2.3, -7.3) - 30


def test_a_room_behind_a_wall_is_not_drawn(tour):
    visitor, counts = tour(layout=SITE), []
    for eye in ((2.0, 1.6, 2.0), (3.6, 1.6, -2.7)):
        visitor.shoot(eye, (6.0, 1.0, -2.0))
        counts.append(visitor.renderer.instances_drawn)
    through_the_door, at_the_wall = counts
    assert through_the_door >= at_the_wall + len(CABINET["hotspots"])


def test_culling_changes_no_view_of_the_data_centre_and_calls_stay_few(tour):
    visitor, random = tour(layout="datacenter"), np.random.default_rng(1)
    renderer, plan = visitor.renderer, visitor.sim.pack.scene.floorplan
    for door in plan.doorways[::2]:
        target = np.insert(door.middle, 1, 1.3)
        eye = tuple((target + random.uniform(-3.0, 3.0, 3) * (1.0, 0.1, 1.0)).tolist())
        culled = visitor.shoot(eye, tuple(target.tolist()), discovering=True)
        assert renderer.draw_calls <= 20
        renderer.culls = False
        whole = visitor.shoot(eye, tuple(target.tolist()), discovering=True)
        renderer.culls = True
        # Only specks are lost.
        assert (np.abs(culled - whole).max(axis=2) > 8).mean() < 0.002


def test_a_moving_piece_has_no_kept_shadow_drawn_again(tour):
    visitor, door = tour(layout=SITE), (0.3, 1.0, -1.78)
    visitor.close_up(door, 1.0)
    closed, calls = visitor.close_up(door, 1.0), visitor.renderer.draw_calls
    visitor.click("a-door")
    for _ in range(2):
        assert (visitor.close_up(door, 1.0) != closed).any()
        assert visitor.renderer.draw_calls == calls
        visitor.wait(0.05)


def test_discovery_lights_controls_and_what_can_be_carried_and_nothing_else(tour):
    visitor = tour(layout=SITE)
    switch, box, body = (-0.4, 1.6, -1.77), (-1.0, 1.05, -1.95), (0.0, 0.5, -1.8)
    for place, glows in ((switch, True), (box, True), (body, False)):
        plain, found = (middle(visitor.close_up(place, discovering=on)) for on in (False, True))
        assert (found[2] - found[1] > plain[2] - plain[1] + 30) == glows


@pytest.mark.parametrize("still", [False, True])
def test_cues_pulse_unless_motion_is_reduced(tour, still):
    visitor = tour(step("go", "button_press", targetId="a-breaker1"), layout=SITE)
    first = visitor.close_up((0.0, 1.4, -1.8), 1.5, discovering=True, still=still)
    visitor.wait(0.5)
    later = visitor.close_up((0.0, 1.4, -1.8), 1.5, discovering=True, still=still)
    assert (first == later).all() == still


def test_a_small_target_is_ringed_from_across_the_room(tour):
    visitor = tour(step("go", "button_press", targetId="a-breaker1"), layout=SITE)
    rows, columns = np.nonzero(like(visitor.close_up((-0.4, 1.4, -1.77), 4.0, still=True), CYAN))
    assert np.ptp(columns) > 5
    assert np.hypot(rows - 63.5, columns - 63.5).max() < 8


def test_a_highlighted_unit_has_a_border_and_its_controls_keep_their_colour(tour):
    visitor = tour(step("drop", "equipment_move", dropTargetId="a"), layout=SITE)
    assert like(visitor.close_up((0.498, 0.5, -1.8), 1.0, still=True), CYAN)[:, 60:70].any()
    # An outline is drawn 3 cm nearer from this far off, which is in front of the door.
    red, _, blue = middle(visitor.close_up((0.3, 1.0, -1.78), 3.0, still=True))
    assert blue < red + 40


def test_an_arc_fills_while_something_is_observed(tour):
    visitor = tour(step("look", "observation", targetId="a", minDurationSeconds=2), layout=SITE)
    visitor.stand(0.0, -0.5)
    sides = []
    for _ in range(2):
        visitor.wait(0.85)
        arc = mostly(visitor.close_up((0.0, 0.9, -2.0), 1.0), 1)[52:76, 52:76]
        sides.append((arc[:, :10].any(), arc[:, 14:].any()))
    assert sides == [(False, True), (True, True)]


@pytest.mark.parametrize("difficulty", ["guided", "assessment"])
def test_only_a_guided_run_marks_where_to_go(tour, difficulty):
    steps = (
        step("go", "location_visit", zoneId="zone-plant"),
        step("drop", "equipment_move", dropTargetId="b", snapRadius=1.5),
    )
    visitor, guided = tour(*steps, layout=SITE, difficulty=difficulty), difficulty == "guided"
    through_the_wall = visitor.shoot((-6.0, 1.4, -2.5), (4.0, 1.4, 0.0), still=True)
    assert like(through_the_wall, CYAN)[48:80, 48:80].any() == guided
    visitor.stand(6.0, 1.0)
    on_the_circle = visitor.shoot((6.0, 1.0, -0.49), (6.0, 0.0, -0.5), still=True)
    assert like(on_the_circle, CYAN)[SIZE // 2, SIZE // 2] == guided


def test_a_failing_item_has_a_ring_and_an_arrow_that_walls_do_not_hide(tour):
    rule = {"id": "none", "primitive": "spatial", "mode": "within", "distance": 2}
    rule |= {"subject": {"equipmentType": "cabinet"}, "target": {"equipmentType": "box"}}
    graded = {"id": "place", "validationType": "build_rules", "buildRules": [rule]}
    visitor = tour(graded, layout=SITE, scenarioType="produce")
    assert not like(visitor.shoot((0.0, 1.0, 2.0), (0.0, 1.0, -2.0), still=True), RED).any()
    marks = like(visitor.shoot((1.5, 1.1, -2.0), (6.0, 1.1, -2.0), still=True), RED)
    assert marks[:44].any()
    assert marks[88:].any()
    assert not marks[48:84].any()


def test_the_arrow_stands_in_the_next_door_and_a_pointer_turns_one_toward_it(tour):
    visitor = tour(step("go", "button_press", targetId="b-breaker1"), layout=SITE)
    eye = (0.0, 1.4, 0.0)
    assert like(visitor.shoot(eye, (4.0, 1.4, 0.0), still=True), CYAN)[48:70, 56:72].any()
    for ahead, to_the_right in ((-1.0, True), (1.0, False)):
        seen = like(visitor.shoot(eye, (-1.0, 1.4, ahead), still=True), CYAN)
        assert (seen[:, 64:].any(), seen[:, :64].any()) == (to_the_right, not to_the_right)


def test_the_belt_shows_inside_a_cabinet_but_only_to_its_wearer(tour):
    visitor = tour(layout=SITE, toolbox=[{"equipmentType": "gloves"}])
    visitor.stand(0.0, -1.58)
    gloves = (0.0, 1.04, -1.99)

    def orange(eye):
        red, _, blue = visitor.shoot(eye, gloves).transpose(2, 0, 1)
        return (red > 2 * blue + 20).sum()

    assert orange((0.0, 1.6, -1.58)) > 200
    assert orange((0.0, 1.6, -0.6)) < 10
