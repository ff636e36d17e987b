"""A pneumatic panel in a pack, and a model that can stand in for it."""

import trimesh

import drillbay as db
from tests.support.gltf import Gltf
from tests.support.missions import both, phase

PANEL = {"id": "air", "type": "pneumatic_panel", "position": [0, 0.5, -0.3]}
_BOXES = {
    "exhaust_knob": ((0.08, 0.02, 0.02), (-0.1, 0.05, 0.04)),
    "lock": ((0.04, 0.05, 0.02), (-0.1, -0.08, 0.04)),
    "ghost_lock": ((0.04, 0.05, 0.02), (-0.1, -0.08, 0.04)),
    "gauge": ((0.1, 0.1, 0.02), (0.1, 0.0, 0.04)),
    "panel_hitbox": ((0.45, 0.35, 0.1), (0.0, 0.0, 0.05)),
}


def work(part, id=None, **goal):
    return {"id": id or part, "goal": {"type": "work", "target": f"air-{part}", **goal}}


LOCKOUT = (
    work("gauge", "check"),
    work("exhaust_knob", "vent", value="open"),
    work("lock", value=True),
    work("exhaust_knob", "try", blocked=True),
)


def bench(*steps, plugins=(), panel=(), **keys):
    keys |= {"steps": list(steps)} if steps else {}
    return db.load_pack({"equipment": [PANEL | dict(panel)], **keys}, plugins=plugins)


def mission(*tasks, id="BRIEFING", world=(), **keys):
    top = {"schema": 2, "disclaimer": both("Fictional"), "phases": [phase(id, *tasks)], **keys}
    return db.load_pack(
        top | {"world": {"equipment": [PANEL | {"position": [0, 1.3, -0.3]}], **dict(world)}}
    )


def click(sim, id):
    """With the ray, from straight in front."""
    given = sim.standing()
    given.right.move_to(sim.world.get(id, db.Pose).position + (0.0, 0.0, 0.4))
    sim.step(given, 5)
    given.right.trigger = 1.0
    sim.step(given, 5)
    sim.step(ticks=80)


def write_stand_in(path, without="", key="objectId", spell=str, baked=False):
    """With `baked`, every node is at the origin, and its vertices say where it is."""
    model = Gltf()
    model.solid(trimesh.creation.box((0.4, 0.3, 0.02)), translation=[0, 0, 0.01])
    for name, (size, place) in _BOXES.items():
        box = trimesh.creation.box(size)
        if name != without:
            where = {} if baked else {"translation": list(place)}
            box.apply_translation(place if baked else (0, 0, 0))
            model.solid(box, extras={key: spell(name)}, **where)
    model.write(path)
    return path
