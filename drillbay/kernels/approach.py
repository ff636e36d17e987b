"""Lets what a mission has the trainee carry through the solids that hide or crowd its work."""

from typing import TypeAlias

from drillbay.kernels.body import PASSABLE_LIMIT
from drillbay.kernels.bounds import bounds_of, grown, within
from drillbay.kernels.collider import gap_to
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper
from drillbay.kernels.job import IDLE, OPEN, centre_of
from drillbay.kernels.pick import Scenery
from drillbay.kernels.rotation import frame_of
from drillbay.kernels.shapes import MESH, MISS
from drillbay.kernels.tree import FOUND, Tree, near_box
from drillbay.kernels.vector import Vec, length, vec

Work: TypeAlias = tuple[Rows, Table, Table]
"""The indices of the jobs that have a tool or a zone, all jobs, and the table of touchables."""

AT_WORK = 0.08
"""Metres from its target within which a tool passes through solids, and brushes are free."""
_COMING = 0.2  # m from the target of an open job, within which a tool passes through anything
SHELL_MARGIN = 0.02
"""Metres that a home must be inside the box of a mesh, and that a place of work may be outside."""
_AHEAD = 0.015  # m: further than a tool goes in a tick


@helper
def approach(row: int, tool: Record, body: Record, work: Work, tree: Tree, scene: Scenery) -> bool:
    """Lets a held tool through what lies round its targets. Returns whether it has an open job."""
    (indices, jobs, things), (colliders, poses, _) = work, scene
    busy, nearing, working = False, NONE, NONE
    if tool.working != NONE and _is_close(row, tool.working, things, scene):
        nearing = working = tool.working
    for index in indices:
        job = jobs[index]
        if job.tool == row and job.state != IDLE:
            is_open = job.state == OPEN and not things[job.target].guarded
            busy |= is_open
            if _is_close(row, job.target, things, scene):
                nearing, working = job.target, job.target if is_open else working
    if nearing == NONE and tool.nearing != NONE:
        body.disturbed = 1
    tool.nearing, tool.working = nearing, working
    if tool.seat != NONE:
        return busy
    for other in tree[FOUND][: near_box(tree, grown(bounds_of(colliders[row]), _AHEAD))]:
        solid = colliders[other]
        if other == row or solid.ground:
            continue
        hides = nearing != NONE
        for index in indices:
            job = jobs[index]
            if job.tool == row and job.state != IDLE:
                centre = centre_of(things[job.target], poses[job.target])
                coming = within((centre, centre), bounds_of(colliders[row]), _COMING)
                holds_it = within((centre, centre), bounds_of(solid), 0.0)
                hides |= holds_it or (coming and job.state == OPEN)
        if hides and within(bounds_of(colliders[row]), bounds_of(solid), _AHEAD):
            _let_through(body, other)
    return busy


@helper
def enter_shells(row: int, body: Record, work: Work, tree: Tree, scene: Scenery) -> None:
    """A mesh has no inside, so a part in a casing overlaps nothing, and yet could never leave it.

    A held thing passes through a mesh whose box holds its home, or any place where it is used.
    """
    (indices, jobs, things), (colliders, poses, shapes) = work, scene
    box = grown(bounds_of(colliders[row]), _AHEAD)
    for other in tree[FOUND][: near_box(tree, box)]:
        solid, hollow = colliders[other], False
        for index in range(solid.first, solid.first + solid.count):
            hollow |= shapes[index].kind == MESH
        if not hollow or solid.ground or not within(box, bounds_of(solid), 0.0):
            continue
        home = vec(body.home_position)
        shuts_in = within((home, home), bounds_of(solid), -SHELL_MARGIN)
        for index in indices:
            job = jobs[index]
            if job.tool == row or (job.target == row and job.zone != NONE):
                place = job.target if job.tool == row else job.zone
                at = centre_of(things[place], poses[place])
                shuts_in |= within((at, at), bounds_of(solid), SHELL_MARGIN)
        if shuts_in:
            _let_through(body, other)


@helper
def _is_close(tool: int, row: int, things: Table, scene: Scenery) -> bool:
    reach = AT_WORK + length(vec(things[row].extent))
    return near_gap(centre_of(things[row], scene[1][row]), tool, reach, scene) < reach


@helper
def _let_through(body: Record, other: int) -> None:
    """With no room left, the list is made anew from what the tool still overlaps."""
    for slot in range(PASSABLE_LIMIT):
        if body.passable[slot] in (other, NONE):
            body.passable[slot], body.hiding[slot] = other, 1
            return
    body.disturbed = 1


@helper
def near_gap(point: Vec, row: int, limit: float, scene: Scenery) -> float:
    """MISS where it is plainly over `limit`."""
    colliders, poses, shapes = scene
    if not (colliders[row].present and within((point, point), bounds_of(colliders[row]), limit)):
        return MISS
    return gap_to(colliders[row], frame_of(poses[row]), shapes, point)[0]
