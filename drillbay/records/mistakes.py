"""What went wrong in an attempt, from its events alone, for every kind of pack."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from drillbay.formats.mission import Option, Task
from drillbay.formats.pack import Pack, Step
from drillbay.formats.scene import Language, Text
from drillbay.records import mistake_words as words
from drillbay.records.attempt import Attempt, damaged
from drillbay.records.quantities import against_gate, against_limit
from drillbay.records.wording import Names, fill, say
from drillbay.scenario.events import Event

Kind: TypeAlias = Literal["safety", "failure", "error"]
_Fields: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True)
class Mistake:
    tick: int
    event: Event
    step: str
    """Its key in `Names.steps`, or "" where no step was open."""
    what: Text = Text()
    kind: Kind = "error"
    """A broken safety rule, a try that missed its limit, or a slip of order, tool or choice."""
    measured: Text = Text()
    """A figure, or else what was done. It is empty where `required` is."""
    required: Text = Text()
    note: Text = Text()
    """The pack's own words: the rule, the question or the feedback."""
    things: tuple[str, ...] = ()
    """The ids of the objects and zones where it happened, the chief one first."""
    wanted: tuple[str, ...] = ()
    """The ids of what should have been used, or of where it should have gone."""

    @property
    def player(self) -> int | None:
        """The seat of the one in a team who made it."""
        seat = self.event.fields.get("player")
        return seat if isinstance(seat, int) else None

    @property
    def has_figures(self) -> bool:
        """Whether `measured` is a reading, and not a deed."""
        fields = self.event.fields
        return "unit" in fields or "quantity" in fields or fields.get("reason") == "wrongReading"

    def line(self, language: Language) -> str:
        if self.measured and self.required:
            return say(fill(words.AGAINST, self.what, self.measured, self.required), language)
        return say(
            fill(words.WITH_NOTE, self.what, self.note) if self.note else self.what, language
        )


def mistakes_of(attempt: Attempt, pack: Pack) -> list[Mistake]:
    """Oldest first. `pack` is the attempt's own. A hint or a refused act is no mistake."""
    teller = _Teller(pack)
    try:
        return [found for tick, event in attempt.events for found in teller.tell(tick, event)]
    except (LookupError, AttributeError, TypeError, ValueError, OverflowError) as error:
        raise damaged(attempt.path, f"an event is incomplete ({error})") from error


class _Teller:
    def __init__(self, pack: Pack) -> None:
        self._pack, self._names = pack, Names(pack)
        self._steps: dict[str, Step] = dict(zip(self._names.steps, pack.steps, strict=True))
        self._tasks = {task.key: task for task in pack.mission.tasks} if pack.mission else {}
        self._open = next(iter(self._steps), "")
        self._tellers: dict[str, Callable[[Mistake, _Fields], Mistake | None]] = {
            "stepFailed": self._failed,
            "stepSkipped": self._skipped,
            "sequenceError": self._out_of_order,
            "proceduralError": self._slipped,
            "toolError": self._wrong_tool,
            "safetyViolation": self._unsafe,
            "quizAnswered": self._quizzed,
            "answered": self._answered,
            "criticalWarning": self._broke_rule,
            "criticalFailure": self._broke_rule,
            "gateChecked": self._gated,
            "sequenceEnded": self._ended,
        }

    def tell(self, tick: int, event: Event) -> Iterator[Mistake]:
        fields = event.fields
        if event.type == "stepPassed" and self._pack.sequence:  # A robot's events name no step.
            keys = [*self._steps, ""]
            self._open = keys[keys.index(fields["step"]) + 1]
        elif event.type == "phaseCompleted":
            for id in fields["skipped"]:
                key = f"{fields['phase']}:{id}"
                left = Mistake(tick, event, key, words.LEFT_UNDONE, wanted=self._aim(key))
                yield replace(left, measured=words.NOT_DONE, required=self._names.step(key))
        elif teller := self._tellers.get(event.type):
            key = self._names.key(fields)
            named = (fields["object"],) if isinstance(fields.get("object"), str) else ()
            if found := teller(Mistake(tick, event, key, things=named), fields):
                things = tuple(dict.fromkeys(filter(None, found.things)))
                wanted = tuple(id for id in found.wanted if id and id not in things)
                yield replace(found, things=things, wanted=wanted)

    def _aim(self, key: str) -> tuple[str, ...]:
        """What a step is done to."""
        goal = self._steps[key].goal if key in self._steps else None
        return tuple(filter(None, (goal.target, goal.zone, goal.lid))) if goal else ()

    def _failed(self, found: Mistake, fields: _Fields) -> Mistake:
        found = replace(found, kind="failure", wanted=self._aim(found.step))
        if fields.get("quantity") == "pressure":
            line, objects = self._steps[found.step].goal.line, self._pack.scene.objects
            gauges = (spec.id for spec in objects if spec.gauge and spec.gauge.line == line)
            found = replace(found, things=tuple(gauges) or found.things, wanted=())
        name, reason = self._names.thing(fields.get("object") or ""), fields.get("reason")
        if reason in ("wrongControl", "wrongItem"):
            return self._wrong_control(found, fields)
        measured, required = against_limit(fields)
        what = words.MISSED.get(fields.get("quantity", ""), words.MISSED_LIMIT)
        what = fill(words.WRONG_READING if reason == "wrongReading" else what, name)
        return replace(found, what=what, measured=measured, required=required)

    def _wrong_control(self, found: Mistake, fields: _Fields) -> Mistake:
        goal = self._steps[found.step].goal
        a_control = goal.kind == "work" and goal.target not in self._pack.installation.by_id
        item = fields["reason"] == "wrongItem"
        named = a_control or item or goal.kind == "use"
        other = named and goal.target not in ("", fields["object"])
        return replace(
            found,
            what=words.WRONG_ITEM if item else words.WRONG_CONTROL,
            measured=self._names.thing(fields["object"]),
            required=self._names.thing(goal.target) if other else self._names.step(found.step),
            wanted=self._aim(found.step),
        )

    def _skipped(self, found: Mistake, fields: _Fields) -> Mistake | None:
        if fields.get("reason") != "retryLimit":
            return None
        found = replace(found, what=words.RETRY_LIMIT, kind="failure", wanted=self._aim(found.step))
        return replace(found, measured=words.NOT_DONE, required=self._names.step(found.step))

    def _out_of_order(self, found: Mistake, fields: _Fields) -> Mistake:
        if fields["reason"] == "liveLine":
            opened = fill(words.OPENED, self._names.thing(fields["object"]))
            return replace(found, what=words.LIVE_LINE, measured=opened, required=words.ISOLATE)
        return self._too_soon(found, fields["attempted"], found.step)

    def _too_soon(self, found: Mistake, tried: str, first: str) -> Mistake:
        required = fill(words.FIRST, self._names.step(first))
        found = replace(found, what=words.OUT_OF_ORDER, wanted=self._aim(first)[:1])
        return replace(found, measured=self._names.step(tried), required=required)

    def _slipped(self, found: Mistake, fields: _Fields) -> Mistake | None:
        match fields.get("reason"):
            case "wrongRevision":
                return None  # It is told with its `answered`.
            case "sequence":
                return self._too_soon(found, found.step, fields["first"])
            case "wrongControl" | "wrongItem":
                return self._wrong_control(found, fields)
        return replace(found, what=words.MISTAKE)

    def _wrong_tool(self, found: Mistake, fields: _Fields) -> Mistake:
        used, needed = (self._names.thing(fields[key]) for key in ("object", "required"))
        found = replace(found, wanted=(fields["required"],))
        return replace(found, what=words.WRONG_TOOL, measured=used, required=needed)

    def _unsafe(self, found: Mistake, fields: _Fields) -> Mistake:
        found = replace(found, kind="safety", what=words.UNPREPARED)
        if fields["reason"] == "zone":
            part, zone = fields.get("object"), fields["zone"]
            what = fill(words.PART_IN_ZONE, self._names.thing(part)) if part else words.HAND_IN_ZONE
            found = replace(found, what=what, things=(zone, *found.things))
            inside = fill(words.INSIDE, self._names.thing(zone))
            return replace(found, measured=inside, required=words.KEEP_OUT)
        if not (prepare := self._steps[found.step].prepare):
            return found
        target = self._steps[found.step].goal.target
        return replace(
            found,
            measured=fill(words.TOUCHED, self._names.thing(target)) if target else words.WENT_ON,
            required=prepare.instruction,
            note=prepare.violation,
            things=self._aim(found.step),
            wanted=(prepare.goal.target,),
        )

    def _quizzed(self, found: Mistake, fields: _Fields) -> Mistake | None:
        if fields["correct"]:
            return None
        question = {each.id: each for each in self._pack.quiz}[fields["question"]]
        given, right = question.options[fields["option"]], question.options[question.answer]
        found = replace(found, what=words.WRONG_ANSWER, note=question.text)
        return replace(found, measured=given, required=right)

    def _answered(self, found: Mistake, fields: _Fields) -> Mistake | None:
        if fields["correct"]:
            return None
        task = self._tasks[found.step]
        pick = {option.id: option for option in task.options}[fields["option"]]
        right = next((_option(option) for option in task.options if option.right), Text())
        what = words.WRONG_DOCUMENT if task.kind == "selectDocument" else words.WRONG_ANSWER
        return replace(found, what=what, measured=_option(pick), required=right, note=pick.feedback)

    def _broke_rule(self, found: Mistake, fields: _Fields) -> Mistake:
        assert self._pack.mission is not None
        task = self._tasks.get(found.step)
        rules = (*self._pack.mission.criticals, *([task.critical] if task else []))
        rule = {each.id: each for each in rules if each}[fields["rule"]]
        ended = found.event.type == "criticalFailure"
        what = words.CRITICAL_FAILURE if ended else words.CRITICAL_WARNING
        found = replace(found, what=what, kind="safety", note=rule.label)
        if found.things and (setter := self._setter(rule.flag)):
            touched = fill(words.TOUCHED, self._names.thing(found.things[0]))
            return replace(found, measured=touched, required=fill(words.FIRST, setter.label))
        return found

    def _setter(self, flag: str) -> Task | None:
        return next((task for task in self._tasks.values() if flag in task.flags), None)

    def _gated(self, found: Mistake, fields: _Fields) -> Mistake | None:
        if fields["passed"]:
            return None
        measured, required = against_gate(fields)
        found = self._of_robot(found, fill(words.GATE, fields["gate"]), fields["objects"])
        return replace(found, measured=measured, required=required)

    def _ended(self, found: Mistake, fields: _Fields) -> Mistake | None:
        missed = fields["status"] == "recovery_required"
        return self._of_robot(found, words.MISSED_CATCH, []) if missed else None

    def _of_robot(self, found: Mistake, what: Text, things: list[str]) -> Mistake:
        vessel = self._pack.sequence.vessel if self._pack.sequence else ""
        return replace(found, step=self._open, what=what, kind="failure", things=(*things, vessel))


def _option(option: Option) -> Text:
    """Documents may differ only in their revisions."""
    return fill(words.REVISION, option.label, option.revision) if option.revision else option.label
