"""Gathers jointed bodies into linkages for the solver."""

import numpy as np
from numpy.typing import NDArray

from drillbay.components.body import Body
from drillbay.components.joint import Joint
from drillbay.components.pose import Pose
from drillbay.ecs import World
from drillbay.kernels.jit import NONE
from drillbay.kernels.linkage import LINK, LINKAGE, ROOT_FREEDOMS


def gather_linkages(world: World) -> tuple[NDArray[np.void], NDArray[np.void]]:
    """Scratch tables of linkages and of their links. Links that have lost a parent stand still."""
    trees = _trees(world)
    linkages, links = np.zeros(len(trees), LINKAGE), np.zeros(sum(map(len, trees)), LINK)
    joints, first = world.table(Joint), 0
    for number, tree in enumerate(trees):
        leading = [
            row for row in tree if joints["present"][row] and joints["leader"][row] not in tree
        ]
        freedoms = leading if joints["present"][tree[0]] else [NONE] * ROOT_FREEDOMS + leading
        linkage = linkages[number]
        linkage["first"], linkage["count"], linkage["freedoms"] = first, len(tree), len(freedoms)
        linkage["joint"][: len(freedoms)] = freedoms
        for link, row in zip(links[first:], tree, strict=False):
            link["row"], link["linkage"], link["parent"], link["freedom"] = row, number, NONE, NONE
            if joints["present"][row]:
                parent, leader = joints["parent"][row], joints["leader"][row]
                link["parent"] = first + tree.index(parent) if parent in tree else NONE
                link["freedom"] = freedoms.index(row if row in leading else leader)
        first += len(tree)
    return linkages, links


def _trees(world: World) -> list[list[int]]:
    """The rows of each linkage, parents first."""
    joints, bodies, poses = world.tables(Joint, Body, Pose)
    members: dict[int, list[int]] = {}
    rows = world.rows(Body, Pose)
    for row in rows[bodies["linkage"][rows] != NONE].tolist():
        members.setdefault(int(bodies["linkage"][row]), []).append(row)
    trees = []
    for root, waiting in members.items():
        tree = [root] if root in waiting and not joints["present"][root] else []
        parents = {row: int(joints["parent"][row]) for row in waiting if joints["present"][row]}
        tree += [
            row
            for row, parent in parents.items()
            if parent == NONE or (poses["present"][parent] and parent not in waiting)
        ]
        for above in tree:  # It grows as it is walked.
            tree += [row for row, parent in parents.items() if parent == above]
        trees.append(tree)
    return [tree for tree in trees if tree]
