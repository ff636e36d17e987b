import numpy as np
import pytest
from scipy.interpolate import CubicHermiteSpline
from scipy.spatial.transform import Rotation

import drillbay as db
from tests.support.gltf import SQUARE, SQUARE_UVS, Gltf, drawn

pytestmark = pytest.mark.usefixtures("gl")
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
UNLIT = {"extensions": {"KHR_materials_unlit": {}}}
MATT = {"metallicFactor": 0}
UP = np.array([0.0, 1.0, 0.0])


@pytest.fixture
def shown(tmp_path):
    """The model a metre above the bench, at a tenth of its size."""

    def show(model, *objects, asset=None, **keys):
        path = str(model.write(tmp_path / "m.glb"))
        listed = {"id": "m", "src": path, "scale": 0.1, "position": [0, 1, 0], **(asset or {})}
        return db.Simulation(db.load_pack({"assets": [listed], "objects": list(objects), **keys}))

    return show


def quarters(sim, side=1):
    """The colours in the middle of the square's quarters, row by row from the top left."""
    picture = sim.render((64, 64), eye=(0, 1, side * 0.1 / np.tan(np.radians(35))), target=UP)
    return picture[16::32, 16::32].reshape(4, 3).astype(int)


def square(model, attributes=None, node=None, **material):
    attributes = {"TEXCOORD_0": SQUARE_UVS, **(attributes or {})}
    mesh = model.mesh(attributes=attributes, material=model.add("materials", **material))
    model.node(mesh=mesh, **(node or {}))
    return model


@pytest.mark.parametrize(
    ("transform", "wrap", "expected"),
    [
        ({}, 10497, [RED, GREEN, BLUE, (128, 128, 128)]),
        ({"offset": [0.5, 0]}, 10497, [GREEN, RED, (128, 128, 128), BLUE]),
        ({"offset": [1, 0]}, 33648, [GREEN, RED, (128, 128, 128), BLUE]),
        ({"offset": [1, 0]}, 33071, [GREEN, GREEN, (128, 128, 128), (128, 128, 128)]),
        ({"rotation": np.pi / 2}, 10497, [BLUE, RED, (128, 128, 128), GREEN]),
    ],
)
def test_a_texture_lies_as_its_coordinates_say(model, shown, transform, wrap, expected):
    texture = model.texture([[RED, GREEN], [BLUE, (128, 128, 128)]], wrapS=wrap)
    use = {"index": texture, "extensions": {"KHR_texture_transform": transform}}
    sim = shown(square(model, pbrMetallicRoughness={"baseColorTexture": use}, **UNLIT))
    assert quarters(sim) == pytest.approx(np.array(expected), abs=2)


def test_vertex_colours_blend_as_light(model, shown):
    sim = shown(square(model, {"COLOR_0": [(0, 0, 0), (1, 0, 0), (1, 0, 0), (0, 0, 0)]}, **UNLIT))
    linear = np.array([16.5, 48.5]) / 64
    assert quarters(sim)[:2, 0] == pytest.approx(255 * (1.055 * linear ** (1 / 2.4) - 0.055), abs=2)


@pytest.mark.parametrize(
    ("mode", "expected"),
    [("OPAQUE", [RED, RED]), ("MASK", [BLUE, RED]), ("BLEND", [(137, 0, 225), (225, 0, 137)])],
)
def test_the_alpha_modes(model, shown, mode, expected):
    pbr = {"baseColorTexture": {"index": model.texture([[(*RED, 64), (*RED, 191)]])}}
    square(model, pbrMetallicRoughness=pbr, alphaMode=mode, **UNLIT)
    behind = {"translation": [0, 0, -0.01]}
    square(model, None, behind, pbrMetallicRoughness={"baseColorFactor": [0, 0, 1, 1]}, **UNLIT)
    assert quarters(shown(model))[:2] == pytest.approx(np.array(expected), abs=3)


def test_panes_are_drawn_from_back_to_front_from_either_side(model, shown):
    for z, color, id in ((0.02, [1, 0, 0, 0.9], "a"), (-0.02, [0, 0, 1, 0.9], "b")):
        node = {"translation": [0, 0, z], "extras": {"objectId": id}}
        glass = {"alphaMode": "BLEND", "doubleSided": True, **UNLIT}
        square(model, None, node, pbrMetallicRoughness={"baseColorFactor": color}, **glass)
    sim = shown(model)
    assert [np.argmax(quarters(sim, side)[0]) for side in (1, -1)] == [0, 2]


@pytest.mark.parametrize(("both", "scale"), [(False, 1), (True, 1), (False, -1)])
def test_only_a_two_sided_sheet_shows_from_behind(model, shown, both, scale):
    pbr, node = {"baseColorFactor": [0, 1, 0, 1]}, {"scale": [scale, 1, 1]}
    sim = shown(square(model, None, node, pbrMetallicRoughness=pbr, doubleSided=both, **UNLIT))
    assert [tuple(quarters(sim, side)[0]) == GREEN for side in (1, -1)] == [True, both]


@pytest.mark.parametrize("setting", ["workshop", "moon"])
@pytest.mark.parametrize("normal", [(0.6, 0.0, 0.8), (0.0, -0.6, 0.8)])
def test_a_normal_map_shades_as_those_normals_would(shown, setting, normal):
    mapped, bent, flat = Gltf(), Gltf(), Gltf()
    texture = mapped.texture([[np.rint(127.5 * (np.array(normal) + 1))]])
    square(mapped, pbrMetallicRoughness=MATT, normalTexture={"index": texture})
    square(bent, {"NORMAL": [normal] * 4}, pbrMetallicRoughness=MATT)
    square(flat, pbrMetallicRoughness=MATT)
    a, b, c = (quarters(shown(each, setting=setting)).mean() for each in (mapped, bent, flat))
    assert abs(a - b) < 0.5 * abs(b - c)


def test_maps_of_metal_roughness_and_emission_act_as_factors_do(shown):
    mapped, plain = Gltf(), Gltf()
    finish, glow = ({"index": mapped.texture([[rgb]])} for rgb in ((0, 102, 51), (188, 0, 0)))
    emissive = {"emissiveTexture": glow, "emissiveFactor": [1, 1, 1]}
    square(mapped, pbrMetallicRoughness={"metallicRoughnessTexture": finish}, **emissive)
    factors = {"roughnessFactor": 0.4, "metallicFactor": 0.2}
    square(plain, pbrMetallicRoughness=factors, emissiveFactor=[0.503, 0, 0])
    assert quarters(shown(mapped)) == pytest.approx(quarters(shown(plain)), abs=2)


def test_a_cut_out_s_holes_cast_no_shadow(shown):
    def bench_under(alpha):
        model = Gltf()
        level = {"rotation": [0.5**0.5, 0, 0, 0.5**0.5], "scale": [3, 3, 3]}
        pbr = {"baseColorFactor": [1, 1, 1, alpha]}
        square(model, None, level, pbrMetallicRoughness=pbr, alphaMode="MASK")
        sim = shown(model, {"id": "m", "asset": "m", "grabbable": True, "position": [0, 0.2, 0]})
        return sim.render((16, 16), eye=(0, 0.1, 0.02), target=(0, 0, 0)).mean()

    assert bench_under(1.0) < 0.85 * bench_under(0.0)


def at(sim, seconds):
    """The vertices then, in the model's own frame."""
    sim.step(ticks=round(240 * seconds) - sim.world.ticks)
    positions, normals = drawn(sim, "m")
    return (positions - UP) * 10.0, normals


def test_the_three_interpolations_and_the_loop(shown):
    times, values = [0.25, 0.5, 1.0], np.array([(0, 0, 0), (1, 2, 0), (3, 0, 1)], float)
    slopes = np.array([(1, 0, 0), (0, -4, 2), (2, 2, 2)], float)
    curves = {
        "STEP": (values, lambda t: values[np.searchsorted(times, t, "right") - 1]),
        "LINEAR": (values, lambda t: [np.interp(t, times, axis) for axis in values.T]),
        "CUBICSPLINE": (
            np.stack([slopes, values, slopes], 1).reshape(-1, 3),
            CubicHermiteSpline(times, values, slopes),
        ),
    }
    for name, (stored, curve) in curves.items():
        model = Gltf()
        model.clip(
            model.node(mesh=model.mesh(SQUARE[:3], None)), "translation", times, stored, name
        )
        sim = shown(model, asset={"play": 2})
        for t in (0.1, 0.3, 0.8, 1.4):
            expected = SQUARE[:3] + curve(max(t % 1, 0.25))
            assert at(sim, t / 2)[0] == pytest.approx(expected, abs=1e-4), (name, t)


def test_a_parent_s_turn_takes_the_short_way_and_turns_the_normals(model, shown):
    child = model.node(False, mesh=model.mesh(SQUARE[:3], None), translation=[2, 0, 0])
    end = -Rotation.from_rotvec([0, 2.0, 0]).as_quat()
    model.clip(model.node(children=[child]), "rotation", [0, 1], [(0, 0, 0, 1), end])
    positions, normals = at(shown(model, asset={"play": True}), 0.25)
    turn = Rotation.from_rotvec([0, 0.5, 0])
    assert positions == pytest.approx(turn.apply(SQUARE[:3] + np.array([2, 0, 0])), abs=1e-4)
    assert normals[0] == pytest.approx(turn.apply([0, 0, 1]), abs=1e-4)


def test_a_skin_blends_its_joints_after_the_morph_and_ignores_its_own_node(model, shown):
    shares = np.array([0.0, 0.25, 1.0])
    attributes = {"JOINTS_0": model.accessor([(0, 1, 0, 0)] * 3, "u1")}
    attributes["WEIGHTS_0"] = np.c_[1 - shares, shares, np.zeros((3, 2))]
    targets = [{"POSITION": model.accessor([each] * 3)} for each in ((0, 0, 1), (1, 0, 0))]
    still, bent = model.node(), model.node(translation=[0, 1, 0])
    binds = np.array([np.eye(4), np.eye(4)])
    binds[1, 3, 1] = -1
    skin = model.add("skins", joints=[still, bent], inverseBindMatrices=model.accessor(binds))
    mesh = model.mesh(SQUARE[:3], None, attributes, targets=targets)
    node = model.node(mesh=mesh, skin=skin, translation=[9, 9, 9])
    model.clip(bent, "scale", [0, 1], [(1, 1, 1), (3, 3, 3)])
    model.clip(node, "weights", [0, 1], [0, 0, 1, 4])
    morphed = SQUARE[:3] + np.array([2, 0, 0.5])
    expected = morphed + shares[:, None] * (morphed - UP)
    assert at(shown(model, asset={"play": True}), 0.5)[0] == pytest.approx(expected, abs=1e-4)


def test_a_clip_waits_for_its_step_and_can_stay_at_its_end(model, shown):
    node = model.node(mesh=model.mesh(SQUARE[:3], None))
    model.clip(node, "translation", [0, 1], [(0, 0, 0), (0, 0, 1)])
    animation = {"type": "clip", "clip": "move", "trigger": "step", "loop": False}
    start = [{"action": "animate", "target": "m"}]
    steps = [{"goal": {"type": "wait", "seconds": 1}, "onComplete": start}]
    sim = shown(model, {"id": "m", "asset": "m", "animation": animation}, steps=steps)
    depths = [at(sim, t)[0][0, 2] for t in (0.9, 1.5, 2.6)]
    assert depths == pytest.approx([0.0, 0.5, 1.0], abs=1e-4)


def test_a_model_s_maps_leave_the_rest_of_the_picture_alone(shown):
    def picture(mapped):
        model = Gltf()
        use = {"index": model.texture([[(0, 0, 0)]])}
        maps = {f"{kind}Texture": use for kind in ("normal", "occlusion", "emissive")}
        pbr = {"baseColorTexture": use, "metallicRoughnessTexture": use}
        square(model, **(maps | {"pbrMetallicRoughness": pbr}) if mapped else {})
        panel = {"id": "p", "position": [0.3, 1, 0], "buttons": [{"id": "go", "label": "Start"}]}
        sim = shown(model, panels=[panel])
        return [sim.render((160, 80), eye=(0.15, 1, 0.3), target=(0.15, 1, 0)) for _ in range(2)][1]

    assert np.array_equal(picture(True)[:, 80:], picture(False)[:, 80:])
