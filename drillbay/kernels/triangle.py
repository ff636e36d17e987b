"""Segments and triangles.

As a shape, a triangle lies in its frame's XY plane and faces +Z. Its `core` (a, b, c) stands for
the corners (0, 0), (a, 0) and (b, c).
"""

from drillbay.kernels.jit import helper
from drillbay.kernels.rotation import Frame, to_world
from drillbay.kernels.scalar import clamp
from drillbay.kernels.vector import ZERO, Vec, along, cross, dot, scale, sub


@helper
def triangle_corners(frame: Frame, core: Vec) -> tuple[Vec, Vec, Vec]:
    return frame[0], to_world(frame, (core[0], 0.0, 0.0)), to_world(frame, (core[1], core[2], 0.0))


@helper
def triangle_support(core: Vec, direction: Vec) -> Vec:
    base, apex = core[0] * direction[0], core[1] * direction[0] + core[2] * direction[1]
    if apex > max(base, 0.0):
        return core[1], core[2], 0.0
    return (core[0], 0.0, 0.0) if base > 0.0 else ZERO


@helper
def on_triangle(core: Vec, point: Vec) -> Vec:
    """The nearest point of it, in its own frame."""
    x, y, _ = point
    base, apex = (core[0] - x, -y, 0.0), (core[1] - x, core[2] - y, 0.0)
    shares = triangle_shares((-x, -y, 0.0), base, apex)[0]
    if min(shares) > 0.0:
        return x, y, 0.0
    return shares[1] * core[0] + shares[2] * core[1], shares[2] * core[2], 0.0


@helper
def segment_share(p: Vec, q: Vec) -> tuple[float, float]:
    """The share of the way to `q` that is nearest the origin, and the squared distance there."""
    edge = sub(q, p)
    share = clamp(-dot(p, edge) / max(dot(edge, edge), 1e-300), 0.0, 1.0)
    point = along(p, edge, share)
    return share, dot(point, point)


@helper
def triangle_shares(p: Vec, q: Vec, r: Vec) -> tuple[Vec, float]:
    """The weights of the point nearest the origin, and its squared distance."""
    normal = cross(sub(q, p), sub(r, p))
    u, v, w = dot(normal, cross(q, r)), dot(normal, cross(r, p)), dot(normal, cross(p, q))
    if min(u, v, w) > 0.0:
        shares = scale((u, v, w), 1.0 / (u + v + w))
        point = along(along(scale(p, shares[0]), q, shares[1]), r, shares[2])
        return shares, dot(point, point)
    share, best = segment_share(p, q)
    shares = (1.0 - share, share, 0.0)
    share, square = segment_share(q, r)
    if square < best:
        shares, best = (0.0, 1.0 - share, share), square
    share, square = segment_share(r, p)
    if square < best:
        shares, best = (share, 0.0, 1.0 - share), square
    return shares, best
