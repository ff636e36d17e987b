"""The shapes by which an entity is touched, picked and hit."""

import numpy as np

from drillbay.ecs import Component, Flag, Float, Floats, Int, PoolKind

SHAPES = PoolKind(
    "shapes",
    np.dtype(
        [
            ("kind", "<i8"),  # one of the constants in kernels.shapes
            ("solid", "<i8"),  # 0 for a shape that hands and rays find but bodies pass through
            ("position", "<f8", 3),  # m, in the entity's frame
            ("orientation", "<f8", 4),
            ("core", "<f8", 3),  # m, half extents without the skin
            ("skin", "<f8"),  # m, the radius by which the core is rounded
            # A hull's or a mesh's parts, which are further records: see kernels.hull and .mesh.
            ("first", "<i8"),
            ("count", "<i8"),
        ],
        align=True,
    ),
)


class Collider(Component):
    first = Int("index of its first shape in the pool of shapes")
    count = Int("number of shapes")
    radius = Float("m, of a sphere round all of them, centred on the entity's position")
    low = Floats(3, "m, world: lowest corner of the box round all of them")
    high = Floats(3, "m, world: highest corner")
    stirred = Flag("it moved in the last tick, in a way that wakes the sleepers near it")
    last_low = Floats(3, "m, world: `low` before it last moved")
    last_high = Floats(3, "m, world: `high` before it last moved")
    thickness = Float("m, from the middle of its thinnest shape to that shape's surface")
    friction = Float("Coulomb's coefficient; a pair takes the geometric mean", 0.6)
    restitution = Float("0 to 1; a pair takes the larger", 0.15)
    rolling = Float("resisting torque over normal force and radius, for round shapes", 0.06)
    ground = Flag("a bench or a room: a part authored slightly sunk in it still rests on it")
