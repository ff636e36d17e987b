"""`drillbay check`."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from drillbay.app.reply import JUDGED_AGAINST, Reply
from drillbay.formats.bake_marks import is_bake
from drillbay.formats.loading import Loaded, builtin_packs, is_model, load_model, load_pack
from drillbay.formats.pack import Pack
from drillbay.formats.plugin import PluginParts
from drillbay.formats.plugin_loading import load_plugins
from drillbay.formats.problems import FileProblems, Problem


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    plugins = load_plugins(arguments.plugins)
    checked = [
        _check(name, plugins, arguments.play, arguments.allow_download) for name in arguments.files
    ]
    reply = Reply({"files": [c.data for c in checked]}, "\n".join(c.text for c in checked))
    if failed := [c for c in checked if c.error]:
        error = "\n".join(str(c.error) for c in failed)
        return reply.failing(error, max(c.exit_code for c in failed))
    return reply


def _check(name: str, plugins: Sequence[PluginParts], play: bool, download: bool) -> Reply:
    try:
        if name not in builtin_packs() and is_bake(Path(name)):
            return _check_bake(name)
        if is_model(Path(name)):
            return _check_model(name, plugins, play)
        loaded = load_pack(name, (), plugins, download)
        _check_reach(loaded)
    except FileProblems as refused:
        errors = sum(problem.severity == "error" for problem in refused.problems)
        count = "1 error" if errors == 1 else f"{errors} errors"
        reply = Reply(_entry(name, False, refused.problems), f"{name}: {count}")
        return reply.failing(str(refused), refused.exit_code)
    return _verdict(name, loaded.warnings, loaded.pack if play else None)


def _check_model(name: str, plugins: Sequence[PluginParts], play: bool) -> Reply:
    model, (low, high), warnings = load_model(name)
    reply = _verdict(name, warnings, load_pack(name, (), plugins).pack if play else None)
    facts = {"triangles": model.triangles, "bounds": [low, high], "animations": len(model.clips)}
    size = " x ".join(f"{b - a:.3g}" for a, b in zip(low, high, strict=True))
    said = (
        f"{reply.text}\n  triangles: {model.triangles:,}; size: {size} m; clips: {len(model.clips)}"
    )
    return replace(reply, data={**reply.data, "model": facts}, text=said)


def _verdict(name: str, warnings: Sequence[Problem], played: Pack | None) -> Reply:
    lines = [str(warning) for warning in warnings]
    if not played:
        return Reply(_entry(name, True, warnings), "\n".join([*lines, f"{name}: ok"]))
    run = _play(played)
    verdict = "not playable" if run.error else f"ok, and the autopilot scores {run.data['score']:g}"
    reply = Reply(
        {**_entry(name, not run.error, warnings), "play": run.data},
        "\n".join([*lines, f"{name}: {verdict}"]),
    )
    return reply.failing(f"{name}: {run.error}", run.exit_code) if run.error else reply


def _entry(name: str, ok: bool, problems: Sequence[Problem]) -> dict[str, Any]:
    listed = [{"severity": p.severity, "where": p.where, "message": p.message} for p in problems]
    return {"path": name, "ok": ok, "problems": listed}


def _check_bake(name: str) -> Reply:
    from drillbay.records.bake.file import read_bake

    bake = read_bake(Path(name))
    said = f"{name}: ok, an intact bake that is {'' if bake.approved else 'not '}approved"
    return Reply({**_entry(name, True, ()), "approved": bake.approved}, said)


def _check_reach(loaded: Loaded) -> None:
    if loaded.pack.sequence is None:
        return
    from drillbay.app.startup import compile_progress
    from drillbay.sim.warmup import check_reach

    try:
        with compile_progress() as show:
            check_reach(show, loaded.pack)
    except FileProblems as refused:
        raise FileProblems([*loaded.warnings, *refused.problems]) from None


def _play(pack: Pack) -> Reply:
    # Only a sequence or --play imports the simulation.
    from drillbay.app.commands.run import RunPlan
    from drillbay.app.displays import Viewing
    from drillbay.app.sequences import sequence_trouble
    from drillbay.app.sitting import sit
    from drillbay.records.format import Header

    plan = RunPlan(pack, Header(pack.id, pack.source), autopilot=True)
    with ExitStack() as teardown:
        ending = sit(plan, Viewing(), teardown)
    if ending.interrupted:
        raise KeyboardInterrupt
    run = plan.judge(ending)
    if pack.sequence and (trouble := sequence_trouble(run.data["sequence"])):
        return run.failing(trouble, JUDGED_AGAINST)
    if run.error or run.data["outcome"] == "passed":
        return run
    parts = run.data["score_parts"].items()
    lost = ", ".join(f"{part} {score:g}" for part, score in parts if score not in (None, 100))
    return run.failing(
        f"The autopilot did every step, but scored {run.data['score']:g} against a pass mark of "
        f"{pack.scoring.pass_mark:g} ({lost}). Mend what costs those points, or lower the mark.",
        JUDGED_AGAINST,
    )
