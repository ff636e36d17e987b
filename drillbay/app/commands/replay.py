"""`drillbay replay`."""

from argparse import Namespace
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING

from drillbay.app.console import log
from drillbay.app.displays import Viewing
from drillbay.app.interrupts import Stopper, on_interrupt
from drillbay.app.loop import FrameLoop, VirtualStage
from drillbay.app.playthrough import Rerun
from drillbay.app.reply import INTERRUPTED, JUDGED_AGAINST, Reply
from drillbay.app.review.steering import Steering, loop_for
from drillbay.app.sitting import check_screenshot, sit
from drillbay.components.input import TICK_RATE
from drillbay.errors import UnusableError
from drillbay.formats.bake_marks import is_bake
from drillbay.formats.pack import Pack
from drillbay.formats.plugin_loading import load_plugins
from drillbay.records.attempt import Attempt, read_attempt
from drillbay.records.reopening import pack_of
from drillbay.sim.simulation import SOLVER, Simulation

if TYPE_CHECKING:
    from drillbay.app.review.review import Review


class _ReplayPlan:
    def __init__(self, attempt: Attempt, pack: Pack, arguments: Namespace) -> None:
        self._attempt, self.pack = attempt, pack
        self._steering = Steering.of(arguments)

    def simulation(self) -> Simulation:
        return self._attempt.header.simulation(self.pack)

    def begin(self, sim: Simulation, trainee: str | None, *, watched: bool) -> "Rerun | Review":
        attempt = self._attempt
        if not (watched and self._steering):
            return Rerun(attempt, sim)
        from drillbay.app.review.review import review_of

        return review_of(attempt, sim, stays=self._steering.stays)


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    if is_bake(arguments.file):
        from drillbay.app.bakes.replaying import replay_bake

        return replay_bake(arguments, teardown)
    attempt, viewing = read_attempt(arguments.file), Viewing.of(arguments)
    if arguments.at is not None or arguments.against is not None or arguments.overrides:
        raise UnusableError(
            f"{attempt.path}: this is an attempt, and --at, --against and --set are for a bake. "
            "Leave them out."
        )
    check_screenshot(viewing.screenshot, attempt.path)
    if arguments.verify and viewing.display is None:
        viewing = replace(viewing, display="headless")
    plan = _ReplayPlan(attempt, pack_of(attempt, load_plugins(arguments.plugins), log), arguments)
    if attempt.result is None:
        log(f"{attempt.path} was cut short, or is still being recorded. Playing what it holds.")
    if attempt.header.solver != SOLVER:
        log(f"Another solver made {attempt.path}. Showing its samples, without simulating.")

    ending = sit(plan, viewing, teardown, loop=loop_for)
    rerun = ending.last
    if arguments.verify and not (rerun.over or ending.interrupted or ending.error):
        log("Verifying the rest without the display.")
        with on_interrupt(Stopper().ask):
            FrameLoop(VirtualStage(TICK_RATE), rerun).run()
    reply, difference = ending.reply(), rerun.replay.difference
    reply = replace(reply, data={**reply.data, "cut_short": attempt.result is None})
    if not arguments.verify:
        if not rerun.over:
            log("The replay was stopped early. This is how the attempt stood at that moment.")
        if difference and attempt.header.solver == SOLVER:
            log(f"This replay is not what was recorded: {difference}.")
        return reply

    verified = rerun.over and difference is None
    reply = replace(reply, data={**reply.data, "verified": verified})
    if verified:
        return replace(reply, text=f"{reply.text}\nverified: it reproduces the record")
    if difference:
        return reply.failing(f"{attempt.path}: not verified: {difference}.", JUDGED_AGAINST)
    return reply if reply.error else reply.failing("Interrupted, so not verified.", INTERRUPTED)
