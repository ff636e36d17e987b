import json
import sqlite3
from contextlib import closing

import numpy as np
import pytest
import trimesh

import drillbay as db
from drillbay.formats.proxies import MOST_TRIANGLES, fixed_proxy, moving_proxy
from tests.support.command_line import drillbay
from tests.support.research import ball


def box(size, centre=(0, 0, 0)):
    return trimesh.creation.box(size).apply_translation(centre)


@pytest.fixture
def pump(model, tmp_path):
    """In millimetres: a body, with a cap and a tagged knob on its top."""
    cap = model.solid(box((40, 20, 40), (0, 10, 0)), False, name="Cap", translation=[50, 100, 0])
    tag = {"objectId": "knob"}
    knob = model.solid(box((20, 20, 20)), False, translation=[-50, 110, 0], extras=tag)
    model.solid(box((200, 100, 100), (0, 50, 0)), name="Body", children=[cap, knob])
    model.clip(knob, "translation", [0, 1], [(-50, 110, 0), (-50, 210, 0)], name="Rise")
    path = model.write(tmp_path / "assets" / "pump.glb")
    return {"id": "pump", "src": str(path), "scale": 0.001, "position": [0, 0, 0.1]}


def scene(asset, *objects, **keys):
    return db.Simulation(db.load_pack({"assets": [asset], "objects": list(objects), **keys}))


def places(sim):
    return {id: np.round(e["position"], 6).tolist() for id, e in sim.result()["objects"].items()}


def test_named_and_tagged_nodes_are_objects_at_their_centres(pump):
    assert places(scene(pump, {"id": "cap", "asset": "pump", "node": "Cap"})) == {
        "cap": [0.05, 0.11, 0.1],
        "knob": [-0.05, 0.11, 0.1],
        "pump": [0.0, 0.05, 0.1],
    }


def test_an_object_takes_its_tag_or_the_whole_and_copies_stand_where_they_are_put(pump):
    spare = {"id": "spare", "node": "Cap", "position": [0.3, 0.01, 0]}
    sim = scene(pump, {"id": "knob", "grabbable": True}, {"id": "all", "asset": "pump"}, spare)
    assert places(sim) == {
        "knob": [-0.05, 0.11, 0.1],
        "all": [0.0, 0.05, 0.1],
        "spare": [0.3, 0.01, 0.0],
    }
    assert places(scene(pump | {"hidden": True}, ball())).keys() == {"ball"}


def test_a_hinge_turns_about_its_node_s_origin(pump):
    lever = {"id": "cap", "node": "Cap", "hinge": {"axis": "z"}}
    assert places(scene(pump, lever))["cap"] == [0.05, 0.1, 0.1]


def test_a_ball_rests_on_a_fixed_model_and_a_part_on_its_hull(pump):
    loose = {"id": "cap", "node": "Cap", "dynamic": True, "position": [0.4, 0.2, 0]}
    sim = scene(pump, ball(position=(0.02, 0.3, 0.1)), loose)
    sim.step(ticks=400)
    assert places(sim)["ball"][1] == pytest.approx(0.13, abs=1e-3)
    assert places(sim)["cap"][1] == pytest.approx(0.01, abs=1e-3)
    sim = scene(pump | {"solid": False}, ball(position=(0.02, 0.3, 0.1)))
    sim.step(ticks=400)
    assert places(sim)["ball"][1] == pytest.approx(0.03, abs=1e-3)


def test_an_l_is_cut_into_hulls_that_hold_it_and_leave_its_corner_free():
    legs = trimesh.util.concatenate(
        box((0.2, 0.02, 0.02), (0.1, 0, 0)), box((0.02, 0.2, 0.02), (0, 0.1, 0))
    )
    hulls = [
        trimesh.Trimesh(s.points, s.triangles) for s in moving_proxy(legs.vertices, legs.faces)
    ]
    assert sum(hull.volume for hull in hulls) < 0.5 * legs.convex_hull.volume
    points = np.vstack([legs.vertices, legs.triangles_center])
    outside = [
        ((points[:, None] - h.triangles[:, 0]) * h.face_normals).sum(axis=2).max(axis=1)
        for h in hulls
    ]
    assert np.min(outside, axis=0).max() < 1e-3


def test_a_convex_solid_stays_one_hull_and_a_sheet_gets_a_thickness():
    can = trimesh.creation.cylinder(0.03, 0.1, sections=64)
    [hull] = moving_proxy(can.vertices, can.faces)
    assert trimesh.Trimesh(hull.points, hull.triangles).volume == pytest.approx(can.volume, 0.05)
    [sheet] = moving_proxy(np.array([(0, 0, 0), (0.1, 0, 0), (0, 0.1, 0.1)]), np.array([(0, 1, 2)]))
    assert trimesh.Trimesh(sheet.points, sheet.triangles).volume > 1e-6


def test_a_dense_fixed_mesh_is_coarsened_and_keeps_its_surface():
    dense = trimesh.creation.icosphere(6, 0.5)
    [mesh], off = fixed_proxy(dense.vertices, dense.faces)
    assert np.abs(np.linalg.norm(mesh.points, axis=1) - 0.5).max() <= off < 0.01
    assert MOST_TRIANGLES / 2 < len(mesh.triangles) <= MOST_TRIANGLES
    assert np.linalg.norm(mesh.points, axis=1) == pytest.approx(0.5, abs=1e-3)


def test_the_autopilot_moves_a_node_and_the_attempt_needs_no_model_file(pump, tmp_path):
    rise = {"type": "clip", "clip": "Rise", "trigger": "step"}
    start = [{"action": "animate", "target": "knob", "state": "on"}]
    keys = {
        "schema": 1,
        "assets": [pump | {"src": "../assets/pump.glb"}],
        "objects": [
            {"id": "cap", "asset": "pump", "node": "Cap", "grabbable": True, "snapTo": "tray"},
            {"id": "knob", "animation": rise},
        ],
        "zones": [{"id": "tray", "position": [0.35, 0.01, 0.2]}],
        "steps": [
            {"goal": {"type": "inspect", "target": "pump"}},
            {"goal": {"type": "poke", "target": "knob"}, "onComplete": start},
            {"goal": {"type": "place", "target": "cap", "zone": "tray"}},
        ],
    }
    (pack := tmp_path / "packs" / "deep" / "pack.json").parent.mkdir(parents=True)
    pack.write_text(json.dumps(keys))
    attempt, file = tmp_path / "a.attempt", tmp_path / "assets" / "pump.glb"
    ran = drillbay("run", pack, "--headless", "--json", "--record", attempt)
    assert ran.json["outcome"] == "passed"
    with closing(sqlite3.connect(attempt)) as stored:
        files = dict(stored.execute("SELECT * FROM files"))
    assert files["model:../assets/pump.glb"] == file.read_bytes()
    file.unlink()
    assert drillbay("replay", attempt, "--verify").code == 0
    assert "there is no file" in drillbay("check", pack).err


def test_a_lone_model_is_put_on_the_bench_at_a_handy_size_and_picked_up(pump):
    sim = db.Simulation(db.load_pack(pump["src"]))
    # At 0.4 m long it is 0.24 m high, and it stands 2 mm clear.
    assert places(sim)["model"] == [0.0, 0.122, -0.1]
    assert drillbay("check", pump["src"], "--play").code == 0


@pytest.mark.parametrize(
    ("asset", "thing", "said"),
    [
        ({}, {"node": "cap"}, 'no node "cap". Did you mean "Cap"'),
        ({}, {"asset": "pomp"}, 'no asset "pomp"'),
        ({}, {"node": "Cap", "animation": {"type": "clip", "clip": "rise"}}, 'mean "Rise"'),
        ({"scale": 1}, {"asset": "pump"}, '200 m long.*"scale"'),
        ({"scale": 0}, {"asset": "pump"}, "leaves nothing"),
        ({"src": __file__}, {"asset": "pump"}, r"assets\[0\].src: .*not a glTF model"),
    ],
)
def test_a_mistake_names_its_place_and_its_mend(pump, asset, thing, said):
    with pytest.raises(db.DrillbayError, match=said):
        scene(pump | asset, {"id": "thing", **thing})


def test_small_pieces_beside_a_dense_one_keep_their_colliders(model, tmp_path):
    body = trimesh.creation.icosphere(6, 3.0).apply_translation((0, 3, -4))
    model.solid(trimesh.util.concatenate(body, box((0.06, 0.06, 0.06), (0, 0.03, 0))))
    asset = {"id": "m", "src": str(model.write(tmp_path / "m.glb")), "scenery": True}
    sim = scene(asset, ball(position=(0, 0.12, 0)))
    sim.step(ticks=200)
    assert places(sim)["ball"][1] == pytest.approx(0.09, abs=1e-3)


def test_a_tagged_node_goes_along_with_a_parent_that_moves_unless_it_is_listed(pump):
    carried = {"id": "all", "asset": "pump", "grabbable": True}
    assert places(scene(pump, carried)).keys() == {"all"}
    with pytest.warns(UserWarning, match='stays where it is when "all" moves'):
        scene(pump, carried, {"id": "knob"})


def test_the_budget_counts_every_copy_in_a_pack(model, tmp_path):
    model.solid(trimesh.creation.icosphere(6, 0.1))
    asset = {"id": "m", "src": str(model.write(tmp_path / "m.glb")), "solid": False}
    with pytest.warns(UserWarning, match="163,840 of its models' triangles"):
        scene(asset, {"id": "a", "asset": "m"}, {"id": "b", "asset": "m"})


def test_a_lone_model_far_from_its_origin_is_put_on_the_bench(model, tmp_path):
    model.solid(box((0.1, 0.1, 0.1)), translation=[5000, 0, 0], extras={"objectId": 7})
    sim = db.Simulation(db.load_pack(model.write(tmp_path / "m.glb")))
    assert places(sim)["model"] == [0.0, 0.052, -0.1]


def test_no_output_replaces_a_model(pump):
    ran = drillbay("bench", "flight", "--save", pump["src"])
    assert ran.code == 2
    assert "this is a model" in ran.err
