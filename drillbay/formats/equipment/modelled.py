"""A type whose shapes are those of a glTF model, cut up by its nodes' `objectId`s."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from drillbay.errors import UnusableError
from drillbay.formats.bounds import Box
from drillbay.formats.equipment.pieces import piece_suffixes
from drillbay.formats.equipment.types import EquipmentType, Hotspot, MovingPart
from drillbay.formats.gltf.model import Model
from drillbay.formats.gltf.posing import rest_pose, surface
from drillbay.formats.hulls import vectors
from drillbay.formats.model_files import SUFFIXES
from drillbay.formats.pieces import ModelShape, Piece
from drillbay.formats.problems import quoted
from drillbay.formats.proxies import fixed_proxy, moving_proxy
from drillbay.formats.scene import Shape
from drillbay.formats.schema1.limits import SIZE
from drillbay.formats.schema1.modelled import into
from drillbay.kernels.rotation import UPRIGHT, Frame, inverse, rotate, to_world
from drillbay.kernels.vector import ZERO, Vec, add, mix, sub

DEFAULT = "default"
_UNIT: Frame = (ZERO, UPRIGHT)
_AS_IT_IS = np.eye(4)
_MARGIN = 0.005  # m by which a whole unit's target, and a pivot, may lie outside the meshes


class _Share(NamedTuple):
    root: int
    drawn: list[int]


def file_of(kind: EquipmentType, wanted: str) -> str | None:
    """For a variant's name or a model's path. It is "" for the type's own shapes, and None for
    an unknown variant."""
    if (src := dict(kind.variants).get(wanted)) is not None:
        return src
    if wanted.lower().endswith(SUFFIXES) or "://" in wanted:
        return wanted
    return "" if wanted == DEFAULT else None


def with_model(kind: EquipmentType, model: Model, src: str, carried: bool) -> EquipmentType:
    """The model's origin is the unit's. Raises `UnusableError` where it lacks a part."""
    suffixes = piece_suffixes(kind)
    names = [suffixes[id(h)][1:] if id(h) in suffixes else h.key for h in kind.hotspots]
    movers = [f"part{number}" for number in range(1, len(kind.moving) + 1)]
    shares, body = _divided(model, [*names, *movers])
    _require_parts(kind, names, model, shares)
    everything = _box(model, [at for at in model.shown if model.nodes[at].primitives], _UNIT)
    if not SIZE.low <= max(map(abs, (*everything[0], *everything[1]))) <= SIZE.high:
        raise UnusableError(f"it must be in metres, and within {SIZE.high:g} m of its origin.")
    hotspots, unseen = [], list[int]()
    for name, hotspot in zip(names, kind.hotspots, strict=True):
        share = shares.get(name.casefold())
        if hotspot.whole:
            # The node's own mesh is the target's box. Those under it are the unit's body.
            for at in share.drawn if share else ():
                (unseen if share and at == share.root else body).append(at)
            hotspots.append(_around(hotspot, everything))
        elif share and share.drawn and id(hotspot) in suffixes:
            hotspots.append(_cut(hotspot, model, share))
        elif share and share.drawn:
            body += share.drawn
            hotspots.append(replace(_over(hotspot, model, share), shapes=()))
        else:
            hotspots.append(replace(hotspot, shapes=()))
    if not (body := sorted(set(body or unseen))):
        raise UnusableError("every mesh is in a part. Leave at least one untagged, as the body.")
    moving = tuple(
        _moved(part, model, shares[name]) for name, part in zip(movers, kind.moving, strict=True)
    )
    proxy = surface(model, body, _AS_IT_IS)
    solids = moving_proxy(*proxy) if carried else fixed_proxy(*proxy)[0]
    shapes = (_shape(model, body, _UNIT), *solids)
    return replace(
        kind, shapes=shapes, moving=moving, markings=(), hotspots=tuple(hotspots), model=src
    )


def _divided(model: Model, names: list[str]) -> tuple[dict[str, _Share], list[int]]:
    """A mesh goes to the nearest tagged node above it, and with none, to the body."""
    known, owners = {name.casefold() for name in names}, {-1: ""}
    shares = {"": _Share(-1, [])}
    for at in model.shown:
        node = model.nodes[at]
        tag = node.tag.strip().casefold()
        owners[at] = tag if tag in known else owners[node.parent]
        share = shares.setdefault(owners[at], _Share(at, []))
        if any(len(each.triangles) for each in node.primitives):
            share.drawn.append(at)
    return shares, shares.pop("").drawn


def _require_parts(
    kind: EquipmentType, names: list[str], model: Model, shares: dict[str, _Share]
) -> None:
    wanted = {
        name: each.whole
        for name, each in zip(names, kind.hotspots, strict=True)
        if each.is_picked and each.enabled
    }
    wanted |= {f"part{number}": False for number in range(1, len(kind.moving) + 1)}
    if missing := [name for name in wanted if name.casefold() not in shares]:
        tags = (model.nodes[at].tag for at in model.shown)
        spare = [tag for tag in tags if tag and tag.casefold() not in shares]
        listed = ", ".join(map(quoted, missing[:12])) + (", ..." if missing[12:] else "")
        hint = f" Its other ids are {', '.join(map(quoted, spare[:6]))}." if spare else ""
        raise UnusableError(
            f'it has no node for {listed}.{hint} Give each part a node with its id as "objectId" '
            "in the node's extras."
        )
    for name, may_be_empty in wanted.items():
        if not (may_be_empty or shares[name.casefold()].drawn):
            raise UnusableError(f"its node for {quoted(name)} has no mesh. Put one on or under it.")
    if not any(model.nodes[at].primitives for at in model.shown):
        raise UnusableError("it draws nothing. Give it a mesh.")


def _around(hotspot: Hotspot, box: Box) -> Hotspot:
    size = add(sub(box[1], box[0]), (2.0 * _MARGIN,) * 3)
    target = Shape("box", size, when="never")
    return replace(hotspot, frame=(mix(*box, 0.5), UPRIGHT), size=size, shapes=(target,))


def _over(hotspot: Hotspot, model: Model, share: _Share) -> Hotspot:
    """A control fills the meshes' box. A reading's face lies on its front."""
    turn = hotspot.frame[1]
    low, high = _box(model, share.drawn, (ZERO, turn))
    (x, y, z), (wide, tall, deep) = mix(low, high, 0.5), sub(high, low)
    if not hotspot.is_control:
        z, wide, tall, deep = high[2], 0.9 * wide, 0.9 * tall, 0.002
    size = max(wide, SIZE.low), max(tall, SIZE.low), max(deep, SIZE.low)
    return replace(hotspot, frame=(rotate(turn, (x, y, z)), turn), size=size)


def _cut(hotspot: Hotspot, model: Model, share: _Share) -> Hotspot:
    hotspot = _over(hotspot, model, share)
    (middle, turn), binding = hotspot.frame, hotspot.binding
    pivot = ZERO
    if binding:
        pivot = rotate(inverse(turn), sub(_pivot(model, share), middle))
        binding = replace(binding, pivot=pivot)
    shape = _shape(model, share.drawn, (to_world(hotspot.frame, pivot), turn))
    return replace(hotspot, binding=binding, shapes=(replace(shape, position=pivot),))


def _moved(part: MovingPart, model: Model, share: _Share) -> MovingPart:
    pivot = _pivot(model, share)
    shape = replace(_shape(model, share.drawn, (pivot, UPRIGHT)), position=pivot)
    return MovingPart((shape,), replace(part.binding, pivot=pivot))


def _pivot(model: Model, share: _Share) -> Vec:
    """Its node's origin. Where an exporter has left that outside the part, the part's middle."""
    [origin] = vectors([rest_pose(model)[share.root][:3, 3].tolist()])
    low, high = _box(model, share.drawn, _UNIT)
    spans = zip(low, origin, high, strict=True)
    inside = all(a - _MARGIN <= at <= b + _MARGIN for a, at, b in spans)
    return origin if inside else mix(low, high, 0.5)


def _shape(model: Model, nodes: list[int], frame: Frame) -> Shape:
    piece = Piece(model, tuple(nodes), tuple(into(frame, _AS_IT_IS).ravel().tolist()))
    return ModelShape("model", solid=False, points=_box(model, nodes, frame), piece=piece)


def _box(model: Model, nodes: list[int], frame: Frame) -> Box:
    points, _ = surface(model, nodes, into(frame, _AS_IT_IS))
    low, high = vectors([points.min(axis=0).tolist(), points.max(axis=0).tolist()])
    return low, high
