"""The points that a pack asks to be worked, which a window should show from the start."""

import numpy as np

from drillbay.components.collider import Collider
from drillbay.components.grab import Grabbable
from drillbay.components.hinge import Hinge
from drillbay.components.pick import Button
from drillbay.components.pose import Pose
from drillbay.components.snap import SnapZone
from drillbay.components.touching import Touchable
from drillbay.devices.desktop.sight import frame_at
from drillbay.formats.bounds import equipment_corners
from drillbay.kernels.rotation import about, rotate
from drillbay.kernels.vector import Vec, across, add, length, scale, sub, unit
from drillbay.sim.simulation import Simulation


def work_points(sim: Simulation) -> list[Vec]:
    """Parts, buttons and zones, and the arc of each lever's end, which the cursor must follow."""
    world = sim.world
    kinds = Grabbable, Button, SnapZone, Touchable
    rows = [row for kind in kinds for row in world.rows(kind, Pose)]
    points = [frame_at(sim, row)[0] for row in rows]
    for row in world.rows(Hinge, Collider, Pose):
        hinge, collider = world.table(Hinge)[row], world.table(Collider)[row]
        pivot, axis = frame_at(sim, row)[0], tuple(hinge["axis"].tolist())
        middle = tuple((0.5 * (collider["low"] + collider["high"])).tolist())
        spoke = across(sub(middle, pivot), axis)
        end = scale(unit(spoke), min(2.0 * length(spoke), float(collider["radius"])))
        angles = np.linspace(hinge["low"], hinge["high"], 9) - hinge["angle"]
        points += (add(pivot, rotate(about(axis, angle), end)) for angle in angles.tolist())
    # Outdoors a machine is to be watched whole. Work by hand needs the view to stay close.
    scene = sim.pack.scene
    watched = not points or any(spec.joint for spec in scene.objects)
    return points + (equipment_corners(scene) if scene.clearing and watched else [])
