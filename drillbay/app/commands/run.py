"""`drillbay run`."""

from argparse import Namespace
from contextlib import ExitStack
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from drillbay.app.console import log
from drillbay.app.displays import Viewing
from drillbay.app.outputs import check_new_attempt
from drillbay.app.playthrough import Idle, Script, Trial
from drillbay.app.reply import Reply
from drillbay.app.sitting import Ending, check_screenshot, sit
from drillbay.formats.facility.loading import load_with_rules
from drillbay.formats.input_file import InputFile
from drillbay.formats.loading import load_pack
from drillbay.formats.pack import Pack
from drillbay.formats.plugin_loading import load_plugins
from drillbay.records.format import AUTOPILOT, INPUT_FILE, SOLO_PRACTICE, Header, now
from drillbay.records.places import free_name, new_attempt_path
from drillbay.sim.simulation import Simulation

if TYPE_CHECKING:
    from drillbay.autopilot.pilot import Autopilot, Stuck


class RunPlan:
    def __init__(
        self,
        pack: Pack,
        header: Header,
        *,
        autopilot: bool = False,
        input_path: Path | None = None,
        idle: bool = False,
        record: Path | None = None,
    ) -> None:
        """With no script and nobody at a display, the autopilot plays, unless `idle`."""
        self._failure: Exception | None = None
        """Why the file of an attempt before the last is not complete."""
        self.pack, self._header, self._record = pack, header, record
        self._autopilot, self._input_path, self._idle = autopilot, input_path, idle
        # Read now, so that its problems are found before anything is opened.
        self._first_input = input_path and InputFile(input_path, pack.scene)
        if self._first_input:
            _warn_about(self._first_input, input_path, header)
        self._trial: Trial | None = None
        self._pilot: Autopilot | None = None

    @property
    def names_its_record(self) -> bool:
        return self._record is not None

    def with_pack(self, pack: Pack) -> "RunPlan":
        """The plan that carries on from this one. Raises `FileProblems` for its input file."""
        plan = copy(self)
        plan.pack, plan._header = pack, replace(self._header, pack_id=pack.id, source=pack.source)
        plan._first_input = self._input_path and InputFile(self._input_path, pack.scene)
        return plan

    def simulation(self) -> Simulation:
        return self._header.simulation(self.pack)

    def begin(self, sim: Simulation, trainee: str | None, *, watched: bool) -> Trial:
        script, marks = self._script(sim, watched)
        marks += (SOLO_PRACTICE,) if self.pack.mission else ()
        header = replace(self._header, marks=marks, started=now())
        path = self._record
        if self._trial is not None and trainee is not None:
            self._failure = self._failure or self._trial.failure
            last = self._trial.header
            # Another person's attempt must never be filed under this participant.
            participant = last.participant if trainee == last.trainee else ""
            if participant != last.participant:
                log(f"The next trainee is not recorded as participant {last.participant}.")
            header = replace(header, trainee=trainee, participant=participant)
            path = path and free_name(path)
        if path is None and watched:
            path = new_attempt_path(self.pack.id)
        self._trial = Trial(sim, header, script, path, real_time=watched)
        if watched:
            log(f"Recording to {path}")
        return self._trial

    def judge(self, ending: Ending[Trial]) -> Reply:
        return ending.judged(self._failure or ending.last.failure, self.stuck)

    @property
    def stuck(self) -> "Stuck | None":
        return self._pilot.stuck if self._pilot else None

    def _script(self, sim: Simulation, watched: bool) -> tuple[Script | None, tuple[str, ...]]:
        if self._input_path is not None:
            first, self._first_input = self._first_input, None
            return first or InputFile(self._input_path, self.pack.scene), (INPUT_FILE,)
        if not self._autopilot:
            if watched:
                return None, ()
            if self._idle:
                return Idle(self.pack.scene), ()
            log("The autopilot plays, since nobody else can.")
        from drillbay.autopilot.pilot import Autopilot

        self._pilot = Autopilot(sim)
        return self._pilot, (AUTOPILOT,)


def _warn_about(script: InputFile, path: Path | None, header: Header) -> None:
    for warning in script.warnings:
        log(str(warning))
    settings = header.describe()
    for key in ("pack", "seed", "difficulty", "overrides", "plugins"):
        if (recorded := script.origin.get(key, settings[key])) != settings[key]:
            log(
                f"{path}: warning: it was recorded with {key} {recorded}, and this run has "
                f"{settings[key]}. Give the same to get the same result."
            )


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    plugins, viewing = load_plugins(arguments.plugins), Viewing.of(arguments)
    load = partial(load_pack, arguments.pack, arguments.overrides, plugins, False)
    if arguments.rules is not None:
        load = partial(
            load_with_rules, arguments.pack, arguments.rules, arguments.overrides, plugins
        )
    if arguments.watch:
        from drillbay.app.watch.watcher import watch

        return watch(load, partial(_plan, arguments), viewing, teardown, arguments.seconds)
    loaded = load()
    for warning in loaded.warnings:
        log(str(warning))
    plan = _plan(arguments, loaded.pack)
    return plan.judge(sit(plan, viewing, teardown, arguments.seconds))


def _plan(arguments: Namespace, pack: Pack) -> RunPlan:
    if arguments.record:
        check_new_attempt(arguments.record)
    check_screenshot(arguments.screenshot, arguments.record, arguments.input)
    return RunPlan(
        pack,
        header_of(arguments, pack, arguments.trainee),
        autopilot=arguments.autopilot,
        input_path=arguments.input,
        idle=arguments.seconds is not None,
        record=arguments.record,
    )


def header_of(arguments: Namespace, pack: Pack, trainee: str) -> Header:
    return Header(
        pack.id,
        pack.source,
        arguments.seed,
        arguments.difficulty,
        arguments.lang,
        trainee,
        participant=arguments.participant,
        condition=arguments.condition,
    )
