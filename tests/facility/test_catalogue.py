"""The built-in types of equipment, and the look of a control whose author gives it none."""

import pytest

from assets import catalogue as page
from drillbay.components.pose import Pose
from drillbay.formats.equipment.catalogue import Catalogue, builtin_types, parse_type
from drillbay.formats.equipment.pieces import seat_of
from drillbay.formats.equipment.types import CONTROLS
from drillbay.kernels.rotation import UPRIGHT, compose, rotate
from drillbay.kernels.vector import Y, along, distance
from tests.support.equipment import Technician, showroom
from tests.support.facilities import control, preset


def test_the_page_of_the_catalogue_is_current():
    assert page.PAGE.read_text(encoding="utf-8") == page.page(), "run: python -m assets.catalogue"


@pytest.mark.parametrize("name", builtin_types())
def test_a_built_in_type_reads_with_no_warning(name):
    kind, problems = parse_type(builtin_types()[name].read_text(encoding="utf-8"), name)
    assert kind.id == name
    assert not problems
    assert not showroom(name).warnings


@pytest.mark.parametrize("name", builtin_types())
def test_a_built_in_type_and_its_controls_are_named_in_both_languages(name):
    kind = Catalogue().get(name)
    labels = [kind.label, *(each.label for each in kind.hotspots if each.is_control)]
    assert all(each.en and each.ar and each.en != each.ar for each in labels)


@pytest.mark.parametrize("type", ["pdu", "main_switchboard", "diesel_generator", "fuel_pipe"])
def test_every_isolator_takes_a_padlock_and_then_cannot_move(type):
    hotspots = Catalogue().get(type).hotspots
    isolators = [each for each in hotspots if each.kind in ("switch", "dial")]
    ids = [f"{type}-{each.part}" if each.part else type for each in isolators]
    technician = Technician(
        showroom(type, preConditions=[preset(id, "locked", True) for id in ids]).pack
    )
    for id, isolator in zip(ids, isolators, strict=True):
        hasp = technician.control(id, "locked")
        assert (hasp.tool.category, hasp.tool.effect) == ("lockout", "attach")
        assert distance(hasp.frame[0], isolator.frame[0]) < 0.2
        technician.work(id)
    assert len(technician.events("blocked")) == len(ids) > 0
    assert not technician.events("hotspotChanged")


@pytest.mark.parametrize(
    ("type", "id", "guard"),
    [
        ("server_rack", "server_rack-drive2", "door"),
        ("epo_button", "epo_button", "cover"),
        ("fire_panel", "fire_panel", "cover"),
    ],
)
def test_a_click_through_a_shut_cover_opens_the_cover(type, id, guard):
    height = 0.0 if type == "server_rack" else 1.4
    technician = Technician(showroom({"type": type, "position": [0, height, 0]}).pack)
    technician.work(id)
    assert (technician.read(f"{type}-{guard}"), technician.read(id)) == ("true", "false")


def test_the_extinguishers_lever_waits_for_its_pin():
    technician = Technician(showroom("fire_extinguisher").pack)
    technician.work("fire_extinguisher")
    assert technician.read("fire_extinguisher", "discharged") == "false"
    assert [each.fields["because"] for each in technician.events("blocked")] == ["pin"]


def test_a_drive_takes_its_lamp_out_with_it():
    technician = Technician(
        showroom("server_rack", preConditions=[preset("server_rack-door", "open", True)]).pack
    )
    lamp = technician.control("server_rack-drive3", "status")
    seat, frame = seat_of(technician.named("server_rack").unit, lamp)
    technician.work("server_rack-drive3")
    technician.wait(0.3)
    place = compose(technician.view(seat, Pose).frame, frame)[0]
    assert place[2] - lamp.frame[0][2] > 0.1


def test_the_pdus_lamp_goes_out_with_its_main_breaker():
    technician = Technician(showroom("pdu").pack)
    assert technician.read("pdu", "power-led") == "true"
    technician.work("pdu-main")
    assert technician.read("pdu", "power-led") == "false"


@pytest.mark.parametrize(
    ("type", "grip"),
    [
        ("crash_cart", (0.0, 0.87, 0.23)),
        ("fire_extinguisher", (0.0, 0.5, 0.0)),
        ("carton", (0.0, 0.29, 0.0)),
        ("pallet", (0.0, 0.14, 0.0)),
    ],
)
def test_one_hand_moves_it_and_it_stands_when_let_go(type, grip):
    technician = Technician(showroom(type).pack)
    hand, body = technician.input.right, technician.view(type, Pose)
    technician.stand(0.0, 0.7)
    hand.place((grip, UPRIGHT))
    technician.wait(0.05)
    hand.squeeze = 1.0
    technician.wait(0.1)
    for share in range(100):
        hand.place((along(grip, (0.0, 0.15, 0.3), share / 100), UPRIGHT))
        technician.wait()
    technician.wait(0.5)
    assert body.frame[0][2] > 0.2
    hand.squeeze = 0.0
    technician.wait(1.5)
    assert body.frame[0][1] == pytest.approx(0.0, abs=0.01)
    assert rotate(body.frame[1], Y)[1] > 0.99


def bare(*hotspots):
    body = {"size": [1.0, 1.8, 0.4], "position": [0, 0.9, 0]}
    kind = {"id": "bare", "parts": [body], "hotspots": list(hotspots)}
    return Technician(showroom("bare", types=[kind]).pack)


@pytest.mark.parametrize("kind", CONTROLS)
def test_a_control_with_no_parts_moves_there_and_back(kind):
    technician = bare(control("it", kind, 0.0, 1.3))
    stood = technician.looks("bare")
    technician.work("bare")
    technician.wait(0.4)
    assert technician.read("bare") == "true"
    assert technician.looks("bare") != stood
    technician.work("bare")
    technician.wait(0.4)
    assert technician.looks("bare") == stood


def test_a_dial_with_no_parts_points_differently_at_each_state():
    technician = bare(control("mode", "dial", 0.0, 1.3, states=["off", "hand", "auto"]))
    pointing = []
    for _ in range(3):
        [((_, turn), _)] = technician.looks("bare")
        pointing.append(rotate(turn, Y)[0])
        technician.work("bare")
    assert pointing[0] < -0.5
    assert pointing[1] == pytest.approx(0.0)
    assert pointing[2] > 0.5


@pytest.mark.parametrize("type", ["main_switchboard", "blanking_panel_rack", "dcim_workstation"])
def test_each_control_of_a_type_beyond_the_guides_tables_works(type):
    height = 1.3 if Catalogue().get(type).mount == "wall" else 0.0
    technician = Technician(showroom({"type": type, "position": [0, height, 0]}).pack)
    keys = [each.key for each in Catalogue().get(type).hotspots if each.is_control]
    for key in keys:
        technician.work(type, key)
    assert [each.fields["key"] for each in technician.events("worked")] == keys


@pytest.mark.parametrize(("load", "running", "needle"), [("IDLE", False, 0), ("75%", True, 1125)])
def test_the_generators_load_may_be_text(load, running, needle):
    id = "diesel_generator"
    loaded = showroom(id, preConditions=[preset(id, "load", load), preset(id, "on", running)])
    assert not loaded.warnings
    technician = Technician(loaded.pack)
    assert technician.progress.values.reading(id, technician.control(id, "load")) == needle
