"""Puts a mission's events into words."""

from drillbay.app.hud import words
from drillbay.app.hud.notices import Notice, Wording
from drillbay.app.hud.window import phrases
from drillbay.app.hud.words import Voice
from drillbay.formats.mission import Option, Task
from drillbay.formats.scene import Text
from drillbay.scenario.events import Event
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.ui.direction import isolate
from drillbay.ui.figures import exact

_AS_IN_A_DRILL = ("toolError", "safetyViolation", "blocked", "reactionLoop")


def floor_area(size: tuple[float, float], say: Voice) -> str:
    return say.fill(phrases.AREA, *(exact(round(side, 2)) for side in size))


def option_of(task: Task, id: str) -> Option:
    return next(option for option in task.options if option.id == id)


def option_name(option: Option, say: Voice) -> str:
    """Documents may differ only in their revisions."""
    revision = [say.fill(phrases.REVISION, option.revision)] if option.revision else []
    return " · ".join(map(isolate, [say(option.label), *revision]))


def phase_count(progress: MissionProgress, id: str, say: Voice) -> str:
    played = [phase.id for phase in progress.mission.played]
    return say.fill(phrases.PHASE_OF, played.index(id) + 1, len(played))


class Messages:
    def __init__(self, progress: MissionProgress, say: Voice) -> None:
        self._progress, self._say = progress, say
        self._drills = Wording(progress.pack, say)
        self._phases = {phase.id: phase for phase in progress.mission.phases}

    def notice(self, event: Event) -> Notice | None:
        """None for an event that the trainee is not to be told of as it happens."""
        progress, say, fields = self._progress, self._say, event.fields
        task = progress.task_of(event)
        match event.type:
            case "phaseStarted" if progress.mission.mode.subtitles:
                phase = self._phases[fields["phase"]]
                title = f"{phase_count(progress, phase.id, say)}: {isolate(say(phase.title))}"
                return Notice("info", title, say(phase.objective))
            case "boundaryReached":
                title = say.fill(phrases.BOUNDARY, self._phases[fields["phase"]].title)
                return Notice("info", title)
            case "humanFactor":
                name, line = phrases.HUMAN_FACTORS[fields["factor"]]
                return Notice("warning", say(name), say(line))
            case "stepPassed" if task and fields.get("virtual"):
                return Notice("tick", say.fill(phrases.SIGNED_VIRTUALLY, task.label))
            case "stepPassed" if task and task.kind == "goal":
                return Notice("tick", say.fill(words.PASSED_STEP, task.label))
            case "taskUndone" if task and task.kind == "goal":
                return Notice("warning", say.fill(phrases.UNDONE, task.label))
            case "answered" if task:
                return self._answered(task, option_of(task, fields["option"]))
            case "proceduralError" if task and fields["reason"] == "wrongRevision":
                feedback = self._feedback(option_of(task, fields["document"]))
                body = "\n".join(filter(None, (feedback, say(phrases.TRY_AGAIN))))
                return Notice("cross", say(phrases.WRONG_REVISION), body)
            case "proceduralError" | "refused":
                if first := progress.tasks.get(fields.get("first", "")):
                    return Notice("warning", say.fill(phrases.NOT_YET, first.label))
                return Notice(
                    "warning", say(phrases.REFUSALS.get(fields["reason"], phrases.NOT_NOW))
                )
            case "criticalWarning":
                stopped = phrases.PREVENTED if fields["prevented"] else Text()
                body = "\n".join(filter(None, map(say, (progress.rule_of(event).label, stopped))))
                return Notice("cross", say(phrases.CRITICAL_WARNING), body)
            case "sequenceError" | "stepFailed" if task:
                return self._drills.notice(event)
        return self._drills.notice(event) if event.type in _AS_IN_A_DRILL else None

    def _answered(self, task: Task, pick: Option) -> Notice | None:
        say = self._say
        if not pick.right and task.kind == "selectDocument":
            return None  # Its procedural error follows.
        if not pick.right and task.must_be_right:
            return Notice("cross", say(phrases.TRY_AGAIN), self._feedback(pick))
        graded = not all(option.right for option in task.options)
        if not (self._progress.rules.reveal_correctness and (graded or pick.feedback)):
            return None
        if not graded:
            return Notice("info", say(pick.label), say(pick.feedback))
        if pick.right:
            return Notice("tick", say(words.CORRECT), say(pick.feedback))
        return Notice("cross", say(words.INCORRECT), say(pick.feedback))

    def _feedback(self, pick: Option) -> str:
        return self._say(pick.feedback) if self._progress.rules.reveal_correctness else ""
