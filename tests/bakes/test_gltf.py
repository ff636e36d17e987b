"""The export, read by trimesh for its geometry and by hand for its animation."""

import base64
import json
import struct

import numpy as np
import pytest
import trimesh

from drillbay.records.bake.file import read_bake
from tests.support.bakes import FROZEN
from tests.support.command_line import drillbay


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    path = tmp_path_factory.mktemp("gltf") / "lunar.glb"
    assert drillbay("export", FROZEN, "--format", "gltf", "-o", path).code == 0
    data = path.read_bytes()
    magic, version, length, text_length = struct.unpack_from("<4sIII", data)
    assert (magic, version, length, text_length % 4) == (b"glTF", 2, len(data), 0)
    document, buffer = json.loads(data[20 : 20 + text_length]), data[28 + text_length :]

    def floats(index):
        accessor = document["accessors"][index]
        view = document["bufferViews"][accessor["bufferView"]]
        values = np.frombuffer(buffer, "<f4", view["byteLength"] // 4, view["byteOffset"])
        return values.reshape(accessor["count"], -1)

    (animation,) = document["animations"]
    tracks = {}
    for channel in animation["channels"]:
        target, sampler = channel["target"], animation["samplers"][channel["sampler"]]
        key = document["nodes"][target["node"]]["name"], target["path"]
        tracks[key] = floats(sampler["input"])[:, 0], floats(sampler["output"])
    return path, document, buffer, floats, tracks


def test_another_reader_finds_the_named_models_at_their_size(exported):
    scene = trimesh.load_scene(exported[0])
    transform, geometry = scene.graph["vial"]
    vial = scene.geometry[geometry]
    assert vial.extents == pytest.approx((0.03, 0.08, 0.03), abs=3e-4)
    assert vial.volume > 0.0  # Its faces look outward.
    assert transform[:3, 3] == pytest.approx((0.49, 0.06, -1.05))
    assert {"rover", "lid", "@ground", "@soil-patch"} <= set(scene.graph.nodes)


def test_it_has_a_camera_and_a_sun_that_shines_down(exported):
    document = exported[1]
    nodes = {node["name"]: node for node in document["nodes"]}
    assert document["cameras"][nodes["@camera"]["camera"]]["type"] == "perspective"
    (light,) = document["extensions"]["KHR_lights_punctual"]["lights"]
    x, y, z, w = nodes["@sun"]["rotation"]
    shine = trimesh.transformations.quaternion_matrix((w, x, y, z))[:3, :3] @ (0, 0, -1)
    assert (light["type"], shine[1] < 0.0) == ("directional", True)


def test_turned_as_blender_turns_it_the_animation_is_the_bake_at_true_time(exported):
    bake, tracks = read_bake(FROZEN), exported[4]
    for name in bake.bodies:
        (times, places), (_, turns) = tracks[name, "translation"], tracks[name, "rotation"]
        assert (np.diff(times) > 0).all()
        assert (times[0], times[-1]) == pytest.approx((0.0, bake.duration))
        assert ((turns[1:] * turns[:-1]).sum(axis=1) > 0.99).all()
        wanted = bake.sample(12.45)["bodies"][name]
        x, y, z, qx, qy, qz, qw = (np.interp(12.45, times, each) for each in (*places.T, *turns.T))
        assert (x, -z, y) == pytest.approx(wanted["position_m"], abs=1e-5)
        assert abs(np.dot((qx, -qz, qy, qw), wanted["orientation"])) == pytest.approx(1.0)


def test_the_trench_grows_to_its_depth(exported):
    _, document, _, floats, tracks = exported
    bake, (times, weights) = read_bake(FROZEN), tracks["@soil-patch", "weights"]
    mesh = next(mesh for mesh in document["meshes"] if mesh["name"] == "@soil-patch")
    drops = np.array([floats(t["POSITION"])[:, 1] for t in mesh["primitives"][0]["targets"]])
    deepest = -(weights.reshape(len(times), -1) @ drops).min(axis=1)
    assert (deepest[0], deepest[-1]) == pytest.approx((0.0, bake.depths(0, bake.duration).max()))


def test_a_gltf_name_gives_text_with_the_same_buffer(exported, tmp_path):
    drillbay("export", FROZEN, "--format", "gltf", "-o", tmp_path / "a.GLTF")
    (buffer,) = json.loads((tmp_path / "a.GLTF").read_text())["buffers"]
    assert base64.b64decode(buffer["uri"].partition(",")[2]) == exported[2]
