"""The rigid-body solver: sequential impulses over joints, holds and contacts, then one step."""

from drillbay.kernels.advance import advance
from drillbay.kernels.body import FREE, is_loose, is_solved
from drillbay.kernels.cluster import gather_clusters
from drillbay.kernels.contact_rows import (
    bounce_contact,
    contact_load,
    is_unsettled,
    prepare_contact,
    settle_contact,
    solve_contact,
    start_contact,
)
from drillbay.kernels.hold import bear_weight, partner, prepare_hold, solve_hold, solve_link_hold
from drillbay.kernels.island import grow_still, sleep_islands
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
# Of a contact that will bounce, or its first corner would set the body spinning.
_STRUCK_REPEATS = 8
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
    contacts: Table,
    contact_count: Rows,
    movers: Table,
    contact_rows: Table,
    holds: Table,
    ties: Rows,
    clusters: Table,
    stack_rows: Table,
    system: Table,
    gravity: Vec,
    dt: float,
) -> None:
    count = contact_count[0]
    _load(body_rows, bodies, poses, linkages, links, contacts, count, movers)
    for index in range(count):
        contact, row = contacts[index], contact_rows[index]
        prepare_contact(contact, row, movers, colliders, shapes, gravity, dt)
        if _guides_a_hand(contact, bodies, gravity):
            row.friction = 0.0
    for slot, row in enumerate(hand_rows):
        held = grips[row].held
        if held != NONE and is_solved(bodies[held]):
            other, force = partner(row, hand_rows, grips), grabbables[held].max_force
            frame = frame_of(poses[held])
            prepare_hold(holds[slot], row, other, hands, grips, movers[held], frame, force, dt)
            bear_weight(holds[slot], bodies[held], gravity, dt)

    _start(body_rows, bodies, joints, linkages, links, contacts, count, movers, gravity, dt)
    stacks, busy = NONE, True
    for round_ in range(ITERATIONS + SETTLING_ITERATIONS):
        if round_ == ITERATIONS:
            _settle(contacts, count, contact_rows, bodies, movers, linkages, links, gravity, dt)
            _move(body_rows, bodies, movers, poses, gravity, dt)
            for index in range(len(linkages)):
                advance_joints(linkages[index], links, joints, bodies, poses, dt)
        if round_ in _STACK_ROUNDS and busy:
            if stacks == NONE:
                stacks = gather_clusters(body_rows, bodies, movers, contacts, count, ties, clusters)
            for number in range(stacks):
                root = clusters[number].root
                solve_stack(root, clusters, contacts, contact_rows, stack_rows, movers, system[0])
        if round_ == _BOUNCE_ROUND:
            for index in range(count):
                bounce_contact(contacts[index], contact_rows[index])
        if round_ < ITERATIONS:
            busy |= _pull(hand_rows, grips, holds, bodies, movers, linkages, links)
        # Joints and contacts come last in each round, so that a hand can never win against them.
        for index in range(len(linkages)):
            solve_joints(linkages[index], joints, round_ < ITERATIONS, dt)
        if busy or round_ in (ITERATIONS, _BOUNCE_ROUND):
            moved = round_ >= ITERATIONS
            busy = _solve_contacts(contacts, count, contact_rows, movers, linkages, links, moved)

    if _store(body_rows, bodies, movers, gravity, dt):
        sleep_islands(body_rows, bodies, contacts, count, ties)
    for slot, row in enumerate(hand_rows):
        held = grips[row].held
        if held != NONE and is_solved(bodies[held]):
            put(grips[row].force, scale(vec(holds[slot].impulse), 1.0 / dt))
            hands[row].buzz = max(hands[row].buzz, min(bodies[held].impact * _KNOCK, 0.7))


@helper
def _solve_contacts(
    contacts: Table,
    count: int,
    contact_rows: Table,
    movers: Table,
    linkages: Table,
    links: Table,
    moved: bool,
) -> bool:
    """One round, of the contacts that have not settled. Returns whether there were any."""
    busy = False
    for index in range(count):
        contact, row = contacts[index], contact_rows[index]
        a, b = movers[contact.pair[0]], movers[contact.pair[1]]
        repeats = _STRUCK_REPEATS if moved and row.struck else 1
        if row.jointed:
            read_linkage(a, links, linkages)
            read_linkage(b, links, linkages)
            for _ in range(repeats):
                solve_contact(contact, row, a, b, True)
            tell_linkage(a, links, linkages)
            tell_linkage(b, links, linkages)
            busy = True
        else:
            while repeats > 0 and is_unsettled(row, a, b):
                solve_contact(contact, row, a, b, False)
                repeats, busy = repeats - 1, True
    return busy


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
    count: int,
    movers: Table,
) -> None:
    for row in body_rows:
        if is_solved(bodies[row]):
            bodies[row].impact = 0.0
            load_body(movers[row], bodies[row], poses[row])
    loaded = NONE
    for index in range(count):
        other = contacts[index].pair[1]
        if other != loaded and not is_solved(bodies[other]):
            load_body(movers[other], bodies[other], poses[other])
            loaded = other
    for index in range(len(links)):
        link = links[index]
        if is_solved(bodies[link.row]):
            freedoms = linkages[link.linkage].freedoms
            load_link(movers[link.row], index, link, freedoms, bodies[link.row])


@helper
def _start(
    body_rows: Rows,
    bodies: Table,
    joints: Table,
    linkages: Table,
    links: Table,
    contacts: Table,
    count: int,
    movers: Table,
    gravity: Vec,
    dt: float,
) -> None:
    """Lets gravity act, and repeats the last tick's impulses."""
    for row in body_rows:
        if is_loose(bodies[row]):
            put(movers[row].velocity, along(vec(movers[row].velocity), gravity, dt))
    for index in range(len(linkages)):
        start_joints(linkages[index], joints, dt)
    for index in range(count):
        a, b = movers[contacts[index].pair[0]].link, movers[contacts[index].pair[1]].link
        stale = (a != NONE and links[a].lets_go) or (b != NONE and links[b].lets_go)
        start_contact(contacts[index], movers, bool(stale))
    for index in range(len(links)):
        tell_linkage(movers[links[index].row], links, linkages)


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
def _settle(
    contacts: Table,
    count: int,
    contact_rows: Table,
    bodies: Table,
    movers: Table,
    linkages: Table,
    links: Table,
    gravity: Vec,
    dt: float,
) -> None:
    for index in range(len(links)):
        read_linkage(movers[links[index].row], links, linkages)
    for index in range(count):
        contact = contacts[index]
        settle_contact(contact, contact_rows[index], movers, dt)
        load = contact_load(contact)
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
