"""Refuses a sequence whose waypoints the arm cannot reach, before anything moves."""

from dataclasses import replace

from drillbay.formats.problems import refuse
from drillbay.formats.sequence import SequenceSpec, Waypoint
from drillbay.kernels.path import KNOT_RATE
from drillbay.kernels.rotation import Frame
from drillbay.kernels.vector import Vec
from drillbay.scenario.sequence import moves
from drillbay.scenario.sequence.planner import Planner

REACHED, ALIGNED = 1e-4, 1e-3
"""Metres and radians within which a solution is on its path."""
_GLANCE = 0.2  # s that each move is cut to, since only its shape matters here
_LEAST_SPARE = 6  # knots


def check_reach(planner: Planner, spec: SequenceSpec, start: Frame, gravity: Vec) -> None:
    """Raises `FileProblems` at the first move that fails, since the rest start from it."""
    for point in (*spec.approach, *spec.collect, *spec.seal, *spec.withdraw):
        start = _visit(planner, start, point)
    if (spare := moves.spare_knots(spec.throw, spec.catch, gravity)) < _LEAST_SPARE:
        refuse(
            spec.throw.where,
            f"the flight is {(_LEAST_SPARE - spare) / KNOT_RATE:.3f} s too short for the gripper "
            'to stop and get ready. Raise "apex", or shorten "brake".',
        )
    toss = moves.toss(start, spec.throw, spec.catch, gravity)
    path = planner.solve(toss.tool)
    _require_reached(planner, spec.throw.where, "all of the throw and its catch")
    # One knot is enough to have this kernel compiled before play.
    planner.check(path[-1:], toss.tool[-1:], ())
    start = tuple(toss.tool["position"][-1].tolist()), start[1]
    for point in (*spec.store, *spec.retreat):
        start = _visit(planner, start, point)


def _visit(planner: Planner, start: Frame, point: Waypoint) -> Frame:
    planner.solve(moves.through(start, [replace(point, seconds=_GLANCE)]))
    _require_reached(planner, point.where, "this waypoint in a straight line")
    return point.position, point.orientation


def _require_reached(planner: Planner, where: str, what: str) -> None:
    miss, angle = float(planner.survey["miss"]), float(planner.survey["miss_angle"])
    if not (miss <= REACHED and angle <= ALIGNED):
        refuse(
            where,
            f"unreachable: the arm cannot reach {what}. It falls short by {miss:.4f} m and "
            f"{angle:.3f} rad. Bring it nearer, turn it, or widen the joints' limits.",
        )
