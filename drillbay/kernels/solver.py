"""The rigid-body solver: sequential impulses over joints, holds and contacts, then one step."""

from drillbay.kernels.advance import advance
from drillbay.kernels.body import FREE, is_loose, is_solved
from drillbay.kernels.bundle import choose_bundles
from drillbay.kernels.cluster import gather_clusters
from drillbay.kernels.contact_rounds import (
    bounce_contacts,
    finish_bundles,
    prepare_contacts,
    settle_contacts,
    solve_bundles,
    solve_singles,
    start_contacts,
)
from drillbay.kernels.contact_rows import mix_surfaces
from drillbay.kernels.hold import bear_weight, partner, prepare_hold, solve_hold, solve_link_hold
from drillbay.kernels.island import grow_still, pace_of, sleep_islands
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.joint import advance_joints, solve_joints, start_joints
from drillbay.kernels.mover import load_body, load_link, read_linkage, tell_linkage
from drillbay.kernels.rotation import frame_of
from drillbay.kernels.stack import solve_stack
from drillbay.kernels.vector import Vec, along, distance, dot, length, put, scale, vec

ITERATIONS, SETTLING_ITERATIONS = 10, 4
# Earlier rounds give the search its first guess, and later ones smooth out what it leaves.
_STACK_ROUNDS = (ITERATIONS - 4, ITERATIONS + 1)
_BOUNCE_ROUND = ITERATIONS + 2
_TOLERANCES = (*(2e-5 * (3**k / 2**k) for k in range(ITERATIONS)), *(3e-4,) * SETTLING_ITERATIONS)
"""m/s in each round: the least change by which a bundle has its neighbours solved again.

A heap is rigid, so one rolling body stirs all of it a little. The next tick's first round goes on
with that work. One tolerance for all rounds would not do: the heap then trembles at just that
speed, whatever it is, and takes every round.
"""
_LEVEL = 0.7  # the cosine of the steepest slope that counts as bearing a part's weight
_KNOCK = 8.0  # haptic amplitude for each N s that a held body takes


@kernel
def solve(
    body_rows: Rows,
    hand_rows: Rows,
    bodies: Table,
    colliders: Table,
    poses: Table,
    shapes: Table,
    hands: Table,
    grips: Table,
    grabbables: Table,
    joints: Table,
    linkages: Table,
    links: Table,
    pool: Table,
    contact_count: Rows,
    movers: Table,
    contact_rows: Table,
    holds: Table,
    ties: Rows,
    clusters: Table,
    stack_rows: Table,
    system: Table,
    sorting: Table,
    bundles: Table,
    points: Table,
    lines: Table,
    watches: Table,
    gravity: Vec,
    dt: float,
) -> None:
    contacts = pool[: contact_count[0]]
    _load(body_rows, bodies, poses, linkages, links, contacts, movers)
    _mix(contacts, contact_rows, movers, bodies, colliders, shapes, gravity)
    stacks = gather_clusters(body_rows, movers, contacts, contact_rows, ties, clusters)
    indices, used = choose_bundles(contacts, contact_rows, movers, sorting, bundles)
    singles, bundled = (indices, contacts, contact_rows), (used, points, lines, watches)
    bounces = prepare_contacts(singles, bundled, movers, gravity, dt)
    for slot, row in enumerate(hand_rows):
        held = grips[row].held
        if held != NONE and is_solved(bodies[held]):
            other, force = partner(row, hand_rows, grips), grabbables[held].max_force
            frame = frame_of(poses[held])
            prepare_hold(holds[slot], row, other, hands, grips, movers[held], frame, force, dt)
            bear_weight(holds[slot], bodies[held], gravity, dt)

    _start(body_rows, bodies, joints, linkages, movers, gravity, dt)
    start_contacts(singles, bundled, movers, links)
    for index in range(len(links)):
        tell_linkage(movers[links[index].row], links, linkages)
    busy = True
    for round_ in range(ITERATIONS + SETTLING_ITERATIONS):
        moved, bounce = round_ >= ITERATIONS, bounces and round_ >= _BOUNCE_ROUND
        tolerance = _TOLERANCES[round_] * pace_of(gravity)
        if round_ == ITERATIONS:
            for index in range(len(links)):
                read_linkage(movers[links[index].row], links, linkages)
            settle_contacts(singles, bundled, movers, tolerance, dt)
            _bear(contacts, contact_rows, bodies, gravity)
            _move(body_rows, bodies, movers, poses, gravity, dt)
            for index in range(len(linkages)):
                advance_joints(linkages[index], links, joints, bodies, poses, dt)
        if round_ in _STACK_ROUNDS and busy:
            for number in range(stacks):
                root = clusters[number].root
                solve_stack(root, clusters, contacts, contact_rows, stack_rows, movers, system[0])
        if round_ == _BOUNCE_ROUND and bounces:
            bounce_contacts(singles, bundled)
        pulled = not moved and _pull(hand_rows, grips, holds, bodies, movers, linkages, links)
        # Joints and contacts come last in each round, so that a hand can never win against them.
        for index in range(len(linkages)):
            solve_joints(linkages[index], joints, not moved, dt)
        if busy or pulled or bounce or round_ == ITERATIONS:
            busy = solve_bundles(bundled, movers, moved, bounce, tolerance)
            busy |= solve_singles(singles, movers, linkages, links, moved)

    finish_bundles(bundled, contacts)
    if _store(body_rows, bodies, movers, gravity, dt):
        sleep_islands(body_rows, bodies, contacts, len(contacts), ties)
    for slot, row in enumerate(hand_rows):
        held = grips[row].held
        if held != NONE and is_solved(bodies[held]):
            put(grips[row].force, scale(vec(holds[slot].impulse), 1.0 / dt))
            hands[row].buzz = max(hands[row].buzz, min(bodies[held].impact * _KNOCK, 0.7))


@helper
def _move(
    body_rows: Rows, bodies: Table, movers: Table, poses: Table, gravity: Vec, dt: float
) -> None:
    for row in body_rows:
        if is_loose(bodies[row]):
            mover = movers[row]
            spin = vec(mover.spin)
            advance(bodies[row], mover, poses[row], gravity, dt)
            mover.jolts += distance(spin, vec(mover.spin)) * mover.reach


@helper
def _load(
    body_rows: Rows,
    bodies: Table,
    poses: Table,
    linkages: Table,
    links: Table,
    contacts: Table,
    movers: Table,
) -> None:
    for row in body_rows:
        if is_solved(bodies[row]):
            bodies[row].impact = 0.0
            load_body(movers[row], bodies[row], poses[row])
    loaded = NONE
    for contact in contacts:
        other = contact.pair[1]
        if other != loaded and not is_solved(bodies[other]):
            load_body(movers[other], bodies[other], poses[other])
            loaded = other
    for index in range(len(links)):
        link = links[index]
        if is_solved(bodies[link.row]):
            freedoms = linkages[link.linkage].freedoms
            load_link(movers[link.row], index, link, freedoms, bodies[link.row])


@helper
def _mix(
    contacts: Table,
    rows: Table,
    movers: Table,
    bodies: Table,
    colliders: Table,
    shapes: Table,
    gravity: Vec,
) -> None:
    for index in range(len(contacts)):
        mix_surfaces(contacts[index], rows[index], movers, colliders, shapes)
        if _guides_a_hand(contacts[index], bodies, gravity):
            rows[index].friction = 0.0


@helper
def _start(
    body_rows: Rows,
    bodies: Table,
    joints: Table,
    linkages: Table,
    movers: Table,
    gravity: Vec,
    dt: float,
) -> None:
    """Lets gravity act, and repeats the joints' last impulses."""
    for row in body_rows:
        if is_loose(bodies[row]):
            put(movers[row].velocity, along(vec(movers[row].velocity), gravity, dt))
    for index in range(len(linkages)):
        start_joints(linkages[index], joints, dt)


@helper
def _pull(
    hand_rows: Rows,
    grips: Table,
    holds: Table,
    bodies: Table,
    movers: Table,
    linkages: Table,
    links: Table,
) -> bool:
    """Returns whether any hand holds a body."""
    holding = False
    for slot, row in enumerate(hand_rows):
        held = grips[row].held
        if held == NONE or not is_solved(bodies[held]):
            continue
        mover, holding = movers[held], True
        if mover.link == NONE:
            solve_hold(holds[slot], mover)
        else:
            read_linkage(mover, links, linkages)
            solve_link_hold(holds[slot], mover, bodies[bodies[held].linkage].mode == FREE)
            tell_linkage(mover, links, linkages)
    return holding


@helper
def _guides_a_hand(contact: Record, bodies: Table, gravity: Vec) -> bool:
    """A trainee cannot feel a snag to ease it off, so the sides of fixed things are smooth."""
    against_fixed = bodies[contact.pair[0]].holders > 0 and not is_solved(bodies[contact.pair[1]])
    return bool(against_fixed and -dot(vec(contact.normal), gravity) < _LEVEL * length(gravity))


@helper
def _bear(contacts: Table, rows: Table, bodies: Table, gravity: Vec) -> None:
    for index in range(len(contacts)):
        contact, load = contacts[index], rows[index].load
        for side in range(2):
            body = bodies[contact.pair[side]]
            if load > 0.0 and is_solved(body):
                body.impact += load
                if (dot(vec(contact.normal), gravity) < 0.0) == (side == 0):
                    body.support = contact.pair[1 - side]


@helper
def _store(body_rows: Rows, bodies: Table, movers: Table, gravity: Vec, dt: float) -> bool:
    """Returns whether any body is ready to sleep."""
    drowsy = False
    for row in body_rows:
        if is_loose(bodies[row]):
            put(bodies[row].velocity, vec(movers[row].velocity))
            put(bodies[row].spin, vec(movers[row].spin))
            drowsy |= grow_still(bodies[row], gravity, dt)
    return drowsy
