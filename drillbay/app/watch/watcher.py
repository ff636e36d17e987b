"""Keeps one sitting going through an author's saves."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from drillbay.app.commands.run import RunPlan
from drillbay.app.console import log
from drillbay.app.displays import Viewing
from drillbay.app.playthrough import Trial
from drillbay.app.reply import Reply
from drillbay.app.sitting import Sitting, result_of
from drillbay.app.startup import load_kernels
from drillbay.app.watch.saves import POLL, Saves
from drillbay.formats.loading import Loaded
from drillbay.formats.pack import Pack
from drillbay.formats.problems import FileProblems
from drillbay.sim.simulation import DT

if TYPE_CHECKING:
    from drillbay.app.watch.banner import Banner

Load = Callable[[Callable[[Path], object]], Loaded]
"""Reads the pack as it is now, and tells its argument of each file that it looks at."""


def watch(
    load: Load,
    plan_for: Callable[[Pack], RunPlan],
    viewing: Viewing,
    teardown: ExitStack,
    seconds: float | None,
) -> Reply:
    """The result is that of the last attempt."""
    saves = Saves()
    teardown.callback(saves.close)
    plan = plan_for(_first_good(load, saves).pack)
    sitting = Sitting(plan, viewing, teardown, seconds, interrupt=saves.pending.is_set)
    watcher = _Watcher(load, saves, plan, sitting)
    log("Watching the pack's files. Save one to play it again.")
    ending = sitting.end_after(watcher.play)
    return watcher.plan.judge(ending)


def _first_good(load: Load, saves: Saves) -> Loaded:
    while True:
        try:
            return _read(load, saves)
        except FileProblems as refused:
            if not saves.any_file:
                raise
            log(f"{refused}\nWaiting for a save that mends this. Ctrl-C ends it.")
        # On Windows, Ctrl-C cannot end a wait that has no limit.
        while not saves.pending.wait(POLL):
            pass


def _read(load: Load, saves: Saves) -> Loaded:
    saves.begin_reading()
    loaded = load(saves.note)
    saves.drop_unneeded()
    load_kernels(loaded.pack)
    for warning in loaded.warnings:
        log(str(warning))
    return loaded


class _Watcher:
    def __init__(self, load: Load, saves: Saves, plan: RunPlan, sitting: Sitting[Trial]) -> None:
        self.plan = plan
        self._load, self._saves, self._sitting = load, saves, sitting
        self._reported: Trial | None = None
        self._banner: Banner | None = None
        if sitting.shown and sitting.display:
            from drillbay.app.watch import banner

            language = sitting.playthrough.header.language
            self._banner = banner.Banner(language, sitting.display.kind == "vr")
            sitting.shown.banner = self._banner.panels

    def play(self) -> None:
        sitting, pending = self._sitting, self._saves.pending
        while not sitting.over:
            if pending.is_set():
                self._reload()
            elif self._reported is sitting.playthrough and not sitting.shown:
                pending.wait(POLL)
            else:
                sitting.play()
                if not (sitting.over or pending.is_set()):
                    self._report()
                    sitting.stay()
                    log("Waiting for the next save. Ctrl-C ends it.")

    def _reload(self) -> None:
        sitting = self._sitting
        sitting.playthrough.rest()
        try:
            loaded = _read(self._load, self._saves)
            plan = self.plan.with_pack(loaded.pack)
            sim = plan.simulation()
        except FileProblems as refused:
            log(f"{refused}\nNot reloaded. The last good save stays, until the next mends this.")
            if self._banner:
                self._banner.broken(refused.problems)
            return
        except KeyboardInterrupt:  # Compiling raises it, and the last attempt still has a result.
            sitting.stop()
            return
        self._put_away(sitting.playthrough)
        log(f"Reloaded {loaded.pack.source.name}.")
        self.plan = plan
        sitting.change_plan(plan, sim)
        if self._banner:
            self._banner.reloaded(loaded.warnings)

    def _put_away(self, trial: Trial) -> None:
        """An attempt in which nothing has happened is not worth a file that nobody asked for."""
        trial.close()
        events = trial.sim.events
        if (events and events[-1].t > DT) or not trial.path or self.plan.names_its_record:
            self._report()
            return
        with suppress(OSError):
            trial.path.unlink()

    def _report(self) -> None:
        trial = self._sitting.playthrough
        if self._reported is not trial:
            self._reported = trial
            trial.close()
            log("\n".join(map(str, filter(None, (result_of(trial).text, self.plan.stuck)))))
