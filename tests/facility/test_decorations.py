"""Signs, connectors, furniture and the rest of what a layout only shows."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from drillbay.api.pictures import Studio
from drillbay.formats.facility.decor.connectors import STYLES
from drillbay.formats.facility.decor.looks import builtin_decorations
from drillbay.formats.facility.decor.signs import read_signs
from drillbay.formats.facility.structure.finishes import FINISHES
from drillbay.formats.loading import load_source
from drillbay.formats.model_files import shipped
from drillbay.formats.problems import FileProblems
from drillbay.kernels.rotation import rotate
from drillbay.sim.footing import Footing
from drillbay.sim.simulation import Simulation
from tests.support.gl import gl  # noqa: F401
from tests.support.layouts import (
    HALL,
    box_of,
    door,
    load_layout,
    object_of,
    placed,
    scene_of,
    space,
)

SIGNS = read_signs((shipped("assets") / "decorations/signs.json").read_text("utf-8"))
IT = "@decoration.it"


def sign(x, y, z, kind="emergency_exit", **fields):
    return placed("sign", x, y, z, signType=kind, **fields)


def connector(style, *points):
    return {"id": "it", "type": "connector", "style": style, "points": points}


@pytest.mark.parametrize(
    ("written", "position", "facing"),
    [
        (sign(3.9, 2.2, 0, space="hall"), (3.9, 2.2, 0), (-1, 0, 0)),
        (sign(4, 1.5, 2, space="plant"), (4.1, 1.5, 2), (1, 0, 0)),
        (sign(0, 1.5, -2.6), (0, 1.5, -2.9), (0, 0, 1)),
        (sign(0, 1.5, 3), (0, 1.5, 2.9), (0, 0, -1)),
        (sign(0, 1.5, 2.8, rotation=[0, 0, 0]), (0, 1.5, 2.8), (0, 0, 1)),
    ],
)
def test_a_sign_with_no_rotation_hangs_on_the_nearest_wall_of_its_space(written, position, facing):
    spaces, doors = (HALL, space("plant", 4, -3, 8, 3)), [door("hall", "plant", 4, 0)]
    hung = object_of(scene_of(*spaces, doors=doors, decorations=[written]), IT)
    assert hung.position == pytest.approx(position)
    assert rotate(hung.orientation, (0, 0, 1)) == pytest.approx(facing, abs=1e-9)


def test_a_sign_far_from_any_wall_stands_on_a_post():
    assert box_of(scene_of(decorations=[sign(0, 1.8, 0)]), IT)[0][1] == pytest.approx(0)


@pytest.mark.parametrize("y", [2.8, 2.0])
def test_a_detector_reaches_the_ceiling(y):
    low, high = box_of(scene_of(decorations=[placed("smoke_detector", 0, y, 0)]), IT)
    assert high[1] == pytest.approx(3.0)
    assert low[1] == pytest.approx(3.0 if y > 2.5 else y, abs=0.07)


@pytest.mark.usefixtures("gl")
def test_each_category_of_sign_is_drawn_in_its_colour():
    kinds = ["first_aid", "fire_extinguisher", "wear_gloves", "high_voltage", "no_smoking"]
    signs = [sign(0.4 * n - 0.8, 1.5, -2.9, kind, id=kind) for n, kind in enumerate(kinds)]
    studio = Studio(Simulation(load_layout(decorations=signs).pack))
    seen = []
    for each in signs:
        x, y, z = each["position"]
        image = studio.picture((64, 64), (x, y, z + 0.25), (x, y, z)).reshape(-1, 3).astype(int)
        vivid = image[np.ptp(image, axis=1) > 60].mean(axis=0)
        seen.append("".join(c for c, v in zip("rgb", vivid, strict=True) if v > 0.75 * vivid.max()))
    assert seen == ["g", "r", "b", "rg", "r"]


def test_signs_and_labels_carry_their_words_in_both_languages():
    words = {"en": "Diesel", "ar": "ديزل"}
    for written in (sign(0, 1.5, 3, "flammable"), placed("label", 0, 1.5, 3, height=0.2)):
        [marking] = object_of(scene_of(decorations=[written | {"label": words}]), IT).markings
        assert (marking.text.en, marking.text.ar) == ("Diesel", "ديزل")


def test_an_unknown_sign_or_type_is_warned_of_once_and_still_shown():
    twice = [sign(0, 1.5, 3, "hi_voltage", id=id) for id in ("it", "again")]
    loaded = load_layout(decorations=[*twice, placed("tabel", 0, 0, 0, "t")])
    first, second = map(str, loaded.warnings)
    assert 'no sign "hi_voltage". Did you mean "high_voltage"?' in first
    assert 'no decoration type "tabel". Did you mean "table"?' in second
    assert object_of(loaded.pack.scene, IT).markings[0].text.en == "hi voltage"
    assert object_of(loaded.pack.scene, "@decoration.t").shapes


@pytest.mark.parametrize("style", [*STYLES, "fibre"])
def test_a_connector_lies_on_the_floor_and_stops_nobody(style):
    points = [-2, 0, 0], [-2, 0, 0], [2, 0, 0], [2, 0, 2]
    scene = scene_of(decorations=[connector(style, *points)])
    low, high = box_of(scene, "@connector.it.1")
    assert low[1] == pytest.approx(0, abs=0.011)
    assert low[0] <= -2 + 1e-6 and high[2] >= 2 - 1e-6  # noqa: PT018
    assert scene.floorplan.obstacles == ()


def test_a_long_connector_is_drawn_in_stretches_that_join_up():
    scene = scene_of(decorations=[connector("pipe", *([n / 10 - 2, 1, n % 2] for n in range(40)))])
    tubes = [each for each in scene.objects if each.id.startswith("@connector.it.")]
    ends = [np.add(each.position, each.shapes[0].points[-1]) for each in tubes]
    assert len(tubes) > 1
    assert np.allclose(ends, [*(each.position for each in tubes[1:]), (1.9, 1, 1)])


def test_an_overhead_tray_hangs_from_the_ceiling():
    scene = scene_of(decorations=[connector("tray", [-2, 2.4, 0], [2, 2.4, 0])])
    assert box_of(scene, "@connector.it.1")[1][1] == pytest.approx(3.0)


def test_furniture_stops_a_trainee_and_paint_does_not():
    things = [placed("table", -2, 0, 0, "t"), placed("floor_marking", 2, 0, 0, size=[2, 1])]
    scene = scene_of(decorations=things)
    assert not Footing(scene.floorplan).is_passable((-2, 2), (-2, -2))
    assert Footing(scene.floorplan).is_passable((2, 2), (2, -2))
    low, high = box_of(scene, IT)
    assert (*low[::2], *high[::2]) == pytest.approx((1, -0.5, 3, 0.5))


def test_a_type_of_equipment_can_be_a_decoration_with_no_state():
    pack = load_layout(decorations=[placed("pdu", 0, 0, -2)]).pack
    assert pack.installation.units == ()
    assert not Footing(pack.scene.floorplan).is_clear((0, -2))
    assert [each.id for each in pack.scene.objects] == ["@space.hall", IT]


def test_an_attempt_keeps_the_furniture_that_it_was_played_with():
    source = load_layout(decorations=[placed("table", 0, 0, 0)]).pack.source
    assert [name for name, _ in source.files] == ["@decoration/table"]
    older = (("@decoration/table", b'{"parts": [{"size": [3, 2, 1]}]}'),)
    assert box_of(load_source(replace(source, files=older)).pack.scene, IT)[1] == (1.5, 1, 0.5)


@pytest.mark.parametrize(
    ("written", "said"),
    [
        (
            placed("floor_marking", 0, 0, 0, size=[0, 1]),
            "decorations[0].size[0]: 0 is out of range",
        ),
        (placed("label", 0, 1, 0, height="big"), "decorations[0].height: expected a number"),
        (connector("pipe", [0, 0, 0]), "a connector needs two or more points"),
    ],
)
def test_a_bad_decoration_is_refused_with_its_place(written, said):
    with pytest.raises(FileProblems) as caught:
        load_layout(decorations=[written])
    assert said in str(caught.value)


def test_everything_built_in_loads_and_is_in_the_manual():
    things = [placed(name, 0, 1, 2.8, name) for name in builtin_decorations()]
    things += [sign(0, 1, 2.8, name, id=name) for name in SIGNS]
    assert len(scene_of(decorations=things).objects) == 1 + len(things)
    manual = (Path(__file__).parents[2] / "docs/layouts.md").read_text("utf-8")
    named = set(re.findall(r"`(\w+)`", manual))
    assert {*builtin_decorations(), *SIGNS, *STYLES, *FINISHES} - named == set()
