"""Which colliders may meet in this tick, and which sleepers that wakes."""

from drillbay.kernels.body import ASLEEP, DRIVEN, FREE, LINKED, centre_of_mass
from drillbay.kernels.bounds import bounds_of
from drillbay.kernels.collider import fit_bounds
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import NONE, Rows, kernel
from drillbay.kernels.meeting import COUNT, arm_of, rows_of
from drillbay.kernels.pairs import sift_pairs
from drillbay.kernels.proxy import (
    ACTIVE,
    AWAKE,
    HANDLED,
    MOVED,
    NEAR,
    OUTGROWN,
    RISEN,
    SURVEY,
    Claims,
    Solids,
    ball_bounds,
    claim,
    give_room,
    mark_outgrown,
    rest,
    swept_bounds,
)
from drillbay.kernels.rotation import frame_of
from drillbay.kernels.tree import unsigned
from drillbay.kernels.vector import ZERO, length, scale, vec
from drillbay.kernels.wide_bounds import padded, union, wide_bounds


@kernel
def claim_space(
    body_rows: Rows,
    moved: Rows,
    active: Rows,
    spare: Rows,
    claims: Claims,
    solids: Solids,
    dt: float,
) -> bool:
    """Lists what is awake or moving, and boxes where each just was and is about to be.

    Returns whether pairs have changed.
    """
    (proxies, _, tally, _), (bodies, colliders, _, _) = claims, solids
    before = tally[ACTIVE]
    for index in range(before):
        spare[index] = active[index]
    tally[SURVEY] += 1
    survey, count, driven = tally[SURVEY], 0, len(spare)
    for index in range(len(body_rows)):
        row = unsigned(body_rows[index])
        mode = bodies[row].mode
        if mode in (FREE, LINKED):
            active[count] = row
            count += 1
        elif mode == DRIVEN and (vec(bodies[row].velocity), vec(bodies[row].spin)) != (ZERO, ZERO):
            driven -= 1
            spare[driven] = row
        else:
            continue
        proxies[row].survey = survey
    tally[AWAKE] = count
    for row in spare[driven:]:
        active[count] = row
        count += 1
    travelling = count
    for row in moved[: tally[MOVED]]:
        if proxies[unsigned(row)].survey != survey:
            proxies[row].survey, active[count] = survey, row
            count += 1
    tally[ACTIVE] = count

    risen = handled = stayed = 0
    for index in range(count):
        row = unsigned(active[index])
        body = bodies[row]
        risen += body.island != NONE and body.present and body.mode != ASLEEP
        handled += (body.handled | body.disturbed) != 0 or body.passable[0] != NONE
        stayed += proxies[row].seeks
        if colliders[row].present:
            _claim_ahead(row, index < travelling, claims, solids, dt)
    tally[RISEN], tally[HANDLED] = risen, handled
    for row in spare[: before if stayed < before else 0]:
        if proxies[unsigned(row)].survey != survey and proxies[row].seeks:
            give_room(claims, row, rest(claims, row, solids))
    return bool(tally[OUTGROWN])


@inlined
def _claim_ahead(row: int, travels: bool, claims: Claims, solids: Solids, dt: float) -> None:
    bodies, colliders, poses, shapes = solids
    body, collider, proxy = bodies[row], colliders[row], claims[0][row]
    tight = tumbling = wide_bounds(bounds_of(collider))
    shift, angle = ZERO, 0.0
    if travels:
        if body.disturbed:  # A teleport carries it off with no motion.
            fit_bounds(collider, frame_of(poses[row]), shapes)
        shift, angle = scale(vec(body.velocity), dt), length(vec(body.spin)) * dt
        angle += angle * angle  # A tumbling body's spin can grow within the tick.
        centre, arm = vec(poses[row].position), collider.radius
        if vec(body.centre) != ZERO:
            centre, arm = centre_of_mass(body, poses[row]), arm_of(body, collider)
        tumbling = ball_bounds(centre, arm)
        tight = swept_bounds(collider, tumbling, shift, angle * arm)
    if collider.stirred:
        tight = union(tight, wide_bounds((vec(collider.last_low), vec(collider.last_high))))
    if not proxy.seeks:
        proxy.seeks = 1
        mark_outgrown(claims, row)
    claim(claims, row, padded(tight, NEAR), tumbling, shift, angle)


@kernel
def find_near(listed: Rows, pairs: Rows, claims: Claims, solids: Solids) -> bool:
    """Lists this tick's pairs, and wakes the sleepers among them. Returns whether any woke."""
    bodies, colliders, tally, woke = solids[0], solids[1], claims[2], False
    sift_pairs(listed, pairs, claims)
    for pair in pairs[: tally[COUNT]]:
        a, b = rows_of(pair)
        if bodies[b].mode == ASLEEP and colliders[a].stirred:
            bodies[b].mode, woke = FREE, True
    return woke
