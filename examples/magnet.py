"""A new interaction: hold the trigger, and loose parts nearby float to that hand.

drillbay run controls --plugin examples/magnet.py
"""

import numpy as np

import drillbay as db

plugin = db.Plugin("magnet", settings={"reach": 0.8, "speed": 1.0})


@db.kernel
def attract(
    rows: np.ndarray, poses: np.ndarray, bodies: np.ndarray, hand: int, reach: float, speed: float
) -> int:
    pulled = 0
    for row in rows:
        offset = poses[hand].position - poses[row].position
        distance = np.sqrt(np.sum(offset * offset))
        if distance < reach and bodies[row].holders == 0:
            bodies[row].velocity[:] = offset * speed / max(distance, 0.1)
            pulled += 1
    return pulled


@plugin.system("before_physics")
def pull(world: db.World, dt: float) -> None:
    parts = np.setdiff1d(world.rows(db.Grabbable), world.rows(db.Hinge), assume_unique=True)
    tables, settings = (world.table(db.Pose), world.table(db.Body)), world.settings
    for hand in world.hands:
        if world.get(hand, db.Pointer).pulled:
            pulled = attract(parts, *tables, hand, settings["reach"], settings["speed"])
            world.vibrate(hand, 0.1 * pulled)
