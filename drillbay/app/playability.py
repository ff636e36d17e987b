"""Has the autopilot play a pack, for `check --play`, and says why it is not playable."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import get_args

from drillbay.app.commands.run import RunPlan
from drillbay.app.displays import Viewing
from drillbay.app.facility_faults import reaction_loop, unmet_step
from drillbay.app.reply import JUDGED_AGAINST, Reply
from drillbay.app.sequences import sequence_trouble
from drillbay.app.sitting import sit
from drillbay.formats.loading import load_source
from drillbay.formats.mission import Difficulty
from drillbay.formats.overrides import MissionFlag
from drillbay.formats.pack import Pack
from drillbay.formats.plugin import PluginParts
from drillbay.records.format import Header


def plays(
    pack: Pack, plugins: Sequence[PluginParts], mode: str | None, difficulty: Difficulty | None
) -> Iterator[Reply]:
    """A mission is played in each mode at each difficulty, unless the caller names one."""
    if pack.mission is None:
        yield _play(pack, difficulty or "guided")
        return
    for id in [mode] if mode else [each.id for each in pack.mission.modes]:
        played = pack
        if id != pack.mission.mode.id:
            overrides = (*pack.source.overrides, MissionFlag.mode(id))
            played = load_source(replace(pack.source, overrides=overrides), plugins).pack
        for level in [difficulty] if difficulty else get_args(Difficulty):
            run = _play(played, level)
            yield replace(run, error=f"{id}, {level}: {run.error}") if run.error else run


def _play(pack: Pack, difficulty: Difficulty) -> Reply:
    plan = RunPlan(pack, Header(pack.id, pack.source, difficulty=difficulty), autopilot=True)
    with ExitStack() as teardown:
        ending = sit(plan, Viewing(), teardown)
    if ending.interrupted:
        raise KeyboardInterrupt
    run = plan.judge(ending)
    if pack.sequence and (trouble := sequence_trouble(run.data["sequence"])):
        return run.failing(trouble, JUDGED_AGAINST)
    if not run.error and (loop := reaction_loop(run.data["events"])):
        return run.failing(loop, JUDGED_AGAINST)
    if run.error or run.data["outcome"] == "passed":
        return run
    if pack.procedure:
        return run.failing(unmet_step(run.data), JUDGED_AGAINST)
    mission = run.data.get("mission", {})
    if rule := mission.get("critical"):
        last = next(e for e in run.data["events"] if e["type"] == "criticalFailure")
        place = last.get("step", last["phase"])
        return run.failing(
            f'The autopilot broke the critical rule "{rule}" at "{place}". '
            "Have an earlier task set the rule's flag, or move its targets clear of the work.",
            JUDGED_AGAINST,
        )
    if unmet := mission.get("unmet"):
        return run.failing(
            f'The autopilot gave right answers, but the flag "{unmet[0]}" that passing needs was '
            "not set. Give it to a required task, or to its right option.",
            JUDGED_AGAINST,
        )
    parts = run.data["score_parts"].items()
    lost = ", ".join(f"{part} {score:g}" for part, score in parts if score not in (None, 100))
    return run.failing(
        f"The autopilot did every step, but scored {run.data['score']:g} against a pass mark of "
        f"{pack.scoring.pass_mark:g} ({lost}). Mend what costs those points, or lower the mark.",
        JUDGED_AGAINST,
    )
