"""One player's sitting in a team's run."""

from contextlib import ExitStack
from functools import partial
from typing import cast

from drillbay.app.displays import Viewing, change_scene
from drillbay.app.loop import FrameLoop
from drillbay.app.playthrough import Playthrough
from drillbay.app.reply import Reply
from drillbay.app.sitting import Sitting
from drillbay.app.startup import load_kernels
from drillbay.app.team_run.loop import TeamLoop
from drillbay.app.team_run.plan import TeamPlan
from drillbay.app.team_run.talk import Line, Talk
from drillbay.team.voice.chat import Output


def sit_with_team(plan: TeamPlan, line: Line, viewing: Viewing, teardown: ExitStack) -> Reply:
    load_kernels(plan.pack)
    sitting = TeamSitting(plan, line, viewing, teardown)
    return plan.judge(sitting.end_after(sitting.play))


class TeamSitting(Sitting[Playthrough]):
    def __init__(self, plan: TeamPlan, line: Line, viewing: Viewing, teardown: ExitStack) -> None:
        self._team_plan, self._displaced = plan, False
        loop = partial(TeamLoop, plan=plan, hz=viewing.headless_hz, each_frame=self._each_frame)
        # The plan counts the seconds, since those in the lobby are none of the attempt's.
        super().__init__(plan, viewing, teardown, None, loop=loop)
        self._talk = Talk(line, plan.status, self._speaker, plan.wishes.microphone_device)
        teardown.callback(self._talk.close)

    def play(self) -> None:
        if (trainee := self._loop.run()) is None:
            return
        sim, before = self._plan.simulation(), self._sim.pack.scene
        # Where a seat starts can depend on who else has come, and one may have wandered off.
        self._displaced = bool(sim.procedure) or sim.pack.scene.spawn != before.spawn
        if self._displaced and self.display:
            change_scene(self.display, sim.pack.scene)
        self._begin(sim, trainee)
        self._loop.run()

    def _new_loop(self) -> FrameLoop:
        if self.shown:
            self.shown.team = self._team_plan.status
        return super()._new_loop()

    def _each_frame(self) -> None:
        if self._displaced and self.display:  # A window takes up the new scene with its frame.
            self.display.recentre()
        self._displaced = False
        self._talk.update(self._sim)

    def _speaker(self) -> Output | None:
        return cast(Output, self.shown.speaker) if self.shown else None
