"""Gathers the loose bodies that touch each other into clusters, each in order of height."""

import numpy as np

from drillbay.kernels.body import is_loose
from drillbay.kernels.island import root_in
from drillbay.kernels.jit import NONE, Rows, Table, helper
from drillbay.kernels.vector import Vec, dot, vec

MOST = 48
"""Bodies in a cluster. A larger heap would cost too much."""

CLUSTERS = np.dtype(
    [
        # For the row at a cluster's root:
        ("size", "<i8"),
        ("first_body", "<i8"),
        ("first_contact", "<i8"),
        # For each body's row:
        ("next_body", "<i8"),
        ("place", "<i8"),  # in its cluster, from the bottom
        # For each contact:
        ("next_contact", "<i8"),
        # For each cluster:
        ("root", "<i8"),
    ],
    align=True,
)


@helper
def gather_clusters(
    body_rows: Rows,
    bodies: Table,
    movers: Table,
    contacts: Table,
    count: int,
    ties: Rows,
    lists: Table,
    gravity: Vec,
) -> int:
    """Returns how many there are. A cluster's contacts are all that no link takes part in."""
    joins = 0
    for index in range(count):
        pair = contacts[index].pair
        if is_loose(bodies[pair[0]]) and is_loose(bodies[pair[1]]):
            if joins == 0:
                for row in body_rows:
                    ties[row], lists[row].size = row, 0
            ties[root_in(ties, pair[0])], joins = root_in(ties, pair[1]), joins + 1
    if joins == 0:
        return 0
    for row in body_rows:
        lists[root_in(ties, row)].size += 1
        lists[row].first_body = lists[row].first_contact = NONE
    found = 0
    for row in body_rows:
        root = root_in(ties, row)
        if 2 <= lists[root].size <= MOST:
            if lists[root].first_body == NONE:
                lists[found].root, found = root, found + 1
            _insert(lists, root, row, movers, gravity)
    for index in range(count - 1, -1, -1):
        pair = contacts[index].pair
        if movers[pair[0]].link == NONE and movers[pair[1]].link == NONE:
            cluster = lists[root_in(ties, pair[0])]
            lists[index].next_contact, cluster.first_contact = cluster.first_contact, index
    for number in range(found):
        row, place = lists[lists[number].root].first_body, 0
        while row != NONE:
            lists[row].place, place, row = place, place + 1, lists[row].next_body
    return found


@helper
def _insert(lists: Table, root: int, row: int, movers: Table, gravity: Vec) -> None:
    depth, below, above = dot(vec(movers[row].centre), gravity), NONE, lists[root].first_body
    while above != NONE and dot(vec(movers[above].centre), gravity) >= depth:
        below, above = above, lists[above].next_body
    lists[row].next_body = above
    if below == NONE:
        lists[root].first_body = row
    else:
        lists[below].next_body = row
