"""A small fuel bay with only the fields of schema 2, whose stages are ticked off in the window."""

import math

import trimesh

from drillbay.components.fluid import PARTICLES
from tests.support.gltf import Gltf
from tests.support.missions import Technician, load_mission, phase, task

NUT, SPOT, SHELF = (0.0, 1.0, -0.4), (0.1, 0.04, -0.17), (0.9, 0.04, 0.0)
FLOW = 3.0
"""ml/s."""
LEAK = {
    "at": "nut", "dir": [0.35, -0.45, 0.82], "pressureFlag": "shut",
    "stopTask": "BRIEFING:vent", "repairedTask": "BRIEFING:repair",
}  # fmt: skip
CATCHER = {"object": "basin", "zone": "spot", "radius": 0.2, "height": 0.08}
STAGES = (task("shut", "check", flag="shut"), *(task(id) for id in ("vent", "repair", "test")))


def thing(id, type, size, position, **fields):
    look = {key: fields.pop(key) for key in ("color", "metal") if key in fields}
    primitive = {"type": type, "size": size, **look}
    return {"id": id, "primitive": primitive, "position": position, **fields}


def basin(position=SHELF, type="cylinder", size=(0.2, 0.08), **fields):
    return thing("basin", type, size, position, grabbable=True, snapTo=["spot"], **fields)


def bay(*objects, tasks=(), spot=SPOT, zones=(), folder=None, world=(), **fx):
    """`objects` add to the nut and the basin, or replace them. An fx of None is left out."""
    nut = thing("nut", "cylinder", [0.016, 0.03], NUT, rotation=[0, 0, 1.5707963], metal=0.8)
    named = {each["id"]: each for each in (nut, basin(), *objects)}
    world = {
        "objects": list(named.values()),
        "zones": [{"id": "spot", "position": spot, "radius": 0.12, "accepts": ["basin"]}, *zones],
        "fx": {"leak": LEAK, "catcher": CATCHER, "pressurisedTask": "test"} | fx,
        **dict(world),
    }
    phases = phase("BRIEFING", *tasks, *STAGES, task("end", completesPhase=True))
    return load_mission(phases, world=world, folder=folder)


class Fitter(Technician):
    def __init__(self, loaded):
        super().__init__(loaded.pack)

    @property
    def fluid(self):
        """In ml, by the names that `--json` gives, less their unit."""
        books = {name[:-3]: ml for name, ml in self.sim.summary()["fluid"].items()}
        assert abs(2.0 * books["emitted"] - sum(books.values())) < 1e-6
        return books

    @property
    def particles(self):
        return self.sim.world.swarm(PARTICLES)

    def gain(self, seconds):
        before = self.fluid
        self.wait(seconds)
        return {name: ml - before[name] for name, ml in self.fluid.items()}

    def carry(self, id, place, seconds=1.5):
        """Up, across and down, and lets go."""
        x, y, z = self.object(id)["position"]
        self.grab(id)
        assert self.object(id)["state"] == "held"
        height = max(y, place[1]) + 0.1
        self.move((x, height, z))
        self.move((place[0], height, place[2]), seconds=seconds)
        self.move(place)
        self.let_go()
        self.appear((0.0, 1.2, 1.0))


def write_tub(path, hollow=True, z_up=False):
    """A model 0.32 by 0.06 by 0.24 m. Its hollow is 0.3 by 0.05 by 0.2 m."""
    slabs = [((0.32, 0.01, 0.24), (0.0, 0.005, 0.0))]
    slabs += [((0.01, 0.06, 0.24), (side * 0.155, 0.03, 0.0)) for side in (-1, 1)]
    slabs += [((0.32, 0.06, 0.02), (0.0, 0.03, side * 0.11)) for side in (-1, 1)]
    slabs = slabs if hollow else [((0.32, 0.06, 0.24), (0.0, 0.03, 0.0))]
    boxes = [trimesh.creation.box(size).apply_translation(place) for size, place in slabs]
    tub, model = trimesh.util.concatenate(boxes), Gltf()
    if z_up:
        tub.apply_transform(trimesh.transformations.rotation_matrix(math.pi / 2, (1, 0, 0)))
    model.solid(tub, name="Tub", rotation=[-(0.5**0.5), 0, 0, 0.5**0.5] if z_up else [0, 0, 0, 1])
    model.write(path)
    asset = {"id": "tub", "src": path.name, "position": [SHELF[0], 0, SHELF[2]]}
    return {"folder": path.parent, "world": {"assets": [asset]}}


TUB = {"id": "basin", "asset": "tub", "node": "Tub", "grabbable": True}
