"""Where plugins have put the hands, which is where the trainee must see them."""

import numpy as np

from drillbay.components.input import Input
from drillbay.kernels.rotation import UPRIGHT, Frame, compose, normalised, relative, to_world
from drillbay.kernels.vector import ZERO
from drillbay.sim.simulation import Simulation


def displaced(player: Input, sim: Simulation) -> Input:
    """`player`, with each hand moved as the stage "input" moved it in the last tick."""
    if sim.acted is sim.input:
        return player
    shown = player
    for side, (real, acted) in enumerate(zip(sim.input.hands, sim.acted.hands, strict=True)):
        if not (real.valid and acted.valid) or np.array_equal(real.grip.values, acted.grip.values):
            continue
        shown = shown.copy() if shown is player else shown
        hand = shown.hands[side]
        move = compose(_unit(acted.grip.frame), relative(_unit(real.grip.frame), (ZERO, UPRIGHT)))
        for pose in (hand.grip, hand.aim):
            pose.frame = compose(move, pose.frame)
        if hand.tracked:
            hand.joints = [to_world(move, (x, y, z)) for x, y, z in hand.joints.tolist()]
    return shown


def _unit(frame: Frame) -> Frame:
    return frame[0], normalised(frame[1])
