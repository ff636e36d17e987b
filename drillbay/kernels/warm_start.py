"""Hands the last tick's impulses on to this tick's contacts."""

from drillbay.kernels.body import CONTACT_POINTS
from drillbay.kernels.jit import NONE, Record, Table, helper
from drillbay.kernels.shapes import MISS
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    add,
    along,
    cross,
    dot,
    perpendicular,
    put,
    scale,
    sub,
    vec,
)

_SAME_POINT = 0.005  # m that a point may move between ticks and keep its impulse
_SAME_NORMAL = 0.9  # and the cosine of the angle by which its normal may turn
_SAME_OUTLINE = 3e-4  # m that points may move and still stand for the same outline
_SAME_FACE = 0.9999  # cosine
_LEAST_SHARE = -0.15  # below which the load's centre is not well within the new points


@helper
def _key(contact: Record) -> tuple[int, int]:
    return contact.pair[2], contact.pair[3]


@helper
def inherit_impulses(new: Table, old: Table) -> None:
    """Between the contacts of one pair of bodies. Starting from the last tick's answer is what
    lets a few iterations hold a body still."""
    cursor = taken = 0
    for index in range(len(new)):
        contact = new[index]
        while cursor < len(old) and _key(old[cursor]) < _key(contact):
            cursor, taken = cursor + 1, 0
        # Against a mesh, one pair of shapes has a contact for each way that the surface faces.
        match, best, candidate = NONE, -MISS, cursor
        while candidate < len(old) and _key(old[candidate]) == _key(contact):
            alike = dot(vec(old[candidate].normal), vec(contact.normal))
            if alike > best and not taken & (1 << (candidate - cursor)):
                match, best = candidate, alike
            candidate += 1
        put(contact.rolling, ZERO)
        for slot in range(CONTACT_POINTS):
            put(contact.impulse[slot], ZERO)
        if best > _SAME_NORMAL:
            taken |= 1 << (match - cursor)
            _inherit(contact, old[match])


@helper
def _inherit(contact: Record, before: Record) -> None:
    put(contact.rolling, vec(before.rolling))
    flat = min(contact.count, before.count) > 2
    if flat and not _same_outline(contact, before) and _spread(contact, before):
        return
    taken = 0
    for slot in range(contact.count):
        match, best = NONE, _SAME_POINT * _SAME_POINT
        for earlier in range(before.count):
            moved = sub(vec(before.point[earlier]), vec(contact.point[slot]))
            if dot(moved, moved) < best and not taken & (1 << earlier):
                match, best = earlier, dot(moved, moved)
        if match != NONE:
            put(contact.impulse[slot], vec(before.impulse[match]))
            taken |= 1 << match


@helper
def _same_outline(contact: Record, before: Record) -> bool:
    matched = 0
    for earlier in range(before.count):
        for slot in range(contact.count):
            moved = sub(vec(contact.point[slot]), vec(before.point[earlier]))
            if dot(moved, moved) < _SAME_OUTLINE * _SAME_OUTLINE:
                matched += 1
                break
    return bool(matched == before.count)


@helper
def _spread(contact: Record, before: Record) -> bool:
    """Other points now stand for the same two faces. They share the load as evenly as keeps its
    centre where it was, or a stack would be jolted whenever its points changed. Returns
    False, and changes nothing, if they cannot."""
    normal, total, moment, middle = vec(contact.normal), ZERO, ZERO, ZERO
    for slot in range(before.count):
        total = add(total, vec(before.impulse[slot]))
        moment = along(moment, vec(before.point[slot]), dot(vec(before.impulse[slot]), normal))
    if dot(total, normal) <= 1e-12 or dot(normal, vec(before.normal)) < _SAME_FACE:
        return False
    for slot in range(contact.count):
        middle = along(middle, vec(contact.point[slot]), 1.0 / contact.count)
    slope = _slope(contact, middle, sub(scale(moment, 1.0 / dot(total, normal)), middle))
    even, shares = 1.0 / contact.count, 0.0
    for slot in range(contact.count):
        share = even + dot(sub(vec(contact.point[slot]), middle), slope)
        if not share > _LEAST_SHARE:
            return False
        shares += max(share, 0.0)
    for slot in range(contact.count):
        share = max(even + dot(sub(vec(contact.point[slot]), middle), slope), 0.0)
        put(contact.impulse[slot], scale(total, share / shares))
    return True


@helper
def _slope(contact: Record, middle: Vec, offset: Vec) -> Vec:
    """How a point's share must grow across the contact to put the load `offset` from `middle`."""
    u = perpendicular(vec(contact.normal))
    v = cross(vec(contact.normal), u)
    uu = vv = 1e-10  # m^2, for points that lie in one line
    uv = 0.0
    for slot in range(contact.count):
        arm = sub(vec(contact.point[slot]), middle)
        x, y = dot(arm, u), dot(arm, v)
        uu, uv, vv = uu + x * x, uv + x * y, vv + y * y
    x, y = dot(offset, u), dot(offset, v)
    return scale(along(scale(u, vv * x - uv * y), v, uu * y - uv * x), 1.0 / (uu * vv - uv * uv))
