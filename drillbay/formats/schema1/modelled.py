"""An object that is a piece of a model: its frame, its clips and its colliders."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from drillbay.formats.fields import Fields, Value
from drillbay.formats.gltf.model import Clip, Matrix
from drillbay.formats.gltf.posing import matrices_of, product, rest_pose, surface
from drillbay.formats.hulls import vectors
from drillbay.formats.pieces import ModelShape, Origin, Piece, playable
from drillbay.formats.problems import quoted, suggestion
from drillbay.formats.proxies import fixed_proxy, moving_proxy
from drillbay.formats.scene import ClipSpec, ObjectSpec, Outline, Shape
from drillbay.formats.schema1.assets import SPEED, Share, is_clip, is_mover
from drillbay.formats.schema1.limits import POSITION, SIZE
from drillbay.formats.schema1.placement import read_frame
from drillbay.kernels.rotation import Frame, Quat, about, inverse, multiply, rotate, swing, to_world
from drillbay.kernels.scalar import atan2
from drillbay.kernels.vector import ZERO, X, Y, cross, distance, dot, length, scale, unit

_NOTICED = 0.01  # m


def with_model(spec: ObjectSpec, fields: Fields, share: Share, is_lid: bool) -> ObjectSpec:
    """Its origin is its centre, or for one that turns in place, its node's origin."""
    asset, model = share.asset, share.asset.model
    if not share.nodes:
        fields["node" if fields["node"].given else "asset"].error(
            "it draws nothing, or other objects have all of it. Name a node with a mesh."
        )
        return spec
    own = asset.matrix
    if share.root is not None:
        own = product(own, rest_pose(model)[share.root])
    orientation = asset.orientation if share.root is None else _orientation(own)
    points, _ = surface(model, share.nodes, into((ZERO, orientation), asset.matrix))
    low, high = points.min(axis=0), points.max(axis=0)
    origin, middle = vectors([own[:3, 3].tolist(), (0.5 * (low + high)).tolist()])
    pivots = spec.hinge or fields["joint"].given or (spec.motion and spec.motion.kind == "spin")
    frame = origin if pivots else to_world((ZERO, orientation), middle), orientation
    position, turn = read_frame(fields, frame)
    size = (high - low).max()
    reach = max(*map(abs, position), distance(frame[0], to_world((ZERO, orientation), middle)))
    if not (SIZE.low <= size <= SIZE.high and reach <= POSITION.high):
        fields.whole.error(
            f"it is {size:.3g} m long and reaches {reach:.3g} m from the origin. A model is in "
            'metres: give its asset a "scale", such as 0.001 for millimetres.'
        )
        return spec
    piece = Piece(model, share.nodes, tuple(into(frame, asset.matrix).ravel().tolist()))
    moves = is_lid or is_mover(fields)
    solid = fields["solid"].boolean(asset.solid) and not asset.hidden
    box, proxies, shift = _bulk(piece, moves if solid else None)
    if shift > _NOTICED:
        fields.whole.warn(
            f"it has so many triangles that its collider is up to {1e3 * shift:.0f} mm off. Make "
            "what things must rest on into objects of their own."
        )
    cut_from = _origin(share, fields["animation"], moves)
    clip, clips, loops = _clips(fields["animation"], share, cut_from.follows)
    if clip:
        piece = replace(piece, clips=clips, loops=loops, player=spec.id)
    drawn = ModelShape("model", solid=False, points=box, piece=piece, origin=cut_from)
    drawn = replace(drawn, when="never") if asset.hidden else drawn
    shapes = (*spec.shapes, drawn, *proxies)
    return replace(spec, shapes=shapes, position=position, orientation=turn, clip=clip)


@lru_cache(maxsize=8)
def _bulk(piece: Piece, moves: bool | None) -> tuple[Outline, tuple[Shape, ...], float]:
    """Its box's corners, its colliders unless `moves` is None, and a fixed one's error in m."""
    points, triangles = surface(piece.model, piece.nodes, piece.matrix)
    box = tuple(points.min(axis=0).tolist()), tuple(points.max(axis=0).tolist())
    if moves is False:
        return box, *fixed_proxy(points, triangles)
    return box, moving_proxy(points, triangles) if moves else (), 0.0


def _origin(share: Share, animation: Value, moves: bool) -> Origin:
    if share.root is None:
        return Origin(share.asset.id, (), whole=True, follows=not animation.given)
    node = share.asset.model.nodes[share.root]
    names = tuple(filter(None, (node.name, node.object_id)))
    return Origin(share.asset.id, names, whole=False, follows=not (animation.given or moves))


def _clips(
    animation: Value, share: Share, follows: bool
) -> tuple[ClipSpec | None, tuple[Clip, ...], bool]:
    asset, model = share.asset, share.asset.model
    if not animation.given:
        clips = playable(model, share.nodes, model.clips) if follows and asset.play else ()
        return ClipSpec(asset.play) if clips else None, clips, True
    if not is_clip(animation):
        return None, (), True
    fields, clips = animation.fields(), model.clips
    for key in ("type", "axis", "dir", "amp"):
        fields[key]  # Packs write one record for all three types.
    if (name := fields["clip"].string(None)) is not None:
        clips = tuple(clip for clip in clips if clip.name == name)
        if not clips:
            mend = suggestion(name, (clip.name for clip in model.clips))
            fields["clip"].error(f"{quoted(asset.id)} has no clip {quoted(name)}.{mend}")
    if not (moving := playable(model, share.nodes, clips)) and (clips or name is None):
        animation.warn("no such clip moves this object's nodes, so it stays still.")
    running = fields["trigger"].choice(("always", "step"), "always") == "always"
    spec = ClipSpec(fields["speed"].number(SPEED, 1.0), running)
    return spec, moving, fields["loop"].boolean(True)


def _orientation(matrix: Matrix) -> Quat:
    """It has the matrix's Y axis, and as nearly as may be its X. A mirror is left over."""
    x, y, _ = vectors(matrix[:3, :3].T.tolist())
    up = unit(y) if length(y) > 0.0 else Y
    tilt = swing(Y, up)
    across = rotate(tilt, X)
    return multiply(about(up, atan2(dot(cross(across, x), up), dot(across, x))), tilt)


def into(frame: Frame, matrix: Matrix) -> Matrix:
    back = inverse(frame[1])
    placing = (*rotate(back, scale(frame[0], -1.0)), *back, 1.0, 1.0, 1.0)
    return product(matrices_of(np.array([placing]))[0], matrix)
