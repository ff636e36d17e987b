"""Which objects make up a mission's engine, and which of them each view shows."""

from dataclasses import replace
from typing import NamedTuple

from drillbay.formats.bounds import Box, object_box, union
from drillbay.formats.mission import Mission
from drillbay.formats.pieces import ModelShape, Origin, model_shape
from drillbay.formats.scene import ObjectSpec, Scene
from drillbay.kernels.vector import distance

_ON_THE_FLOOR = 0.25  # m: a stand's castors may be another piece
_CASING = 0.7
"""A piece with this share of its asset's diagonal is a casing, and no part, whatever needs it."""


class Cut(NamedTuple):
    """An object that is cut from an asset."""

    spec: ObjectSpec
    origin: Origin
    stand: bool
    """It is on the floor, under raised pieces that are at least half its size."""
    casing: bool


class Swap(NamedTuple):
    """Objects' ids. Any other object is drawn alike in every view."""

    skins: tuple[str, ...] = ()
    """Glass in the X-ray, and left out of the cutaway."""
    cutaway: tuple[str, ...] = ()
    twins: tuple[str, ...] = ()
    """The cutaway's own copies of parts that stay. They are never drawn."""


def engine_cuts(scene: Scene, mission: Mission) -> list[Cut]:
    """Those of the asset that runs, and of the cutaway."""
    engine, xray = mission.effects.engine, mission.effects.xray
    assets = dict.fromkeys((engine.asset, xray.show if xray else "") if engine else ())
    return [cut for asset in assets for cut in _cuts(scene, asset)]


def swap_of(scene: Scene, mission: Mission) -> Swap:
    if (xray := mission.effects.xray) is None:
        return Swap()
    needed = _needed(mission)

    def stays(cut: Cut) -> bool:
        return bool(cut.spec.id in needed or cut.spec.grab or cut.spec.button) and not cut.casing

    outer, inner = _cuts(scene, xray.hide), _cuts(scene, xray.show)
    skins = tuple(cut.spec.id for cut in outer if not (stays(cut) or cut.stand))
    staying = {name for cut in outer if cut.spec.id not in skins for name in cut.origin.names}
    swapped = {c.spec.id: staying.isdisjoint(c.origin.names) for c in inner if not stays(c)}
    cutaway = tuple(id for id, own in swapped.items() if own)
    return Swap(skins, cutaway, tuple(id for id, own in swapped.items() if not own))


def drawn_box(spec: ObjectSpec) -> Box:
    """It leaves out colliders, whose thousands of corners are slow to measure."""
    drawn = tuple(s for s in spec.shapes if s.when != "never" or isinstance(s, ModelShape))
    return object_box(replace(spec, shapes=drawn))


def _cuts(scene: Scene, asset: str) -> list[Cut]:
    shapes = ((spec, model_shape(spec)) for spec in scene.objects if asset)
    found = [
        (spec, shape.origin) for spec, shape in shapes if shape and shape.origin.asset == asset
    ]
    if not found:
        return []
    boxes = [drawn_box(spec) for spec, _ in found]
    raised = [box for box in boxes if box[0][1] >= _ON_THE_FLOOR]
    load = union(raised) if raised else None
    stands = [
        not origin.whole and _carries(box, load)
        for (_, origin), box in zip(found, boxes, strict=True)
    ]
    across = distance(*union(box for box, stand in zip(boxes, stands, strict=True) if not stand))
    return [
        Cut(spec, origin, stand, origin.whole or distance(*box) > _CASING * across)
        for (spec, origin), box, stand in zip(found, boxes, stands, strict=True)
    ]


def _carries(box: Box, load: Box | None) -> bool:
    bottom, middle = box[0][1], 0.5 * (box[0][1] + box[1][1])
    if load is None or bottom >= _ON_THE_FLOOR:
        return False
    return middle < load[0][1] and distance(*load) > 0.5 * distance(*box)


def _needed(mission: Mission) -> set[str]:
    effects = mission.effects
    worked = (fx.object for fx in (effects.nut, effects.wire, effects.pin, effects.drips) if fx)
    goals = (name for task in mission.tasks for name in (task.goal.target, task.goal.tool))
    return {*worked, *goals}
