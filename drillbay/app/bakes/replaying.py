"""`drillbay replay`, of a bake."""

from argparse import Namespace
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from drillbay.app.bakes.verdict import verify
from drillbay.app.console import log, table
from drillbay.app.displays import Viewing
from drillbay.app.playthrough import Playthrough
from drillbay.app.reply import Reply
from drillbay.app.review.steering import Steering, loop_for
from drillbay.app.sitting import check_screenshot, sit
from drillbay.components.input import Input
from drillbay.records.bake.contents import Bake
from drillbay.records.bake.file import read_bake
from drillbay.records.bake.showing import BakeShowing
from drillbay.records.format import AUTOPILOT, Header
from drillbay.sim.simulation import Simulation


class _Screening:
    """A bake as the frame loop drives it. One moment stays on a display until that is closed."""

    def __init__(
        self, showing: BakeShowing, header: Header, at: float | None, watched: bool
    ) -> None:
        self._showing, self._still = showing, at is not None
        self.sim, self.header = showing.sim, header
        self.path: Path | None = None
        self.live, self.over = False, self._still and not watched
        if at is not None:
            showing.show(at)

    def step(self, given: Input) -> None:
        if not self._still:
            self._showing.step()
            self.over = self._showing.over

    def rest(self) -> None:
        """It writes nothing."""

    def close(self, *, whole: bool = True) -> None:
        """It holds nothing open."""

    def summary(self) -> dict[str, Any]:
        return self._showing.summary()


class _BakePlan:
    def __init__(self, bake: Bake, at: float | None, steering: Steering | None = None) -> None:
        self._bake, self._at, self._whole, self._steering = bake, at, bake.pack(), steering
        self.pack = replace(self._whole, sequence=None)
        """It has no robot, so nothing is planned, and today's solver has no say."""

    def simulation(self) -> Simulation:
        return Simulation(self.pack, self._bake.record["deterministic_seed"])

    def begin(self, sim: Simulation, trainee: str | None, *, watched: bool) -> Playthrough:
        header = Header(self.pack.id, self.pack.source, sim.seed, marks=(AUTOPILOT,))
        if watched and self._steering:
            from drillbay.app.review.bakes import review_of_bake

            return review_of_bake(self._bake, self._whole, sim, header, stays=self._steering.stays)
        return _Screening(BakeShowing(self._bake, self._whole, sim), header, self._at, watched)


def replay_bake(arguments: Namespace, teardown: ExitStack) -> Reply:
    path, at, viewing = arguments.file, arguments.at, Viewing.of(arguments)
    bake = read_bake(path)
    check_screenshot(viewing.screenshot, path)
    sample = None if at is None else bake.sample(at)
    judged = arguments.verify or arguments.against is not None or arguments.overrides
    asked = arguments.against, arguments.overrides, arguments.verify
    verdict = verify(bake, *asked) if judged else Reply()
    if not bake.approved:
        log(f"{path} is not approved. It is for finding out what went wrong.")
    if viewing.display is None and (judged or sample):
        viewing = replace(viewing, display="headless")
    if sample:
        seen = viewing.screenshot or viewing.display != "headless"
        shown = sit(_BakePlan(bake, at), viewing, teardown).reply() if seen else Reply()
        shown = replace(shown, data={**shown.data, "sample": sample}, text=_in_words(sample))
    else:
        plan = _BakePlan(bake, None, None if judged else Steering.of(arguments))
        shown = sit(plan, viewing, teardown, loop=loop_for).reply()
    data = {**shown.data, "bake": str(path), "approved": bake.approved, **verdict.data}
    reply = replace(shown, data=data, text=f"{shown.text}\n{verdict.text}".rstrip())
    return reply.failing(verdict.error, verdict.exit_code) if verdict.error else reply


def _in_words(sample: dict[str, Any]) -> str:
    def figures(values: list[float]) -> str:
        return " ".join(f"{round(value, 5) + 0.0:9.5f}" for value in values)

    rows: list[tuple[str, ...]] = [
        (name, figures(body["position_m"]), figures(body["velocity_m_s"]))
        for name, body in sample["bodies"].items()
    ]
    heading = f"at {sample['time_s']:g} s, +Z up", "position, m", "velocity, m/s"
    return f"{table([heading, *rows])}\nsample: {sample['contents_kg']:.5f} kg"
