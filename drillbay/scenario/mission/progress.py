"""How far a mission has got. It follows from the events alone, so a record can rebuild it."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from drillbay.formats.mission import (
    PASS_CONDITIONS,
    PHASES,
    QC,
    SAFETY_GATES,
    Critical,
    Difficulty,
    Option,
    Permit,
    Task,
)
from drillbay.formats.pack import Pack
from drillbay.formats.schema1.names import MISSION_EVENTS
from drillbay.formats.team import Team
from drillbay.scenario.events import Event
from drillbay.scenario.mission.roles import acting_role, role_in_team
from drillbay.scenario.progress import Direction, Progress

Sight: TypeAlias = Literal["normal", "xray", "cutaway"]

_NOTICES = frozenset(
    {
        *("phaseStarted", "boundaryReached", "humanFactor", "answered", "refused", "taskUndone"),
        *("proceduralError", "criticalWarning", "criticalFailure"),
    }
)
_JUDGED_FLAGS = frozenset({*SAFETY_GATES, *PASS_CONDITIONS})
"""The score reads these, so a wrong answer does not set them."""
_EVENTS = frozenset({*_NOTICES, *MISSION_EVENTS, "stepPassed", "hintUsed", "scenarioComplete"})
"""Those that a mission's progress and score follow from."""
_TEAM_EVENTS = frozenset({"playerLeft", "playerRejoined", "grabbed", "released"})
"""These change who may do a task, or who has its tool."""


class MissionProgress(Progress):
    """Its `step` is that of `task`, and `started` is when that became the next one."""

    def __init__(
        self, pack: Pack, difficulty: Difficulty, events: Iterable[Event] = (), team: Team = ()
    ) -> None:
        super().__init__(pack, team=team)
        assert pack.mission is not None
        self.mission = mission = pack.mission
        self.rules = mission.guided if difficulty == "guided" else mission.assessment
        self.tasks = {task.key: task for task in mission.tasks}
        self.phase = mission.phases[0]
        """The open phase, or the last that was."""
        self.state = self.phase.id
        """That phase's id, or DEBRIEF, COMPLETED or FAILED_CRITICAL."""
        self.began: dict[str, float] = {}
        """When each phase did."""
        self.done: dict[Task, float] = {}
        """When each was, oldest first."""
        self.undone: set[Task] = set()
        """Those that have ever been taken back."""
        self.picks: dict[Task, list[Option]] = {}
        self.flags: frozenset[str] = frozenset()
        self.open: tuple[Task, ...] = ()
        """What can be done now, in the pack's order."""
        self.task: Task | None = None
        """The one of those to do next."""
        self.demo: tuple[Task, float] | None = None
        """The demonstration that was last asked for, and when, until its task is done."""
        self.tab: int | None = None
        """The index of the last that was opened."""
        self.sight: Sight = "normal"
        self.warned: dict[str, float] = {}
        """When each critical rule last warned."""
        self.failure: Critical | None = None
        self.boundary = ""
        """The first stub that was met."""
        self.assisted = False
        self.stood_in = False
        """One of the team has acted in a role that nobody holds."""
        self.revision = 0
        """It rises with every change above, so that what shows them knows when to look again."""
        self._settle(0.0)
        for event in events:
            self.apply(event)

    @property
    def running(self) -> bool:
        return self.state == self.phase.id

    @property
    def place(self) -> dict[str, str]:
        if not self.running:
            return {}
        return self.task.place if self.task else {"phase": self.phase.id}

    @property
    def pointed(self) -> Task | None:
        """The hands-on task whose things are highlighted."""
        free = self.task if self.rules.hints and self.mission.mode.highlight else None
        task = self.demo[0] if self.demo else free
        return task if task and task.kind == "goal" else None

    @property
    def unfinished(self) -> list[Task]:
        """The open phase's required tasks that are still to do, less those that would end it."""
        needed = (t for t in self.phase.tasks if not (t.optional or t.completes_phase))
        return [task for task in needed if task not in self.done]

    @property
    def signed(self) -> bool:
        """Whether a task that ends the open phase is done."""
        return any(task.completes_phase and task in self.done for task in self.phase.tasks)

    @property
    def left_undone(self) -> list[Task]:
        """The required tasks that leaving the phase now would skip."""
        last = None if self.signed else self.phase.sign_off
        return self.unfinished + ([last] if last else [])

    def acting_role(self, permit: Permit, seat: int | None) -> str | None:
        """In which the player in `seat` may act, if in any. With no seat, the first that may."""
        if seat is None or not self.crew.team:
            return acting_role(permit)
        return role_in_team(permit, self.crew, seat)

    def is_virtual(self, task: Task) -> bool:
        """Whether the virtual inspector does it, who gives way to a real one."""
        its_kind = task.permit.roles == (QC,) and task.kind in ("check", "confirm")
        return self.mission.mode.virtual_qc and its_kind and QC not in self.crew.present

    def may_skip(self, direction: Direction) -> bool:
        """Never: later tasks rest on the flags of earlier ones. An instructor can do any task."""
        return False

    def is_done(self, key: str) -> bool:
        """False for "", which names no task."""
        return self.tasks.get(key) in self.done

    def task_of(self, event: Event) -> Task | None:
        return self.tasks.get(f"{event.fields.get('phase')}:{event.fields.get('step')}")

    def setter(self, flag: str) -> Task | None:
        """The task to do for a flag: the open phase's if it has one."""
        tasks = (*self.phase.tasks, *self.tasks.values())
        return next((task for task in tasks if flag in task.flags), None)

    def first(self, task: Task) -> Task | None:
        """The prerequisite that `task` waits for, if any."""
        for key in task.after:
            if not self.is_done(key):
                return self.tasks[key]
        return next((self.setter(flag) for flag in task.needs if flag not in self.flags), None)

    def can_read(self, tab: int) -> bool:
        """A tab comes with its phase, or later if each task to view it has yet to open."""
        viewers = [task for task in self.phase.tasks if task.tab == tab]
        phase = self.mission.tabs[tab].phase
        held_back = phase == self.state and viewers and all(map(self.first, viewers))
        return phase in self.began and not held_back

    def guards(self, target: str) -> list[Critical]:
        """The rules that now forbid working on a thing."""
        return [rule for rule in self.in_force() if target in rule.targets]

    def in_force(self) -> list[Critical]:
        reached = PHASES[: PHASES.index(self.phase.id) + 1]
        rules = (rule for rule in self.mission.criticals if rule.flag)
        return [r for r in rules if r.flag not in self.flags and r.from_phase in ("", *reached)]

    def apply(self, event: Event) -> None:
        if event.type in _NOTICES:
            self.notices.append(event)
        index, started = self.index, self.started
        super().apply(event)
        if event.type not in _EVENTS:
            self.revision += bool(self.crew.team) and event.type in _TEAM_EVENTS
            return
        self.stood_in |= event.fields.get("stoodIn", False)
        if event.type == "stepPassed":
            self.index, self.started = index, started
        fields, task = event.fields, self.task_of(event)
        match event.type:
            case "phaseStarted":
                self.phase = next(p for p in self.mission.phases if p.id == fields["phase"])
                self.state, self.began[self.phase.id] = self.phase.id, event.t
            case "missionState":
                self.state = fields["state"]
            case "stepPassed" if task:
                self.done[task] = event.t
            case "taskUndone" if task:
                self.done.pop(task, None)
                self.undone.add(task)
            case "answered" if task:
                picked = next(option for option in task.options if option.id == fields["option"])
                self.picks.setdefault(task, []).append(picked)
            case "hintUsed" | "demoShown" if task:
                self.demo = task, event.t
            case "tabOpened":
                places = [(tab.phase, tab.id) for tab in self.mission.tabs]
                self.tab = places.index((fields["phase"], fields["tab"]))
            case "viewChanged":
                self.sight = fields["view"]
            case "criticalWarning":
                self.warned[fields["rule"]] = event.t
            case "criticalFailure":
                self.failure = self.rule_of(event)
            case "boundaryReached":
                self.boundary = self.boundary or fields["phase"]
            case "assistUsed":
                self.assisted = True
        self._settle(event.t)

    def rule_of(self, event: Event) -> Critical:
        """Of a `criticalWarning` or a `criticalFailure`."""
        task, id = self.task_of(event), event.fields["rule"]
        rules = filter(None, (task.critical if task else None, *self.mission.criticals))
        return next(rule for rule in rules if rule.id == id)

    def _settle(self, now: float) -> None:
        self.revision += 1
        self.flags = frozenset(flag for task in self.done for flag in self._flags_of(task))
        tasks = self.phase.tasks if self.running else ()
        self.open = tuple(t for t in tasks if t not in self.done and self.first(t) is None)
        if self.demo and self.demo[0] not in self.open:
            self.demo = None
        unfinished = bool(self.unfinished)
        wanted = (task for task in self.open if unfinished or not self._can_go_without(task))
        task = min(wanted, key=self._rank, default=None)
        if task is not self.task and self.running:
            self.started = now
        self.task, self.hinted = task, self.demo is not None
        self.index = task.index if task else len(self.pack.steps)

    def _flags_of(self, task: Task) -> list[str]:
        if task not in self.picks:
            return [task.flag] if task.flag else []
        pick = self.picks[task][-1]
        earned = pick.right or task.flag not in _JUDGED_FLAGS
        return [flag for flag in (task.flag if earned else "", pick.flag) if flag]

    def _rank(self, task: Task) -> tuple[bool, bool, bool]:
        """Last of all comes the phase's end, and before it what would break a rule."""
        closes = task.completes_phase and task.kind == "confirm"
        return closes, self._unsafe(task), self._can_go_without(task)

    def _can_go_without(self, task: Task) -> bool:
        """An optional task that the trainee has passed by, or that a rule forbids."""
        later = self.phase.tasks[task.number :]
        return task.optional and (self._unsafe(task) or any(other in self.done for other in later))

    def _unsafe(self, task: Task) -> bool:
        goal = task.goal
        rules = [] if goal.kind == "inspect" else self.guards(goal.target) + self.guards(goal.tool)
        return any(goal.switched is None or rule.state in (None, goal.switched) for rule in rules)
