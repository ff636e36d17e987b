"""Reports fingertips and held tools that touch what a mission watches.

A touch that an open task asks for counts at once, and from a little way off. Any other may cost a
mistake, so it counts only when it is meant: it stops on the thing or turns back from it, and the
hand is not at work on something that is asked for.
"""

from drillbay.kernels.approach import AT_WORK, Work, approach, enter_shells, near_gap
from drillbay.kernels.body import FREE
from drillbay.kernels.bounds import bounds_of, within
from drillbay.kernels.collider import cast_at
from drillbay.kernels.events import POINTED_AT, POKED, TOUCHED, Events, emit
from drillbay.kernels.gap import shape_gap
from drillbay.kernels.hand import HISTORY, past_frame
from drillbay.kernels.jit import NONE, Floats, Record, Rows, Table, helper, kernel
from drillbay.kernels.job import FOR_JOB, IDLE, OPEN, SPENT, UNTOLD
from drillbay.kernels.pick import FINGERTIP_RADIUS, Scenery, rests_on
from drillbay.kernels.rotation import frame_of, to_local, to_world
from drillbay.kernels.shapes import placed
from drillbay.kernels.snap import CLOSE
from drillbay.kernels.tree import Tree
from drillbay.kernels.vector import Vec, add, distance, dot, length, put, sub, unit, vec

FORGIVEN = 0.015
"""Metres from its target at which a touch that is asked for counts."""
TOOL_SKIN = 0.006
"""Metres from anything else at which a tool touches it."""
_LIFTED = 0.015  # m further off, at which a touch has ended
_ADVANCE, _RECOIL = 0.003, 0.004  # m on that show it has not stopped, and m back that it has
_PAUSE, _BUSY_PAUSE = 0.12, 0.6  # s without advancing: the longer for a tool to or from a job
_AHEAD = 0.12  # m within which a fingertip is on its way to something
_IN_PALM = 0.04  # m from the grip
_LET_GO = 0.05  # of a grip's strength, which takes 0.2 s to fade so far


@kernel
def watch_touches(
    rows: Rows,
    hand_rows: Rows,
    work: Work,
    tree: Tree,
    tools: Table,
    hands: Table,
    grips: Table,
    pointers: Table,
    buttons: Table,
    bodies: Table,
    snappables: Table,
    scene: Scenery,
    simplex: Floats,
    events: Events,
    dt: float,
) -> None:
    things = work[2]
    for slot, hand_row in enumerate(hand_rows):
        hand, grip, pointer = hands[hand_row], grips[hand_row], pointers[hand_row]
        held = grip.held
        armed = held != NONE and tools[held].present != 0
        by = held if armed else hand_row if held == NONE and hand.valid else NONE
        busy = armed and approach(held, tools[held], bodies[held], work, tree, scene)
        if held != NONE or grip.strength > _LET_GO or _is_taking(things, hand, grip, scene):
            _take_back_press(hand_row, pointer.touching, things, buttons, events)
        if held != NONE and things[held].present and bodies[held].mode == FREE:
            enter_shells(held, bodies[held], work, tree, scene)
        if pointer.clicked and held == NONE:
            _click_through(hand_row, pointer, rows, things, buttons, tree, scene, events)
        point = past_frame(hand, 0)[0] if armed else vec(hand.tip)
        for row in rows:
            thing = things[row]
            if by in (NONE, row) or (thing.control and not armed):
                thing.by[slot] = NONE
                continue
            job = _job_on(row, by, work)
            is_open = job != NONE and work[1][job].state == OPEN
            asked = (is_open if armed else thing.wanted != 0) and not thing.guarded
            reach = FORGIVEN if asked else TOOL_SKIN if armed else FINGERTIP_RADIUS
            lasting = thing.by[slot] == by
            reach += _LIFTED if lasting else 0.0
            if armed and tools[held].seat != NONE:
                touches = tools[held].seat == row
            elif armed:
                touches = asked and _encloses(thing, scene[1][row], tools[held], scene[1][held])
                touches = touches or _tool_is_on(held, row, reach, scene, simplex)
            else:
                touches = near_gap(point, row, reach, scene) < reach
            if not touches:
                thing.by[slot] = NONE
                continue
            if not lasting:
                _begin(thing, slot, by, point, hand, pointer)
            if asked and armed:
                if thing.told[slot] != FOR_JOB + job:
                    thing.told[slot] = FOR_JOB + job
                    hand.buzz = max(hand.buzz, 0.6)
                    emit(events, TOUCHED, row, by)
                continue
            if thing.told[slot] != UNTOLD:
                continue
            if armed:
                tool = tools[held]
                aside = tool.nearing != NONE and job == NONE and not thing.guarded
                excused = aside or grip.strength < 1.0 or (tool.working != NONE and not is_open)
                excused |= job == NONE and _is_put_away(
                    bodies[held], snappables[held], scene[1][held]
                )
            else:
                excused = grip.strength > _LET_GO or (
                    not asked and _is_reaching(row, slot, rows, things, hand, grip, pointer, scene)
                )
            passing = armed and not is_open and (busy or _has_turned(held, row, work))
            if excused:
                thing.told[slot] = SPENT
            elif asked or _has_stopped(thing, slot, point, passing, dt):
                thing.told[slot] = FOR_JOB + job if is_open else SPENT
                hand.buzz = max(hand.buzz, 0.3)
                emit(events, TOUCHED, row, by)


@helper
def _click_through(
    hand: int,
    pointer: Record,
    rows: Rows,
    things: Table,
    buttons: Table,
    tree: Tree,
    scene: Scenery,
    events: Events,
) -> None:
    """A click finds what is asked for as a dwell does: though it is tiny, or sunk in something."""
    hit = pointer.target
    if hit != NONE and buttons[hit].present and (things[hit].control or not things[hit].present):
        return
    for row in rows:
        asked = things[row].wanted and not things[row].control and row != hit
        if asked and rests_on(pointer, row, NONE, tree, scene):
            emit(events, POINTED_AT, row, hand)


@helper
def _take_back_press(hand: int, row: int, things: Table, buttons: Table, events: Events) -> None:
    """A hand that hangs a tag beside a breaker has its fingertip there too, and means no press."""
    records, count = events
    if row == NONE or (things[row].wanted and things[row].control):
        return
    kept = 0
    for index in range(count[0]):
        kind, subject, other = records[index].kind, records[index].subject, records[index].other
        if kind == POKED and subject == row and other == hand:
            buttons[row].pressed = 0.0
            buttons[row].on = buttons[row].toggle != 0 and buttons[row].on == 0
        else:
            records[kept].kind, records[kept].subject, records[kept].other = kind, subject, other
            kept += 1
    count[0] = kept


@helper
def _is_put_away(body: Record, part: Record, pose: Record) -> bool:
    at_home = distance(vec(pose.position), vec(body.home_position)) < AT_WORK
    return bool(at_home or part.band == CLOSE)


@helper
def _job_on(row: int, tool: int, work: Work) -> int:
    """The tool's first open job there, or else one that waits."""
    indices, jobs, _ = work
    chosen, best = NONE, IDLE
    for index in indices:
        job = jobs[index]
        if job.target == row and job.tool == tool and job.state > best:
            chosen, best = index, job.state
    return chosen


@helper
def _has_turned(tool: int, row: int, work: Work) -> bool:
    indices, jobs, _ = work
    for index in indices:
        if jobs[index].tool == tool and jobs[index].target == row and jobs[index].turned > 0.0:
            return True
    return False


@helper
def _begin(thing: Record, slot: int, by: int, point: Vec, hand: Record, pointer: Record) -> None:
    motion = sub(past_frame(hand, 0)[0], past_frame(hand, HISTORY)[0])
    push = unit(motion) if length(motion) > 0.001 else vec(pointer.direction)
    put(thing.push[slot], push)
    thing.by[slot], thing.told[slot] = by, UNTOLD
    thing.depth[slot], thing.still[slot] = dot(point, push), 0.0


@helper
def _has_stopped(thing: Record, slot: int, point: Vec, passing: bool, dt: float) -> bool:
    advance = dot(point, vec(thing.push[slot])) - thing.depth[slot]
    thing.still[slot] += dt
    if advance > _ADVANCE:
        thing.depth[slot] += advance
        thing.still[slot] = 0.0
    if passing:
        return bool(thing.still[slot] > _BUSY_PAUSE)
    return bool(thing.still[slot] > _PAUSE or advance < -_RECOIL)


@helper
def _encloses(thing: Record, pose: Record, tool: Record, tool_pose: Record) -> bool:
    """Whether a jaw is in the box round a target. Both may be hollow just there, as rings are."""
    jaw = to_local(frame_of(pose), to_world(frame_of(tool_pose), vec(tool.jaw)))
    centre, extent = vec(thing.centre), vec(thing.extent)
    return within((jaw, jaw), (sub(centre, extent), add(centre, extent)), TOOL_SKIN)


@helper
def _tool_is_on(tool: int, row: int, reach: float, scene: Scenery, simplex: Floats) -> bool:
    """Shapes that are not solid count too."""
    colliders, poses, shapes = scene
    a, b = colliders[tool], colliders[row]
    if not (b.present and within(bounds_of(a), bounds_of(b), reach)):
        return False
    for i in range(a.first, a.first + a.count):
        own = placed(shapes, i, frame_of(poses[tool]))
        for j in range(b.first, b.first + b.count):
            if shape_gap(own, placed(shapes, j, frame_of(poses[row])), reach, simplex) < reach:
                return True
    return False


@helper
def _is_taking(things: Table, hand: Record, grip: Record, scene: Scenery) -> bool:
    """Whether an empty hand is round a part that is asked for."""
    part = grip.hover
    if part == NONE or not things[part].wanted or things[part].guarded:
        return False
    return near_gap(past_frame(hand, 0)[0], part, _IN_PALM, scene) < _IN_PALM


@helper
def _is_reaching(
    row: int,
    slot: int,
    rows: Rows,
    things: Table,
    hand: Record,
    grip: Record,
    pointer: Record,
    scene: Scenery,
) -> bool:
    """Whether a hand is pressing a control, or is at or heading for something that is asked for."""
    colliders, poses, shapes = scene
    pressed = pointer.touching
    if pressed != NONE and (things[pressed].control or not things[pressed].present):
        return True
    if grip.hover != row and _is_taking(things, hand, grip, scene):
        return True
    ray = vec(hand.tip), vec(things[row].push[slot])
    for other in rows:
        thing, collider = things[other], colliders[other]
        if other == row or not (thing.wanted and collider.present):
            continue
        if thing.guarded and not thing.control:
            continue
        if cast_at(collider, frame_of(poses[other]), shapes, ray, FORGIVEN, _AHEAD) < _AHEAD:
            return True
    return False
