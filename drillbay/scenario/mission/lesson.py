"""What the demonstration of a hands-on task shows, and when. It only reads the world."""

from dataclasses import dataclass
from typing import Literal

from drillbay.components.body import Body
from drillbay.components.collider import Collider
from drillbay.components.errand import Errand
from drillbay.components.hand import Hand
from drillbay.components.pick import Dwell
from drillbay.components.pose import Pose
from drillbay.formats.mission import Task
from drillbay.formats.scene import Scene, ZoneSpec
from drillbay.kernels.body import FREE
from drillbay.kernels.errand import APPLY, FETCH, SEAT, TURN
from drillbay.kernels.vector import distance
from drillbay.scenario.mission.offers import barring, current, item_of
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.mission.states import seated
from drillbay.scenario.stage import Stage

ASKED_SECONDS = 6.0
"""For which one that was asked for plays, whatever the trainee is doing."""
_AT_HAND = 0.04  # m from the box round a control at which a fingertip has begun to press it
_LOOKING = 0.5  # s of dwell, which is more than a passing glance


@dataclass(frozen=True)
class Lesson:
    task: Task
    actor: Literal["item", "finger", "eye"]
    """What the ghost is."""
    item: str
    """What it names: the tool, the part or the control."""
    slot: ZoneSpec | None
    """The labelled slot that the item is to be taken from."""
    since: float
    asked: bool


class Tutor:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._bind()

    def _bind(self) -> None:
        world = self._stage.world
        self._version = world.version
        bodies, hands = world.tables(Body, Hand)
        self._modes, self._holders = bodies["mode"], bodies["holders"]
        self._tips, self._valid = hands["tip"], hands["valid"]
        self._jobs, self._dwelt = world.table(Errand)["job"], world.table(Dwell)["elapsed"]
        self._lows, self._highs = (world.table(Collider)[name] for name in ("low", "high"))
        self._known: tuple[MissionProgress, int, int, int] | None = None
        self._row = 0
        self._lesson: Lesson | None = None

    def lesson(self, progress: MissionProgress) -> Lesson | None:
        """The same object for as long as nothing that it depends on changes."""
        if self._stage.world.version != self._version:
            self._bind()
        if self._state(progress) != self._known:
            self._lesson = lesson = _lesson_due(self._stage, progress)
            self._row = self._stage.cast.rows[lesson.item] if lesson else 0
            self._known = self._state(progress)
        return self._lesson

    def playing(self, progress: MissionProgress, now: float) -> Lesson | None:
        lesson = self.lesson(progress)
        return lesson if lesson and self.plays(lesson, now) else None

    def plays(self, lesson: Lesson, now: float) -> bool:
        """It stops while the trainee is at work on the step, and goes on if they leave off."""
        row = self._row
        if self.flies:
            return False
        if lesson.asked and now - lesson.since < ASKED_SECONDS:
            return True
        if lesson.actor == "eye":
            return bool(self._dwelt.item(row) < _LOOKING)
        return not (self._holders.item(row) or (lesson.actor == "finger" and self._reached(row)))

    @property
    def flies(self) -> bool:
        """The item of the last lesson is on its way to the hand or to its work, or is at it."""
        return self._jobs.item(self._row) in (FETCH, SEAT, APPLY, TURN)

    def _state(self, progress: MissionProgress) -> tuple[MissionProgress, int, int, int]:
        return progress, progress.revision, self._modes.item(self._row), self._jobs.item(self._row)

    def _reached(self, row: int) -> bool:
        (a, b, c), (d, e, f) = self._lows[row].tolist(), self._highs[row].tolist()
        for hand in self._stage.cast.hands:
            x, y, z = self._tips[hand].tolist()
            if max(a - x, b - y, c - z, x - d, y - e, z - f) < _AT_HAND and self._valid.item(hand):
                return True
        return False


def labelled_slots(scene: Scene) -> list[ZoneSpec]:
    return [zone for zone in scene.zones if zone.kind == "snap" and zone.show_label and zone.label]


def slot_of(stage: Stage, name: str) -> ZoneSpec | None:
    """The labelled slot that a thing lies in."""
    body, place = stage.view(name, Body), stage.view(name, Pose).frame[0]
    if not body.present or body.mode == FREE:
        return None
    near = [(distance(zone.position, place), zone) for zone in labelled_slots(stage.cast.scene)]
    inside = [pair for pair in near if pair[0] < pair[1].radius]
    return min(inside, key=lambda pair: pair[0])[1] if inside else None


def _lesson_due(stage: Stage, progress: MissionProgress) -> Lesson | None:
    task, asked = current(progress), progress.demo is not None
    if task is None or not (asked or (progress.rules.hints and not barring(progress, task.goal))):
        return None
    return lesson_for(stage, task, progress.demo[1] if progress.demo else progress.started, asked)


def lesson_for(stage: Stage, task: Task, since: float = 0.0, asked: bool = False) -> Lesson | None:
    """With the things where they are now. A plugin's goal may name none, and has no lesson."""
    goal = task.goal
    item = item_of(stage, goal)
    if item and not (goal.kind == "place" and seated(stage, goal)):
        return Lesson(task, "item", item, slot_of(stage, item), since, asked)
    if goal.target not in stage.cast.rows:
        return None
    actor: Literal["eye", "finger"] = "eye" if goal.kind == "inspect" else "finger"
    return Lesson(task, actor, goal.target, None, since, asked)
