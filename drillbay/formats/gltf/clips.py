"""Animations."""

from collections.abc import Sequence

import numpy as np

from drillbay.formats.gltf.accessors import Accessors
from drillbay.formats.gltf.document import Entry
from drillbay.formats.gltf.model import (
    CUBIC,
    LINEAR,
    ROTATION,
    SCALE,
    STEP,
    TRANSLATION,
    WEIGHTS,
    Channel,
    Clip,
    Node,
)

_PATHS = {"translation": TRANSLATION, "rotation": ROTATION, "scale": SCALE, "weights": WEIGHTS}
_INTERPOLATIONS = {"STEP": STEP, "LINEAR": LINEAR, "CUBICSPLINE": CUBIC}


def read_clip(entry: Entry, nodes: Sequence[Node], accessors: Accessors) -> Clip:
    samplers, channels = entry.entries("samplers"), []
    for channel in entry.entries("channels"):
        target = channel.entry("target")
        if "node" not in target:
            target.warn("only nodes are animated, so this channel is left out.")
            continue
        if (number := channel.integer("sampler")) >= len(samplers):
            channel.refuse("there is no such sampler. Export the model again.", "sampler")
        node, path = target.index("node", "nodes"), target.choice("path", _PATHS)
        if width := {WEIGHTS: len(nodes[node].weights), ROTATION: 4}.get(path, 3):
            channels.append(_channel(node, path, width, samplers[number], accessors))
    return Clip(entry.text("name"), tuple(channels))


def _channel(node: int, path: int, width: int, sampler: Entry, accessors: Accessors) -> Channel:
    interpolation = sampler.choice("interpolation", _INTERPOLATIONS, "LINEAR")
    times = accessors.floats(sampler, "input", 1)[:, 0]
    if times[0] < 0.0 or (np.diff(times) < 0.0).any():
        sampler.refuse("its times do not rise from 0. Export the model again.", "input")
    values = accessors.floats(sampler, "output", 1 if path == WEIGHTS else width)
    if values.size != len(times) * width * (3 if interpolation == CUBIC else 1):
        sampler.refuse("it does not have a value for each time. Export it again.", "output")
    return Channel(node, path, interpolation, times, values.reshape(-1, width))
