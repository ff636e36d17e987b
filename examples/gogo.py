"""Go-Go arm extension, in place of the built-in grab's ray.

Near the body, the hand is where it really is. Past `threshold` metres from the chest, its distance
r becomes r + gain (r - threshold)^2. It takes only what it touches.

    drillbay run controls --plugin examples/gogo.py --set plugins.gogo.gain=10
"""

import math

import numpy as np

import drillbay as db

plugin = db.Plugin("gogo", version="1", settings={"threshold": 0.4, "gain": 16.0})
CHEST = np.array([0.0, -0.25, 0.0])  # m from the eyes


@plugin.component
class Arm(db.Component):
    real = db.Floats(3, "m, world: where the hand really is")
    stretch = db.Float("m by which the virtual hand is ahead of it")
    longest = db.Float("m: the most that it has been")


@plugin.setup
def give_arms(world: db.World) -> None:
    for hand in world.hands:
        world.add(hand, Arm)


@plugin.system("input")
def stretch(world: db.World, dt: float) -> None:
    for row, hand in zip(world.hands, world.input.hands, strict=True):
        arm, out = world.get(row, Arm), hand.grip.position - (world.input.head.position + CHEST)
        distance = math.sqrt(np.sum(out * out))
        beyond = max(distance - world.settings["threshold"], 0.0)
        arm.real, arm.stretch = hand.grip.position, 0.0
        if hand.valid and world.input.head_valid and beyond > 0.0:
            arm.stretch = world.settings["gain"] * beyond * beyond
            arm.longest = max(arm.longest, arm.stretch)
            for points in (hand.grip.position, hand.aim.position, hand.joints):
                points += out * (arm.stretch / distance)


@db.kernel
def touched(rows: np.ndarray, colliders: np.ndarray, things: np.ndarray, point: np.ndarray) -> int:
    """The smallest thing whose bounding box is within its grab radius of the point, or -1."""
    found, smallest = -1, np.inf
    for row in rows:
        low, high = colliders[row].low, colliders[row].high
        outside = np.maximum(np.maximum(low - point, point - high), 0.0)
        near, size = np.sum(outside * outside) < things[row].radius ** 2, np.sum(high - low)
        if things[row].enabled and near and size < smallest:
            found, smallest = row, size
    return found


@plugin.system(replace="grab")
def touch(world: db.World, dt: float) -> None:
    tables = world.table(db.Collider), world.table(db.Grabbable)
    for row in world.hands:
        hand, grip = world.get(row, db.Hand), world.get(row, db.Grip)
        grip.hover = -1
        if hand.valid and grip.held == -1:
            place = world.get(row, db.Pose).position
            grip.hover = touched(world.rows(db.Grabbable, db.Collider), *tables, place)
            if hand.closing and grip.hover != -1:
                world.grab(row, grip.hover)


@plugin.draw
def show_arms(world: db.World, canvas: db.Canvas) -> None:
    for row in world.hands:
        if (arm := world.get(row, Arm)).stretch > 0.02:
            canvas.sphere(arm.real, 0.015, (0.3, 0.8, 1.0))
            canvas.line(arm.real, world.get(row, db.Pose).position, (0.3, 0.8, 1.0, 0.5))


@plugin.measure
def longest_stretch_m(world: db.World) -> float:
    return max(world.get(row, Arm).longest for row in world.hands)
