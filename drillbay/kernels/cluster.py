"""Gathers the loose bodies that touch each other into clusters."""

import numpy as np

from drillbay.kernels.blocks import MOST
from drillbay.kernels.body import is_loose
from drillbay.kernels.island import root_in
from drillbay.kernels.jit import NONE, Rows, Table, helper

CLUSTERS = np.dtype(
    [
        # For the row at a cluster's root:
        ("size", "<i8"),
        ("first_body", "<i8"),
        ("first_contact", "<i8"),
        # For each body's row:
        ("next_body", "<i8"),
        ("place", "<i8"),  # in its cluster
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
) -> int:
    """Returns how many have 2 to `MOST` bodies. Their contacts are all that no link is part of."""
    joins = 0
    for index in range(count):
        pair = contacts[index].pair
        if is_loose(bodies[pair[0]]) and is_loose(bodies[pair[1]]):
            if joins == 0:
                for row in body_rows:
                    ties[row], lists[row].size = row, 0
                    lists[row].first_body = lists[row].first_contact = NONE
            ties[root_in(ties, pair[0])], joins = root_in(ties, pair[1]), joins + 1
    if joins == 0:
        return 0
    for row in body_rows:
        cluster = lists[root_in(ties, row)]
        lists[row].place, lists[row].next_body = cluster.size, cluster.first_body
        cluster.size, cluster.first_body = cluster.size + 1, row
    found = 0
    for row in body_rows:
        if 2 <= lists[row].size <= MOST:
            lists[found].root, found = row, found + 1
    for index in range(count - 1 if found else -1, -1, -1):
        pair = contacts[index].pair
        if movers[pair[0]].link == NONE and movers[pair[1]].link == NONE:
            cluster = lists[root_in(ties, pair[0])]
            lists[index].next_contact, cluster.first_contact = cluster.first_contact, index
    return found
