"""The Steps pane: the open phase's tasks, those that can be done now first."""

from collections.abc import Iterator

from drillbay.app.hud import words
from drillbay.app.hud.choices import Order
from drillbay.app.hud.team.duties import whose
from drillbay.app.hud.team.roster import Roster
from drillbay.app.hud.window import pages, phrases, rows
from drillbay.app.hud.window.keys import Ask, Pane, Read, Unfold
from drillbay.app.hud.window.look import INNER, SMALL, Button, Sign
from drillbay.app.hud.window.meter import METER_ROOM
from drillbay.app.hud.window.pages import Contents
from drillbay.app.hud.window.rows import Row
from drillbay.app.hud.words import Voice
from drillbay.components.input import Command
from drillbay.formats.mission import ANSWERS, QC, Option, Permit, Phase, Task
from drillbay.formats.scene import Color
from drillbay.render.presence import may
from drillbay.scenario.mission.offers import offers
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.stage import Stage
from drillbay.sim.simulation import Simulation
from drillbay.ui import theme
from drillbay.ui.panel import Face
from drillbay.ui.sheet import Style

_SIGNS: dict[str, Sign] = {"view": "page", "check": "box", "goal": "hand", "confirm": "play"}


def short_objective(phase: Phase, say: Voice) -> str:
    """The Reference pane has the whole of a long one."""
    return pages.clipped(say(phase.objective), INNER - 8, Style(SMALL + 1), say.rtl, 3)


def document_details(option: Option, say: Voice) -> tuple[tuple[str, Color], ...]:
    revision = say.fill(phrases.REVISION, option.revision) if option.revision else ""
    lines = ((revision, theme.ACCENT), (say(option.applicability), theme.MUTED))
    return tuple(line for line in lines if line[0])


def skip_question(progress: MissionProgress, say: Voice, closer: Task | None) -> Contents:
    """Staying is where "Next phase" was, so that a double click is harmless.

    `closer` is the confirmation that was pressed, which going on still gives.
    """
    undone = progress.unfinished if closer else progress.left_undone
    go_on = _answer(closer, 1) if closer else Order(Command.ADVANCE)
    head = rows.heading(say(phrases.SKIP_ASK), say(phrases.SKIP_WHY), say.rtl)
    skipped = (Row("warning", theme.WARN, say(task.label)) for task in undone)
    buttons = (
        Button(go_on, say(phrases.SKIP), theme.WARN),
        Button(Pane.STEPS, say(phrases.STAY)),
    )
    return Contents([head], [rows.drawn(row, say.rtl) for row in skipped], buttons)


class Steps:
    def __init__(
        self, sim: Simulation, progress: MissionProgress, say: Voice, roster: Roster | None
    ) -> None:
        self._sim, self._roster = sim, roster
        self._stage, self._progress, self._say = Stage(sim.world, sim.cast), progress, say
        self._roles = {role.id: role for role in progress.mission.roles}

    def contents(self, unfolded: Task | None, turning: Task | None) -> Contents:
        """`unfolded` shows its options, and `turning` has room for its meter."""
        say, phase = self._say, self._progress.phase
        blocks: list[Face] = []
        headings: dict[Face, Face] = {}
        for task in sorted(phase.tasks, key=self._rank):
            shown = task is unfolded and self._can_pick(task)
            blocks.append(own := rows.drawn(self._row(task, shown), say.rtl))
            if task is turning:
                blocks.append(METER_ROOM)
            if shown:
                options = [rows.drawn(row, say.rtl) for row in self._options(task)]
                blocks += options
                headings |= dict.fromkeys(options, own)
        if phase.advance and not may(self._sim, phase.advance):
            tags = self._whose(phase.advance)
            onward = Row("play", theme.MUTED, self._onward(), tone="quiet", tags=tags)
            blocks.append(rows.drawn(onward, say.rtl))
        head = rows.heading(say(phase.title), short_objective(phase, say), say.rtl)
        return Contents([head], blocks, self._foot(), headings)

    def _rank(self, task: Task) -> tuple[bool, ...]:
        progress = self._progress
        theirs = task in progress.open and not may(self._sim, task.permit)
        return task is not progress.task, task in progress.done, task not in progress.open, theirs

    def _can_pick(self, task: Task) -> bool:
        changeable = task in self._progress.done and not task.must_be_right
        own = may(self._sim, task.permit)
        return own and bool(task.options) and (changeable or task in self._progress.open)

    def _onward(self) -> str:
        last = self._progress.phase is self._progress.mission.played[-1]
        return self._say(phrases.FINISH if last else phrases.NEXT_PHASE)

    def _foot(self) -> tuple[Button, ...]:
        progress, say = self._progress, self._say
        undone = progress.left_undone
        # Where skipping is prevented there is nothing to ask: the refusal says what comes first.
        asks = undone and not progress.rules.prevent_unsafe
        key = Pane.SKIP_QUESTION if asks else Order(Command.ADVANCE)
        loose = any(spec.grab for spec in progress.pack.scene.objects)
        recall = Button(Order(Command.RECALL) if loose else None, say(words.RECALL))
        onward = key if may(self._sim, progress.phase.leaving) else None
        return (recall, Button(onward, self._onward(), theme.RAISED if undone else theme.GOOD))

    def _row(self, task: Task, unfolded: bool) -> Row:
        progress, say = self._progress, self._say
        own = may(self._sim, task.permit)
        if task in progress.done:
            row = self._done(task, unfolded)
            return row if own or task.kind == "view" else row._replace(key=None, action="")
        label, tags = say(task.label), self._tags(task)
        if first := progress.first(task):
            waits = ((say.fill(phrases.FIRST, first.label), theme.MUTED),)
            return Row("lock", theme.MUTED, label, None, "quiet", waits, tags)
        row = Row(_SIGNS.get(task.kind, "dot"), theme.ACCENT, label, tags=tags)
        if not own:
            return row._replace(color=theme.MUTED)
        row = row._replace(tone="current") if task is progress.task else row
        match task.kind:
            case "view":
                return row._replace(key=Read(task.tab), action=say(phrases.OPEN))
            case "check":
                return row._replace(key=_answer(task, 1))
            case "confirm":
                skips = task.completes_phase and progress.unfinished
                asks = skips and not progress.rules.prevent_unsafe
                key = Ask(task.number) if asks else _answer(task, 1)
                return row._replace(key=key, action=say(phrases.CONFIRM))
            case "goal":
                return row._replace(details=self._advice(task), buttons=self._aids(task))
        if not unfolded:
            row = row._replace(key=Unfold(task.number), action=say(phrases.CHOOSE))
        if task in progress.picks:
            row = row._replace(details=((say(phrases.TRY_AGAIN), theme.BAD),))
        return row

    def _done(self, task: Task, unfolded: bool) -> Row:
        progress, say = self._progress, self._say
        row = Row("tick", theme.GOOD, say(task.label), tone="quiet")
        if task.kind == "check":
            return row._replace(sign="ticked", key=_answer(task, 0))
        if task.kind == "view":
            return row._replace(key=Read(task.tab))
        if task not in progress.picks:
            return row
        pick = progress.picks[task][-1]
        sign, color = self._verdict(task, pick)
        details = () if unfolded else ((say(pick.label), theme.TEXT), *self._feedback(pick))
        row = row._replace(sign=sign, color=color, details=details)
        if task.must_be_right or unfolded:
            return row
        return row._replace(key=Unfold(task.number), action=say(phrases.CHANGE))

    def _verdict(self, task: Task, pick: Option) -> tuple[Sign, Color]:
        if not (self._progress.rules.reveal_correctness or task.must_be_right):
            return "dot", theme.MUTED
        return ("tick", theme.GOOD) if pick.right else ("cross", theme.BAD)

    def _feedback(self, pick: Option) -> tuple[tuple[str, Color], ...]:
        if not (pick.feedback and self._progress.rules.reveal_correctness):
            return ()
        return ((self._say(pick.feedback), theme.GOOD if pick.right else theme.WARN),)

    def _options(self, task: Task) -> Iterator[Row]:
        picks, say = self._progress.picks.get(task, []), self._say
        for number, option in enumerate(task.options):
            details, key = document_details(option, say), _answer(task, number)
            row = Row("ring", theme.MUTED, say(option.label), key, details=details, indented=True)
            if option in (picks if task.must_be_right else picks[-1:]):
                sign, color = self._verdict(task, option)
                row = row._replace(sign=sign, color=color, details=details + self._feedback(option))
            yield row

    def _tags(self, task: Task) -> tuple[tuple[str, Color], ...]:
        optional = [(self._say(phrases.OPTIONAL), theme.EDGE)] * task.optional
        if self._roster and self._progress.is_virtual(task):
            return (*optional, (self._say(phrases.VIRTUAL_QC), self._roles[QC].color))
        return (*optional, *self._whose(task.permit))

    def _whose(self, permit: Permit) -> tuple[tuple[str, Color], ...]:
        if self._roster:
            return whose(self._roster, permit)
        return tuple(
            (self._say(self._roles[id].label), self._roles[id].color) for id in permit.roles
        )

    def _advice(self, task: Task) -> tuple[tuple[str, Color], ...]:
        """How to do it is part of the demonstration, and so is paid for where that is."""
        progress, say, how = self._progress, self._say, task.step.instruction
        free, lines = progress.rules.hints, []
        shown = progress.demo[0] if progress.demo else progress.task if free else None
        if task is shown and how != task.label:
            lines.append((say(how), theme.TEXT))
        if task is progress.task and not free:
            lines.append((say(phrases.LEARN_COSTS), theme.WARN))
        return tuple(lines)

    def _aids(self, task: Task) -> tuple[Button, ...]:
        has = offers(self._stage, self._progress, task)
        aids = (
            (
                has.learn,
                Command.HINT,
                phrases.learn(self._progress.rules.hints),
            ),
            (has.take, Command.TAKE, phrases.TAKE),
            (has.do, Command.DO, phrases.DO),
        )
        return tuple(
            Button(Order(command, task.number), self._say(text), theme.AID)
            for offered, command, text in aids
            if offered
        )


def _answer(task: Task, answer: int) -> Order:
    return Order(Command.TASK, ANSWERS * task.number + answer)
