import base64
import json
import random
import sys

import DracoPy
import numpy as np
import pytest
import trimesh
from scipy.spatial.transform import Rotation

from drillbay.formats.gltf.reading import read_model
from drillbay.formats.problems import FileProblems
from tests.support.command_line import drillbay
from tests.support.gltf import SQUARE, SQUARE_UVS, Gltf

CORNERS = SQUARE[[[0, 1, 2], [0, 2, 3]]]


def facing(triangles):
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


def test_a_child_is_placed_by_its_own_parts_and_then_its_parent_s_matrix(model):
    turn, outer = Rotation.from_rotvec([0.3, -1.0, 0.5]), np.eye(4)
    outer[:3] = np.c_[2 * Rotation.from_rotvec([1, 0, 0]).as_matrix(), [5, 6, 7]]
    placing = {"translation": [1, 2, 3], "rotation": turn.as_quat().tolist(), "scale": [1, 2, 3]}
    child = model.node(False, mesh=model.mesh(), **placing)
    model.node(children=[child], matrix=outer.T.ravel().tolist())
    inner = turn.apply(CORNERS.reshape(-1, 3) * [1, 2, 3]) + np.array([1, 2, 3])
    assert model.triangles().reshape(-1, 3) == pytest.approx(inner @ outer[:3, :3].T + outer[:3, 3])


def test_a_mirrored_node_still_faces_outward(model):
    model.node(mesh=model.mesh(), scale=[-1, 1, 1])
    assert (facing(model.triangles())[:, 2] > 0).all()


@pytest.mark.parametrize(("mode", "order"), [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])])
def test_strips_and_fans_keep_their_winding(model, mode, order):
    model.node(mesh=model.mesh(SQUARE[order], None, mode=mode))
    assert facing(model.triangles()).tolist() == [[0, 0, 4], [0, 0, 4]]


@pytest.mark.parametrize(("kind", "most"), [("i1", 127), ("i2", 32767), ("u1", 255), ("u2", 65535)])
def test_normalised_integers_span_their_range(model, kind, most):
    stored = np.where(SQUARE < 0, -most - 1 if kind[0] == "i" else 0, SQUARE * most)
    model.node(mesh=model.mesh(model.accessor(stored, kind, normalized=True)))
    assert model.triangles() == pytest.approx(CORNERS if kind[0] == "i" else CORNERS.clip(0))


def test_interleaved_and_sparse_accessors(model):
    rows = np.c_[np.full((4, 2), 9), SQUARE].astype("f4")
    view = model.view(rows.tobytes(), byteStride=20)
    indices = {"bufferView": model.view(b"\2"), "componentType": 5121}
    values = {"bufferView": model.view(np.array([3, 4, 5], "f4").tobytes())}
    sparse = {"count": 1, "indices": indices, "values": values}
    points = model.accessor(SQUARE, bufferView=view, byteOffset=8, sparse=sparse)
    model.node(mesh=model.mesh(points))
    assert model.triangles()[0].tolist() == [[-1, -1, 0], [1, -1, 0], [3, 4, 5]]


def test_instances_are_placed_before_their_node(model):
    shifts = {"TRANSLATION": model.accessor([(0, 0, 1), (0, 0, 2), (0, 0, 3)])}
    extensions = {"EXT_mesh_gpu_instancing": {"attributes": shifts}}
    model.node(mesh=model.mesh(), scale=[1, 1, 10], extensions=extensions)
    assert model.triangles()[::2, 0, 2].tolist() == [10, 20, 30]
    assert model.read().model.triangles == 6


def test_only_the_default_scene_counts(model):
    model.node(mesh=model.mesh())
    other = model.node(False, mesh=model.mesh(SQUARE[:3] * 2, None))
    model.json["scene"] = model.add("scenes", nodes=[other])
    assert model.triangles().tolist() == [(SQUARE[:3] * 2).tolist()]


def test_draco_gives_back_the_solid(model):
    ball = trimesh.creation.icosphere(2)
    packed = DracoPy.encode(ball.vertices, ball.faces, quantization_bits=16)
    [stored] = DracoPy.decode(packed).attributes
    draco = {"bufferView": model.view(packed), "attributes": {"POSITION": stored["unique_id"]}}
    points = model.add("accessors", componentType=5126, type="VEC3", count=len(ball.vertices))
    model.node(mesh=model.mesh(points, None, extensions={"KHR_draco_mesh_compression": draco}))
    corners = model.triangles()
    volume = np.sum(corners[:, 0] * facing(corners)) / 6
    assert volume == pytest.approx(ball.volume, rel=1e-3)


def test_meshopt_is_read_with_its_extra_and_asks_for_it_without(model, monkeypatch):
    import meshopt

    packed = bytes(meshopt.encode_vertex_buffer(SQUARE.astype("f4")))
    model.view(packed)
    [where] = model.json["bufferViews"]
    how = {"EXT_meshopt_compression": where | {"count": 4, "byteStride": 12, "mode": "ATTRIBUTES"}}
    view = model.add("bufferViews", buffer=0, byteLength=48, extensions=how)
    model.node(mesh=model.mesh(model.accessor(0 * SQUARE, bufferView=view)))
    assert model.triangles().tolist() == CORNERS.tolist()
    monkeypatch.setitem(sys.modules, "meshopt", None)
    with pytest.raises(FileProblems, match=r"drillbay\[meshopt\]"):
        model.read()


@pytest.mark.parametrize("embedded", [True, False])
def test_a_gltf_finds_its_buffer(model, tmp_path, embedded):
    model.node(mesh=model.mesh())
    (tmp_path / "a b.bin").write_bytes(model.binary)
    data = f"data:application/octet-stream;base64,{base64.b64encode(model.binary).decode()}"
    model.add("buffers", uri=data if embedded else "a%20b.bin", byteLength=len(model.binary))
    (path := tmp_path / "m.gltf").write_text(json.dumps(model.json), encoding="utf-8-sig")
    [entry] = drillbay("check", path, "--json").json["files"]
    assert entry["model"] == {"triangles": 2, "bounds": [[-1, -1, 0], [1, 1, 0]], "animations": 0}


@pytest.mark.parametrize(
    "uri", ["/etc/a.bin", "C:/a.bin", "file:///a.bin", "../secret", "gone.bin"]
)
def test_a_gltf_cannot_name_just_any_file(model, tmp_path, uri):
    model.node(mesh=model.mesh())
    (tmp_path / "secret").write_bytes(model.binary)
    model.add("buffers", uri=uri, byteLength=len(model.binary))
    (path := tmp_path / "in" / "m.gltf").parent.mkdir()
    path.write_text(json.dumps(model.json))
    ran = drillbay("check", path)
    assert ran.code == 2
    assert "buffers[0].uri" in ran.err


def whole():
    model = Gltf()
    pbr = {"baseColorTexture": {"index": model.texture([[(1, 2, 3)]])}}
    material = model.add("materials", pbrMetallicRoughness=pbr)
    skinning = {"JOINTS_0": model.accessor(np.zeros((4, 4)), "u1"), "WEIGHTS_0": np.eye(4)}
    targets = [{"POSITION": model.accessor(SQUARE)}]
    attributes = {"TEXCOORD_0": SQUARE_UVS, **skinning}
    mesh = model.mesh(attributes=attributes, material=material, targets=targets)
    joint = model.node(False, rotation=[0, 0, 0, 1], extras={"objectId": "joint"})
    model.node(mesh=mesh, children=[joint], skin=model.add("skins", joints=[joint]))
    model.clip(joint, "translation", [0, 1], [(0, 0, 0), (0, 1, 0)])
    return model


def put(tree, path, value):
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        tree = tree[step]
    tree[last] = value


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("extensionsRequired", ["KHR_materials_volume"], 'requires "KHR_materials_volume"'),
        ("asset.version", "1.0", "glTF 2.0"),
        ("nodes.0.children", [1], "cycle"),
        ("nodes.0.children", [0], "cycle"),
        ("nodes.1.mesh", 7, r"nodes\[1\].mesh: it names item 7"),
        ("nodes.0.rotation", [0, 0, 0, 0], "no rotation"),
        ("nodes.0.scale", [1, float("nan"), 1], "scale"),
        ("accessors.2.count", 5, "do not fit"),
        ("accessors.2.count", 10**12, "limit"),
        ("bufferViews.1.byteOffset", 10**6, "it ends at byte"),
        ("images.0.bufferView", 1, "not a whole PNG"),
        ("skins.0.joints", [], "names a joint"),
        ("animations.0.samplers.0.interpolation", "CUBICSPLINE", "a value for each time"),
        ("meshes.0.primitives.0.attributes.POSITION", 7, "vertex 3 of 2|element for each"),
    ],
)
def test_a_broken_model_is_refused_by_its_place_and_cause(path, value, said):
    model = whole()
    put(model.json, path, value)
    with pytest.raises(FileProblems, match=said):
        model.read()


def test_a_small_file_cannot_ask_for_a_vast_scene(model):
    ball = trimesh.creation.icosphere(4)
    mesh = model.mesh(ball.vertices, ball.faces, {"NORMAL": ball.vertices})
    for _ in range(400):
        model.node(mesh=mesh)
    with pytest.raises(FileProblems, match="2,048,000 triangles, and the limit is 2,000,000"):
        model.read()


def test_the_quest_s_budget_and_what_is_ignored_get_warnings(model):
    ball = trimesh.creation.icosphere(5)
    normal = {"index": model.texture(np.zeros((1, 2049, 3)))}
    for _ in range(9):
        material = model.add("materials", normalTexture=normal)
        model.node(mesh=model.mesh(ball.vertices, ball.faces, material=material))
    model.node(mesh=model.mesh(mode=1))
    model.json["extensionsUsed"] = ["KHR_materials_sheen"]
    said = " ".join(map(str, model.read().warnings))
    for words in ("184,320 triangles", "2049 x 1", "9 materials", "lines", "_sheen", "TEXCOORD_0"):
        assert words in said


def test_every_cut_is_refused():
    content = whole().glb()
    for length in range(0, len(content), 7):
        with pytest.raises(FileProblems):
            read_model(content[:length], "m.glb", None)


def places(tree, path=""):
    members = tree.items() if isinstance(tree, dict) else enumerate(tree)
    for key, member in members:
        yield f"{path}{key}"
        if isinstance(member, dict | list):
            yield from places(member, f"{path}{key}.")


def test_any_value_anywhere_loads_or_is_refused():
    odd, refused = [None, -1, 0, 1, 2, 4, 1e300, 0.5, "x", True, [], {}, [0], [[]], 5126], 0
    draw, sound = random.Random(0), whole()
    for path in places(sound.json):
        for value in draw.sample(odd, 6):
            model = Gltf()
            model.json, model.binary = json.loads(json.dumps(sound.json)), sound.binary
            put(model.json, path, value)
            try:
                assert np.isfinite(model.read().bounds).all()
            except FileProblems:
                refused += 1
    assert refused > 300
