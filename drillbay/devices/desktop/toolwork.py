"""Does with a carried tool what a mouse cannot: lines it up on a target, and makes the strokes."""

from drillbay.components.grab import Grip
from drillbay.components.input import RIGHT
from drillbay.components.tool import Tool
from drillbay.components.touching import Touchable
from drillbay.devices.desktop.camera import Ray
from drillbay.formats.mission import Task
from drillbay.kernels.jit import NONE
from drillbay.kernels.job import IDLE, OPEN
from drillbay.kernels.rotation import Frame, Quat
from drillbay.kernels.scalar import PI, clamp
from drillbay.kernels.vector import Y, across, add, along, cross, dot, length, sub, unit
from drillbay.scenario.mission.tools import job_of, turning_axis, working_pose
from drillbay.scenario.stage import Stage
from drillbay.sim.approach import Approach, approaches, swung
from drillbay.sim.simulation import Simulation

_LOCK_ON, _LET_OFF = 0.03, 0.07  # m from a target's edge to the cursor's ray
_HOVER_SECONDS = 0.25
"""On a target that is not yet due, where a touch is a mistake."""
_DRIVE, _RETURN = 5.0, 7.0  # rad/s
_BESIDE = 0.6  # of the way to the eye: the handle points to the right of it, and hides less


class Toolwork:
    def __init__(self, sim: Simulation, row: int, ray: Ray) -> None:
        self._stage = stage = Stage(sim.world, sim.cast)
        self._tool = sim.world.view(row, Tool)
        tasks = sim.pack.mission.tasks if sim.pack.mission else ()
        self._tasks = [task for task in tasks if task.goal.tool == stage.name(row)]
        self._taken_by: Ray | None = ray
        """The cursor's ray as it took the tool, until that is seen not to be on a nut."""
        self._at: tuple[Task, Approach] | None = None
        self._hovered = self._angle = 0.0
        self._driving = False

    def pose(self, ray: Ray, now: Quat, lined_up: bool, dt: float) -> Frame | None:
        """Where the tool should be, or None if the cursor is on none of its targets."""
        task = self._chosen(ray, dt)
        if task is None:
            self._at = None
            return None
        last, kept = self._at or (None, None)
        if task is not last:
            if last and kept and kept.sweep and last.goal.target == task.goal.target:
                # The handle stays where it is, though the next task may turn the other way.
                self._angle *= dot(*(turning_axis(self._stage, t)[1] for t in (last, task)))
            else:
                kept, self._angle = self._approach(task, ray, now), 0.0
            self._at, self._driving = (task, kept), False
        assert kept is not None
        job = job_of(self._stage, task)
        if job["state"] == OPEN and self._tool.seat == job["target"] and lined_up:
            end = 0.5 * kept.sweep
            step = (_DRIVE if self._driving else -_RETURN) * dt
            self._angle = clamp(self._angle + step, -end, end)
            self._driving ^= self._angle == (end if self._driving else -end)
        return swung(kept.pose, *turning_axis(self._stage, task), self._angle)

    def _chosen(self, ray: Ray, dt: float) -> Task | None:
        """An open task under the cursor, else the one that it is at, else one that waits."""
        states = {task: job_of(self._stage, task)["state"] for task in self._tasks}
        misses = {task: self._miss(task, ray) for task in self._tasks}
        at = self._at[0] if self._at else None
        for task in self._tasks:
            stays = at is not None and at.goal.target == task.goal.target
            if self._resumes(task, misses[task]) or (stays and misses[task] < _LET_OFF):
                misses[task] = min(misses[task], 0.0)
        under = sorted((task for task in misses if misses[task] < _LOCK_ON), key=misses.__getitem__)
        if self._tool.seat == NONE:
            self._taken_by = None
        if due := [task for task in under if states[task] == OPEN]:
            return at if at in due else due[0]
        if at in under:
            return at
        waiting = [task for task in under if states[task] != IDLE]
        self._hovered = self._hovered + dt if waiting else 0.0
        return waiting[0] if self._hovered > _HOVER_SECONDS else None

    def _resumes(self, task: Task, miss: float) -> bool:
        """A tool that hangs on a nut is taken by its handle, and goes on from there."""
        on_it = self._tool.seat == job_of(self._stage, task)["target"]
        return bool(on_it and self._taken_by and miss < self._miss(task, self._taken_by) + _LOCK_ON)

    def _miss(self, task: Task, ray: Ray) -> float:
        offset = sub(turning_axis(self._stage, task)[0], ray.origin)
        size = max(self._stage.view(task.goal.target, Touchable).extent.tolist())
        behind = dot(offset, ray.direction) < 0.0
        return length(offset if behind else across(offset, ray.direction)) - float(size)

    def _approach(self, task: Task, ray: Ray, now: Quat) -> Approach:
        stage, centre = self._stage, turning_axis(self._stage, task)[0]
        grip = stage.world.view(stage.cast.hands[RIGHT], Grip)
        back = unit(sub(ray.origin, centre))
        body = add(centre, along(back, unit(cross(Y, back)), _BESIDE))
        any_way = Approach(working_pose(stage, task, toward=body), back, PI / 6.0)
        return next(approaches(stage, task, grip, now, body), any_way)
