"""Takes all the contacts through each of the solver's steps, singly or in bundles."""

from typing import TypeAlias

from drillbay.kernels.bundle import empty_bundle, fill_bundle
from drillbay.kernels.bundle_rows import (
    bounce_bundle,
    finish_bundle,
    jolts_in,
    prepare_bundle,
    settle_bundle,
    solve_bundle,
    start_bundle,
)
from drillbay.kernels.contact_law import SETTLED
from drillbay.kernels.contact_rows import (
    bounce_contact,
    is_unsettled,
    prepare_contact,
    settle_contact,
    solve_contact,
    start_contact,
)
from drillbay.kernels.jit import NONE, Rows, Table, helper
from drillbay.kernels.mover import read_linkage, tell_linkage
from drillbay.kernels.vector import Vec
from drillbay.kernels.wide import WIDTH

Singles: TypeAlias = tuple[Rows, Table, Table]
"""Indices of the contacts that are in no bundle, then all the contacts and their rows."""
Bundles: TypeAlias = tuple[Table, Table, Table]
"""Those in use, their points, and the points' lines."""

# Of a contact that will bounce, or its first corner would set the body spinning.
_STRUCK_REPEATS = 8


@helper
def prepare_contacts(
    singles: Singles, bundled: Bundles, movers: Table, gravity: Vec, dt: float
) -> bool:
    """Returns whether anything may bounce."""
    (indices, contacts, rows), (bundles, points, lines), bounces = singles, bundled, False
    for index in indices:
        bounces |= prepare_contact(contacts[index], rows[index], movers, gravity, dt)
    for bundle in bundles:
        fill_bundle(bundle, points, contacts, rows, movers)
        bounces |= prepare_bundle(bundle, points, lines, movers, gravity, dt)
    return bounces


@helper
def start_contacts(singles: Singles, bundled: Bundles, movers: Table, links: Table) -> None:
    """Repeats the last tick's impulses."""
    (indices, contacts, _), (bundles, _, lines) = singles, bundled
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
def solve_bundles(bundled: Bundles, movers: Table, moved: bool, bounce: bool) -> bool:
    """Likewise."""
    (bundles, points, lines), busy = bundled, False
    for bundle in bundles:
        for _ in range(_STRUCK_REPEATS if moved and bundle.struck else 1):
            jolts = jolts_in(bundle, movers)
            if not jolts - bundle.seen > SETTLED:
                break
            bundle.seen, busy = jolts, True
            solve_bundle(bundle, points, lines, movers, bounce)
    return busy


@helper
def settle_contacts(singles: Singles, bundled: Bundles, movers: Table, dt: float) -> None:
    """Readies them for the rounds after the move, and notes each one's load."""
    (indices, contacts, rows), (bundles, points, lines) = singles, bundled
    for index in indices:
        settle_contact(contacts[index], rows[index], movers, dt)
    for bundle in bundles:
        settle_bundle(bundle, points, lines, movers, dt)
        for lane in range(WIDTH):
            rows[bundle.contact[lane]].load = bundle.load[lane]


@helper
def bounce_contacts(singles: Singles, bundled: Bundles) -> None:
    (indices, contacts, rows), (bundles, points, lines) = singles, bundled
    for index in indices:
        bounce_contact(contacts[index], rows[index])
    for bundle in bundles:
        bounce_bundle(bundle, points, lines)


@helper
def finish_bundles(bundled: Bundles, contacts: Table) -> None:
    bundles, points, lines = bundled
    for bundle in bundles:
        finish_bundle(bundle, points, lines)
        empty_bundle(bundle, points, contacts)
