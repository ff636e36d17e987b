"""Samples clips, and turns the nodes that they move into the matrices that vertices follow."""

import math

import numpy as np
from numpy.typing import NDArray

from drillbay.kernels.jit import NONE, Floats, Record, Table, helper, kernel
from drillbay.kernels.rotation import normalised, quat, slerp
from drillbay.render.kernels.instance import axes

STEP, LINEAR, CUBIC = range(3)
"""As `formats.gltf.model` numbers them."""
CHANNEL = np.dtype(
    [
        ("row", "<i8"),  # of the entity whose clock it follows
        ("duration", "<f8"),  # s, of its clip
        ("loops", "<i8"),
        ("interpolation", "<i8"),
        ("turns", "<i8"),  # its values are quaternions
        ("first", "<i8"),  # in the keys: its times, and then its values
        ("count", "<i8"),  # of its times
        ("target", "<i8"),  # where in the state it writes
        ("width", "<i8"),
    ]
)
NODE = np.dtype(
    [
        ("parent", "<i8"),  # an earlier node, or -1
        ("placing", "<i8"),  # in the state: a translation, a quaternion and a scale
        ("matrix", "<f8", (3, 4)),  # which acts after those
        ("world", "<f8", (3, 4)),  # to the object's frame
    ]
)
BONE = np.dtype([("node", "<i8"), ("bind", "<f8", (3, 4))])


@helper
def _sample(channel: Record, keys: Floats, time: float, state: Floats) -> None:
    times, width = keys[channel.first : channel.first + channel.count], channel.width
    after = min(np.searchsorted(times, time, side="right"), channel.count - 1)
    before = after if time >= times[after] else max(after - 1, 0)
    span = times[after] - times[before]
    s = (time - times[before]) / span if span > 0.0 and channel.interpolation != STEP else 0.0
    cubic = channel.interpolation == CUBIC
    first, stride = channel.first + channel.count + cubic * width, (3 if cubic else 1) * width
    a, b, out = first + before * stride, first + after * stride, state[channel.target :]
    if channel.turns and not cubic:
        out[0], out[1], out[2], out[3] = slerp(
            normalised(quat(keys[a:])), normalised(quat(keys[b:])), s
        )
        return
    eased = s * s * (3.0 - 2.0 * s) if cubic else s
    for k in range(width):
        out[k] = keys[a + k] + eased * (keys[b + k] - keys[a + k])
        if cubic:
            leaving, arriving = keys[a + width + k], keys[b - width + k]
            out[k] += span * s * (1.0 - s) * ((1.0 - s) * leaving - s * arriving)


@helper
def _multiply(a: Floats, b: Floats, out: NDArray[np.floating]) -> None:
    """`out` may be `b`."""
    for column in range(4):
        x, y, z, w = b[0, column], b[1, column], b[2, column], column == 3
        for row in range(3):
            out[row, column] = a[row, 0] * x + a[row, 1] * y + a[row, 2] * z + a[row, 3] * w


@kernel
def pose_rigs(
    channels: Table,
    keys: Floats,
    motions: Table,
    state: Floats,
    nodes: Table,
    bones: Table,
    palette: NDArray[np.float32],
    behind: float,
) -> None:
    """`behind` is the seconds by which the frame is earlier than the last tick."""
    for channel in channels:
        motion = motions[channel.row]
        time = max(motion.phase - behind * motion.speed * motion.running, 0.0)
        if channel.loops and channel.duration > 0.0:
            time -= channel.duration * math.floor(time / channel.duration)
        _sample(channel, keys, time, state)
    for node in nodes:
        placing, world = state[node.placing :], node.world
        sides = axes(normalised(quat(placing[3:])))
        for row in range(3):
            world[row, 3] = placing[row]
            for column in range(3):
                world[row, column] = sides[column][row] * placing[7 + column]
        _multiply(node.matrix, world, world)
        if node.parent != NONE:
            _multiply(nodes[node.parent].world, world, world)
    for at in range(len(bones)):
        _multiply(nodes[bones[at].node].world, bones[at].bind, palette[at])
