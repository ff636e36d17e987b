"""Gathers the loose bodies that touch each other into clusters."""

import numpy as np

from drillbay.kernels.blocks import MOST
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
    body_rows: Rows, movers: Table, contacts: Table, rows: Table, ties: Rows, lists: Table
) -> int:
    """Returns how many have 2 to `MOST` bodies. Their contacts are all that no link is part of,
    and are marked as `stacked`."""
    for row in body_rows:
        ties[row], lists[row].size = row, 0
        lists[row].first_body = lists[row].first_contact = NONE
    for index in range(len(contacts)):
        pair = contacts[index].pair
        if not rows[index].jointed and movers[pair[1]].inverse_mass > 0.0:
            ties[root_in(ties, pair[1])] = root_in(ties, pair[0])
    for row in body_rows:
        ties[row] = root_in(ties, row)
        cluster = lists[ties[row]]
        lists[row].place, lists[row].next_body = cluster.size, cluster.first_body
        cluster.size, cluster.first_body = cluster.size + 1, row
    found = 0
    for row in body_rows:
        if 2 <= lists[row].size <= MOST:
            lists[found].root, found = row, found + 1
    for index in range(len(contacts) - 1 if found else -1, -1, -1):
        cluster = lists[ties[contacts[index].pair[0]]]
        if 2 <= cluster.size <= MOST and not rows[index].jointed:
            lists[index].next_contact, cluster.first_contact = cluster.first_contact, index
            rows[index].stacked = True
    return found
