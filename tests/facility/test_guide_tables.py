"""Walks the guide's equipment tables and worked examples through the `datacenter` layout."""

import pytest

from drillbay.components.pose import Pose
from drillbay.formats.equipment.values import as_text
from tests.facility import guide
from tests.support.equipment import Technician, showroom
from tests.support.facilities import load_facility, preset, reaction, step


def datacenter(*steps, **fields):
    return load_facility(*steps, layout="datacenter", **fields)


@pytest.fixture(scope="module")
def technician():
    """Shared by the tests that each work equipment of their own."""
    return Technician(datacenter().pack)


def shown_by(technician, id, property, kind):
    """The reading of that kind which shows the property."""
    key = technician.control(id, property).key
    [found] = (h for h in technician.named(id).hotspots if (h.key, h.kind) == (key, kind))
    return found


def colour_name(colour):
    if colour is None:
        return guide.DARK
    red, green, _ = colour
    return guide.GREEN if green > 2 * red else guide.RED if red > 3 * green else guide.AMBER


@pytest.mark.parametrize("zone", guide.ROOMS)
def test_each_item_stands_in_its_room(technician, zone):
    area = technician.sim.pack.scene.floorplan.zone(zone).area
    places = {id: technician.named(id).unit.frame[0][::2] for id in guide.ROOMS[zone]}
    assert [id for id, place in places.items() if not area.holds(place)] == []


@pytest.mark.parametrize("table", guide.CONTROLS)
def test_a_click_on_each_control_changes_its_value_and_moves_it(technician, table):
    for ids, property in guide.CONTROLS[table]:
        for id in ids:
            assert technician.control(id, property) is technician.control(id), id
            before, seen = technician.read(id, property), len(technician.events("worked"))
            stood = technician.looks(id)
            technician.work(id)
            assert {before, technician.read(id, property)} == {"true", "false"}, id
            assert len(technician.events("worked")) == seen + 1, id
            assert technician.looks(id) != stood, id
        technician.wait(0.5)


@pytest.mark.parametrize("turn", range(3))
def test_each_reading_takes_and_shows_its_values(turn):
    def settings(table):
        for ids, property, values in table:
            value = list(values)[turn % len(values)]
            yield from ((id, property, value, values) for id in ids)

    leds, displays = list(settings(guide.LEDS)), list(settings(guide.DISPLAYS))
    running = [preset(id, "on", True) for id in guide.GENERATORS]
    loaded = datacenter(preConditions=[*(preset(*each[:3]) for each in leds + displays), *running])
    assert not loaded.warnings
    technician = Technician(loaded.pack)
    for id, property, value, colours in leds:
        colour = dict(shown_by(technician, id, property, "led").colors).get(
            technician.read(id, property)
        )
        assert technician.read(id, property) == as_text(value), (id, property)
        assert colour_name(colour) == colours[value], (id, property)
    for id, property, text, _ in displays:
        display = shown_by(technician, id, property, "display")
        assert technician.value(id, display.key) == text, (id, property)


def test_ports_are_numbered_along_each_row_from_the_top_left(technician):
    ports = [technician.control(f"patch-1-port{n}").frame[0] for n in range(1, 33)]
    assert ports == sorted(ports, key=lambda at: (-at[1], at[0]))
    assert (len({x for x, _, _ in ports}), len({y for _, y, _ in ports})) == (8, 4)


def test_each_screen_watches_equipment_that_exists(technician):
    watched = {id: technician.named(id).unit.monitored for id in guide.SCREENS}
    assert all(technician.named(id).names["screen"].kind == "screen" for id in watched)
    assert {"ups-1", "epo-button"} <= {*watched["screen-power"]} & {*watched["screen-alarms"]}
    assert {*guide.CRAHS} <= {*watched["screen-env"]}


@pytest.mark.parametrize("type", guide.OPTIONAL)
def test_a_hotspot_that_is_disabled_by_default_works_once_enabled(type):
    keys = guide.OPTIONAL[type]
    full = {"type": type, "id": "full", "enabledHotspots": keys}
    technician = Technician(showroom(full, type).pack)
    assert {*technician.named("full").names} - {*technician.named(type).names} == {*keys}
    for key in (key for key in keys if technician.control("full", key).is_control):
        before, stood = technician.read("full", key), technician.looks("full", key)
        technician.work("full", key)
        assert technician.read("full", key) != before, key
        assert technician.looks("full", key) != stood, key


@pytest.fixture(scope="module")
def preconditioned():
    loaded = datacenter(preConditions=[preset(*each) for each in guide.PRE_CONDITIONS])
    assert not loaded.warnings
    return Technician(loaded.pack)


@pytest.mark.parametrize(("id", "property", "value"), guide.PRE_CONDITIONS)
def test_a_pre_condition_of_the_guide_holds_at_the_start(preconditioned, id, property, value):
    assert preconditioned.read(id, property) == as_text(value)


def test_what_follows_a_pre_condition_agrees_with_it(preconditioned):
    assert preconditioned.read("fuel-pipe-1", "valveOpen") == "false"
    assert preconditioned.read("fuel-pipe-2", "valveOpen") == "true"
    assert preconditioned.read("ups-1", "battery-display") == "15%"


@pytest.fixture(scope="module")
def powered():
    both = [(preset(id, power, True), preset(id, key, n)) for id, power, key, n in guide.POWERED]
    loaded = datacenter(preConditions=[each for pair in both for each in pair])
    assert not loaded.warnings
    return Technician(loaded.pack)


@pytest.mark.parametrize(("id", "power", "key", "number"), guide.POWERED)
def test_a_powered_gauge_reads_until_its_switch_goes_off(powered, id, power, key, number):
    gauge = shown_by(powered, id, key, "gauge")
    assert powered.progress.values.reading(id, gauge) == number
    powered.work(id, power)
    assert powered.progress.values.reading(id, gauge) == 0


def test_a_gauge_that_is_set_without_its_switch_is_warned_of():
    loaded = datacenter(preConditions=[preset(id, key, n) for id, _, key, n in guide.POWERED])
    assert len(loaded.warnings) == len(guide.POWERED)
    for warning, (_, power, _, _) in zip(loaded.warnings, guide.POWERED, strict=True):
        assert f'"{power}"' in str(warning)


def test_a_sight_glass_reads_with_the_generator_off(powered):
    assert powered.read("gen-2", "on") == "false"
    for id, level in (("gen-2", 85), ("fuel-tank-2", 90)):
        glass = shown_by(powered, id, "fuelLevel", "sight_glass")
        assert powered.progress.values.reading(id, glass) == level


DESK, SCANNER = "dcim-workstation", "thermal-scanner"
REACTIONS = [
    ((DESK, "acknowledge-alarm", "true"), (DESK, "main-screen", "ALARM ACKNOWLEDGED")),
    ((DESK, "clear-alarm", "true"), (DESK, "main-screen", "")),
    ((SCANNER, "power-button", "true"), (SCANNER, "power-led", "true")),
]


@pytest.fixture(scope="module")
def wired():
    loaded = datacenter(stateReactions=[reaction(*each) for each in REACTIONS])
    assert not loaded.warnings
    return Technician(loaded.pack)


@pytest.mark.parametrize(("when", "then"), REACTIONS)
def test_a_reaction_of_the_guide_follows_its_button(wired, when, then):
    assert wired.read(*then[:2]) != then[2]
    wired.work(*when[:2])
    assert wired.read(*then[:2]) == then[2]


def test_the_fire_panel_answers_an_alarm_with_its_cover_shut():
    response = {"kind": "hotspot", "targetId": "fire-panel", "hotspotKey": "acknowledge"}
    audio = {"soundKey": "fire-alarm-t3", "response": response | {"expectedState": "true"}}
    technician = Technician(datacenter(step("answer", "audio_response", audio=audio)).pack)
    technician.work("fire-panel", "acknowledge")
    assert [each.fields["step"] for each in technician.events("stepPassed")] == ["answer"]


@pytest.mark.parametrize(
    ("type", "lowest", "highest"),
    [("forklift", 1.0, 2.0), ("reach_truck", 1.0, 2.0), ("pallet_jack", 0.02, 0.12)],
)
def test_a_trucks_forks_rise_and_fall_smoothly(type, lowest, highest):
    technician = Technician(showroom(type).pack)
    forks = technician.view(f"{type}.part1", Pose)
    rest = forks.frame[0][1]
    technician.work(type)
    heights = []
    for _ in range(40):
        heights.append(forks.frame[0][1] - rest)
        technician.wait(0.1)
    assert heights == sorted(heights)
    assert len(set(heights)) > 5
    assert lowest < heights[-1] < highest
    technician.work(type)
    technician.wait(4.0)
    assert forks.frame[0][1] == pytest.approx(rest)


def test_the_fire_panels_own_id_is_its_release_button_alone():
    technician = Technician(datacenter(step("release", "button_press", targetId="fire-panel")).pack)
    technician.work("fire-panel", "acknowledge")
    assert not technician.events("stepPassed")
    technician.work("fire-panel-cover", "open")
    technician.work("fire-panel", "activated")
    assert [each.fields["step"] for each in technician.events("stepPassed")] == ["release"]
