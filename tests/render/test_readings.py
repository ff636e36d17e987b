"""LEDs, displays, screens, gauges and sight glasses show the values of their units."""

import math

import numpy as np
import pytest

import drillbay as db
from tests.support import panels
from tests.support.facilities import LAYOUT, control, preset, reaction, step
from tests.support.premises import middle
from tests.support.studio import SIZE, mostly

RED, GREEN = 0, 1
FRONT = -1.77
SLIDE = {"transforms": {"true": {"position": [0, 0.2, 0]}}, "seconds": 0.2}
VANISH = {"transforms": {"true": {"visible": False}}}
BOARD = {
    "id": "board",
    "label": "Board",
    "parts": [{"size": [1.6, 1.8, 0.4], "position": [0, 0.9, 0]}],
    "hotspots": [
        control("power", "switch", -0.7, 1.6, part="power"),
        control("status", "led", 0.0, 1.6, size=[0.04, 0.04, 0.01], default="ok"),
        control("text", "display", 0.4, 1.6, size=[0.2, 0.1, 0.02], default="READY"),
        control("volts", "gauge", 0.0, 1.3, size=[0.2, 0.2, 0.02], powerProperty="power", max=600,
                unit="V", default=500, label="Bus"),
        control("level", "sight_glass", 0.4, 1.3, size=[0.04, 0.2, 0.02], powerProperty="power"),
        control("main", "screen", 0.0, 0.5, size=[0.8, 0.5, 0.02]),
        control("spare", "led", -0.4, 1.3, size=[0.04, 0.04, 0.01], default=True,
                visibleWhen={"power": True}),
        control("drawer", "toggle", -0.7, 1.0, part="drawer", size=[0.15, 0.15, 0.02],
                stateBinding=SLIDE),
        control("riding", "led", -0.66, 1.0, size=[0.03, 0.03, 0.04], default=True,
                ridesOn="drawer"),
        control("card", "bay", 0.0, 1.0, part="card", size=[0.3, 0.1, 0.02], stateBinding=VANISH),
        control("name", "display", 0.08, 1.0, size=[0.1, 0.06, 0.03], default="X", ridesOn="card"),
        control("fitted", "led", -0.08, 1.0, size=[0.03, 0.03, 0.04], default=True, ridesOn="card"),
        control("hidden", "display", 0.6, 1.0, size=[0.1, 0.1, 0.02], default="88"),
        {"key": "cover", "kind": "toggle", "part": "cover", "position": [0.6, 1.0, 0.238],
         "size": [0.15, 0.15, 0.004], "stateBinding": SLIDE},
    ],
}  # fmt: skip
TORCH = {
    "id": "torch",
    "grabbable": True,
    "parts": [{"size": [0.06, 0.1, 0.04], "position": [0, 0.05, 0]}],
    "hotspots": [
        {"key": "on", "kind": "switch", "position": [0, 0.11, 0], "size": [0.02, 0.02, 0.02]},
        {"key": "lamp", "kind": "led", "position": [0, 0.11, 0.015], "size": [0.02, 0.02, 0.01],
         "default": True, "ridesOn": "on"},
    ],
}  # fmt: skip
BOARDS = LAYOUT | {
    "customEquipmentTypes": [BOARD, TORCH],
    "equipment": [
        {"id": "a", "type": "board", "position": [0, 0, -2]},
        {
            "id": "b",
            "type": "board",
            "position": [6, 0, -2],
            "label": "Watcher",
            "monitoredEquipment": ["a"],
        },
        {"id": "torch", "type": "torch", "position": [-2, 1, 0]},
    ],
}


def lettering(image):
    """A display's is mint green."""
    return (image[..., 1] > 180) & (image[..., 1] > image[..., 0] + 40)


def needle_angle(image):
    """Degrees clockwise from the top, of what is orange."""
    rows, columns = np.nonzero(image[..., 0] > 2 * image[..., 2] + 30)
    return math.degrees(math.atan2(columns.mean() + 0.5 - SIZE / 2, SIZE / 2 - 0.5 - rows.mean()))


def test_an_led_takes_the_colour_of_its_value_and_follows_a_restore(tour):
    chain = [
        reaction(("a", "power", on), ("a", "status", to))
        for on, to in ((True, "failed"), (False, "off"))
    ]
    visitor, lamp = tour(layout=BOARDS, stateReactions=chain), (0.0, 1.6, FRONT)
    start = visitor.sim.snapshot()
    assert mostly(visitor.close_up(lamp), GREEN)[64, 64]
    visitor.click("a-power")
    red, green, blue = middle(visitor.close_up(lamp))
    assert red > 200
    assert max(green, blue) < 110
    visitor.click("a-power")
    assert middle(visitor.close_up(lamp)).max() < 80
    visitor.sim.restore(start)
    assert mostly(visitor.close_up(lamp), GREEN)[64, 64]


def test_a_reading_is_there_only_while_its_conditions_hold(tour):
    visitor, lamp = tour(layout=BOARDS), (-0.4, 1.3, FRONT)
    assert not mostly(visitor.close_up(lamp), GREEN).any()
    visitor.click("a-power")
    assert mostly(visitor.close_up(lamp), GREEN)[64, 64]


def test_readings_ride_on_a_piece_and_vanish_with_it(tour):
    visitor = tour(layout=BOARDS)
    low, high, card = (-0.66, 1.0, FRONT), (-0.66, 1.2, FRONT), (0.0, 1.0, FRONT)
    assert mostly(visitor.close_up(low), GREEN)[64, 64]
    before = visitor.close_up(card)
    assert mostly(before, GREEN)[:, :64].any()
    assert lettering(before)[:, 64:].any()
    visitor.click("a-drawer")
    visitor.click("a-card")
    assert not mostly(visitor.close_up(low), GREEN).any()
    assert mostly(visitor.close_up(high), GREEN)[64, 64]
    assert not lettering(visitor.close_up(card)).any()


def test_a_closed_cover_hides_a_display_6_mm_behind_it(tour):
    visitor, place = tour(layout=BOARDS), (0.6, 1.0, FRONT)
    assert not lettering(visitor.close_up(place)).any()
    visitor.click("a-cover")
    assert lettering(visitor.close_up(place)).sum() > 100


@pytest.mark.parametrize(
    "text", ["7", "OVERLOAD ON FEEDER 3: SHED LOAD NOW", "حمل زائد على المغذي"]
)
def test_any_text_stays_inside_its_display(tour, text):
    visitor = tour(layout=BOARDS, preConditions=[preset("a", "text", text)])
    rows, columns = np.nonzero(lettering(visitor.close_up((0.4, 1.6, FRONT), 0.25)))
    assert len(rows) > 100
    assert text in visitor.texts()
    # The display is 0.2 by 0.1 m, in a picture 0.25 m across.
    assert np.abs(columns - 63.5).max() < 0.4 * SIZE
    assert np.abs(rows - 63.5).max() < 0.2 * SIZE


def test_a_gauge_is_dark_and_at_its_minimum_until_it_has_power(tour):
    visitor, dial = tour(layout=BOARDS), (0.0, 1.3, FRONT)
    dark = visitor.close_up(dial, 0.2)
    visitor.click("a-power")
    lit = visitor.close_up(dial, 0.2)
    assert needle_angle(dark) == pytest.approx(-135, abs=4)
    assert needle_angle(lit) == pytest.approx(270 * (500 / 600 - 0.5), abs=4)
    assert dark[24:104, 24:104].max() < 0.5 * lit[24:104, 24:104].max()


def test_a_sight_glass_shows_its_level_with_no_power(tour):
    visitor = tour(layout=BOARDS, preConditions=[preset("a", "level", "30%")])
    column = visitor.close_up((0.4, 1.3, FRONT), 0.2)[:, 60]
    filled = np.flatnonzero(column[:, 0] > column[:, 2] + 100)
    assert filled.min() / SIZE == pytest.approx(0.7, abs=0.03)
    assert filled.max() > 0.95 * SIZE


@pytest.mark.parametrize(("language", "word"), [("en", "Failed"), ("ar", "معطّل")])
def test_a_screen_follows_the_unit_that_it_watches(tour, language, word):
    chain = [reaction(("a", "power", True), ("a", "status", "failed"))]
    note = [preset("b", "main", "CALL THE DESK")]
    visitor = tour(layout=BOARDS, stateReactions=chain, preConditions=note, language=language)
    screen = (6.0, 0.5, FRONT)
    assert {"Watcher", "Board", "CALL THE DESK"} <= set(visitor.texts())
    assert not {word, "500 V"} & set(visitor.texts())
    assert not mostly(visitor.close_up(screen, 0.8), RED).any()
    visitor.click("a-power")
    assert {word, "500 V"} <= set(visitor.texts())
    assert mostly(visitor.close_up(screen, 0.8), RED).any()


def test_a_held_units_pieces_and_lamps_are_drawn_at_the_newest_hand(tour):
    visitor = tour(layout=BOARDS)
    visitor.stand(-2.0, 0.5)
    visitor.input.right.place(((-2.0, 1.04, 0.0), (0.0, 0.0, 0.0, 1.0)))
    visitor.wait(0.05)
    visitor.input.right.squeeze = 1.0
    visitor.wait(0.3)
    ahead = visitor.input.copy()
    ahead.right.place(((-1.9, 1.04, 0.0), (0.0, 0.0, 0.0, 1.0)))
    now, later = (
        np.nonzero(mostly(visitor.close_up((-2.0, 1.1, 0.02), 0.5, player=each), GREEN))[1].mean()
        for each in (visitor.input, ahead)
    )
    assert later - now == pytest.approx(0.1 / 0.5 * SIZE, abs=2)


def test_temporary_equipment_takes_its_readings_with_it_at_the_end(tour):
    extra = [{"id": "c", "type": "board", "position": [-2.5, 0, -2]}]
    last = step("go", "location_visit", zoneId="zone-plant")
    visitor = tour(last, layout=BOARDS, scenarioEquipment=extra, difficulty="assessment")
    assert lettering(visitor.close_up((-2.3, 1.6, FRONT), 0.7)).any()
    visitor.stand(6.0, 0.0)
    assert not lettering(visitor.close_up((-2.3, 1.6, FRONT), 0.7)).any()


def test_a_frame_in_which_nothing_changes_makes_no_new_panels(tour):
    visitor = tour(layout=BOARDS)
    first = visitor.fixtures.readings((0.0, 1.6, 0.0))
    visitor.wait(0.1)
    assert visitor.fixtures.readings((0.1, 1.6, 0.0)) is first
    visitor.click("a-power")
    changed = set(visitor.fixtures.readings((0.0, 1.6, 0.0))) - set(first)
    assert 0 < len(changed) < 0.3 * len(first)


def test_lettering_too_far_off_to_read_is_left_out(tour):
    visitor = tour(layout=BOARDS)
    assert "READY" in visitor.texts()
    assert not visitor.texts((0.0, 1.6, 100.0))


def test_a_program_sees_a_gauge_fall_in_a_pack_that_is_no_facility(gl):
    sim = db.Simulation(panels.bench())
    gauge = sim.world.get("air-gauge", db.Pose).position
    views = [sim.render((SIZE, SIZE), eye=gauge + (0.0, 0.0, 0.09), target=gauge).astype(int)]
    panels.click(sim, "air-exhaust_knob")
    views.append(sim.render((SIZE, SIZE), eye=gauge + (0.0, 0.0, 0.09), target=gauge).astype(int))
    full, empty = (needle_angle(np.pad(v[32:96, 32:96], ((32,), (32,), (0,)))) for v in views)
    assert empty == pytest.approx(-135, abs=8)
    assert full > empty + 90


def test_what_is_on_the_belt_is_drawn_at_the_newest_rig(tour):
    layout = BOARDS | {"customEquipmentTypes": [BOARD, TORCH | {"equipmentType": "tools"}]}
    layout["equipment"] = []
    visitor = tour(layout=layout, toolbox=[{"equipmentType": "torch"}])
    visitor.wait(0.1)
    x, y, z = visitor.sim.summary()["objects"]["toolbox:torch-1"]["position"]
    ahead = visitor.input.copy()
    ahead.rig.position[0] += 0.1
    now, later = (
        np.nonzero(mostly(visitor.close_up((x, y + 0.1, z), 0.5, player=each), GREEN))[1].mean()
        for each in (visitor.input, ahead)
    )
    assert later - now == pytest.approx(0.1 / 0.5 * SIZE, abs=4)
