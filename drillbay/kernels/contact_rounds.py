"""Takes all the contacts through each of the solver's steps, singly or in bundles."""

from typing import TypeAlias

from drillbay.kernels.bundle import empty_bundle, fill_bundle
from drillbay.kernels.bundle_rows import (
    bounce_bundle,
    finish_bundle,
    prepare_bundle,
    settle_bundle,
    solve_bundle,
    start_bundle,
)
from drillbay.kernels.contact_law import SETTLED, UNSOLVED
from drillbay.kernels.contact_rows import (
    bounce_contact,
    is_unsettled,
    prepare_contact,
    settle_contact,
    solve_contact,
    start_contact,
)
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper
from drillbay.kernels.memory import prefetch
from drillbay.kernels.mover import read_linkage, tell_linkage
from drillbay.kernels.vector import Vec
from drillbay.kernels.wide import WIDTH

Singles: TypeAlias = tuple[Rows, Table, Table]
"""Indices of the contacts that are in no bundle, then all the contacts and their rows."""
Bundles: TypeAlias = tuple[Table, Table, Table, Table]
"""Those in use, their points, the points' lines, and the bundles' watches."""

# Of a contact that will bounce, or its first corner would set the body spinning.
_STRUCK_REPEATS = 8


@helper
def prepare_contacts(
    singles: Singles, bundled: Bundles, movers: Table, gravity: Vec, dt: float
) -> bool:
    """Returns whether anything may bounce."""
    (indices, contacts, rows), (bundles, points, lines, watches), bounces = singles, bundled, False
    for index in indices:
        bounces |= prepare_contact(contacts[index], rows[index], movers, gravity, dt)
    for number in range(len(bundles)):
        bundle, watch = bundles[number], watches[number]
        fill_bundle(bundle, points, contacts, rows, movers)
        for index in bundles[min(number + 1, len(bundles) - 1)].contact:
            prefetch(contacts[index])
        strikes = prepare_bundle(bundle, points, lines, movers, gravity, dt)
        watch.struck, watch.seen = strikes and bundle.end - bundle.first > 1, UNSOLVED
        for lane in range(WIDTH):
            watch.rows[lane], watch.rows[WIDTH + lane] = bundle.own[lane], bundle.other[lane]
        bounces |= strikes
    return bounces


@helper
def start_contacts(singles: Singles, bundled: Bundles, movers: Table, links: Table) -> None:
    """Repeats the last tick's impulses."""
    (indices, contacts, _), (bundles, _, lines, _) = singles, bundled
    for index in indices:
        a, b = movers[contacts[index].pair[0]].link, movers[contacts[index].pair[1]].link
        stale = (a != NONE and links[a].lets_go) or (b != NONE and links[b].lets_go)
        start_contact(contacts[index], movers, bool(stale))
    for bundle in bundles:
        start_bundle(bundle, lines, movers)


@helper
def solve_singles(
    singles: Singles, movers: Table, linkages: Table, links: Table, moved: bool
) -> bool:
    """One round, of the contacts that have not settled. Returns whether there were any."""
    (indices, contacts, rows), busy = singles, False
    for index in indices:
        contact, row = contacts[index], rows[index]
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
def solve_bundles(
    bundled: Bundles, movers: Table, moved: bool, bounce: bool, tolerance: float
) -> bool:
    """Likewise. A change of under `tolerance`, in m/s, unsettles nothing."""
    (bundles, points, lines, watches), busy = bundled, False
    for number in range(len(bundles)):
        watch = watches[number]
        for _ in range(_STRUCK_REPEATS if moved and watch.struck else 1):
            jolts = _jolts_in(watch, movers)
            if not jolts - watch.seen > SETTLED:
                break
            watch.seen, busy = jolts, True
            solve_bundle(bundles[number], points, lines, movers, bounce, tolerance)
    return busy


@inlined
def _jolts_in(watch: Record, movers: Table) -> float:
    total = 0.0
    for lane in range(WIDTH):
        total += movers[watch.rows[lane]].jolts + movers[watch.rows[WIDTH + lane]].jolts
    return total


@helper
def settle_contacts(
    singles: Singles, bundled: Bundles, movers: Table, tolerance: float, dt: float
) -> None:
    """Readies them for the rounds after the move, and notes each one's load."""
    (indices, contacts, rows), (bundles, points, lines, watches) = singles, bundled
    for index in indices:
        settle_contact(contacts[index], rows[index], movers, dt)
    for number in range(len(bundles)):
        bundle = bundles[number]
        if settle_bundle(bundle, points, lines, movers, tolerance, dt):
            watches[number].seen = UNSOLVED
        for lane in range(WIDTH):
            rows[bundle.contact[lane]].load = bundle.load[lane]


@helper
def bounce_contacts(singles: Singles, bundled: Bundles) -> None:
    (indices, contacts, rows), (bundles, points, lines, watches) = singles, bundled
    for index in indices:
        bounce_contact(contacts[index], rows[index])
    for number in range(len(bundles)):
        if bounce_bundle(bundles[number], points, lines):
            watches[number].seen = UNSOLVED


@helper
def finish_bundles(bundled: Bundles, contacts: Table) -> None:
    bundles, points, lines, _ = bundled
    for bundle in bundles:
        finish_bundle(bundle, points, lines)
        empty_bundle(bundle, points, contacts)
