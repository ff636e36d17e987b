"""`drillbay check`."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from drillbay.app.reply import Reply
from drillbay.formats.bake_marks import is_bake
from drillbay.formats.loading import (
    Loaded,
    builtin_packs,
    is_model,
    load_model,
    load_pack,
)
from drillbay.formats.overrides import MissionFlag
from drillbay.formats.pack import Pack
from drillbay.formats.plugin import PluginParts
from drillbay.formats.plugin_loading import load_plugins
from drillbay.formats.problems import FileProblems, Problem


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    plugins = load_plugins(arguments.plugins)
    checked = [_check(name, plugins, arguments) for name in arguments.files]
    reply = Reply({"files": [c.data for c in checked]}, "\n".join(c.text for c in checked))
    if failed := [c for c in checked if c.error]:
        error = "\n".join(str(c.error) for c in failed)
        return reply.failing(error, max(c.exit_code for c in failed))
    return reply


def _check(name: str, plugins: Sequence[PluginParts], arguments: Namespace) -> Reply:
    try:
        if name not in builtin_packs() and is_bake(Path(name)):
            return _check_bake(name)
        if is_model(Path(name)):
            return _check_model(name, plugins, arguments)
        overrides = [MissionFlag.mode(arguments.mode)] if arguments.mode else []
        loaded = load_pack(name, overrides, plugins, arguments.allow_download)
        _check_sounds(loaded)
        _check_reach(loaded)
    except FileProblems as refused:
        errors = sum(problem.severity == "error" for problem in refused.problems)
        count = "1 error" if errors == 1 else f"{errors} errors"
        reply = Reply(_entry(name, False, refused.problems), f"{name}: {count}")
        return reply.failing(str(refused), refused.exit_code)
    return _verdict(name, loaded.warnings, _plays(loaded.pack, plugins, arguments))


def _check_model(name: str, plugins: Sequence[PluginParts], arguments: Namespace) -> Reply:
    model, (low, high), warnings = load_model(name)
    runs = _plays(load_pack(name, (), plugins).pack, plugins, arguments) if arguments.play else []
    reply = _verdict(name, warnings, runs)
    facts = {"triangles": model.triangles, "bounds": [low, high], "animations": len(model.clips)}
    size = " x ".join(f"{b - a:.3g}" for a, b in zip(low, high, strict=True))
    said = (
        f"{reply.text}\n  triangles: {model.triangles:,}; size: {size} m; clips: {len(model.clips)}"
    )
    return replace(reply, data={**reply.data, "model": facts}, text=said)


def _plays(pack: Pack, plugins: Sequence[PluginParts], arguments: Namespace) -> list[Reply]:
    """Up to the first that fails."""
    if not (arguments.play and pack.steps):
        return []
    # Only a sequence or --play imports the simulation.
    from drillbay.app.playability import plays

    runs = []
    for run in plays(pack, plugins, arguments.mode, arguments.difficulty):
        runs.append(run)
        if run.error:
            break
    return runs


def _verdict(name: str, warnings: Sequence[Problem], runs: Sequence[Reply]) -> Reply:
    lines = [str(warning) for warning in warnings]
    if not runs:
        return Reply(_entry(name, True, warnings), "\n".join([*lines, f"{name}: ok"]))
    run = runs[-1] if runs[-1].error else runs[0]
    played: dict[str, Any] = {"play": run.data}
    if "mission" in run.data:
        played["plays"] = [_brief(each.data) for each in runs]
    verdict = "not playable" if run.error else f"ok, and the autopilot scores {_scores(runs)}"
    reply = Reply(
        {**_entry(name, not run.error, warnings), **played},
        "\n".join([*lines, f"{name}: {verdict}"]),
    )
    return reply.failing(f"{name}: {run.error}", run.exit_code) if run.error else reply


def _brief(run: Mapping[str, Any]) -> dict[str, Any]:
    kept = {key: run[key] for key in ("difficulty", "outcome", "score", "ticks")}
    return {"mode": run["mission"]["mode"], **kept}


def _scores(runs: Sequence[Reply]) -> str:
    if len(runs) == 1:
        return f"{runs[0].data['score']:g}"
    return ", ".join("{score:g} ({mode}, {difficulty})".format_map(_brief(r.data)) for r in runs)


def _entry(name: str, ok: bool, problems: Sequence[Problem]) -> dict[str, Any]:
    listed = [{"severity": p.severity, "where": p.where, "message": p.message} for p in problems]
    return {"path": name, "ok": ok, "problems": listed}


def _check_bake(name: str) -> Reply:
    from drillbay.records.bake.file import read_bake

    bake = read_bake(Path(name))
    said = f"{name}: ok, an intact bake that is {'' if bake.approved else 'not '}approved"
    return Reply({**_entry(name, True, ()), "approved": bake.approved}, said)


def _check_sounds(loaded: Loaded) -> None:
    """Loading reads only their headers."""
    procedure, problems = loaded.pack.procedure, list[Problem]()
    for sound in procedure.sounds.values() if procedure else ():
        if sound.content:
            from drillbay.devices.audio.decoding import samples_of

            try:
                samples_of(sound)
            except FileProblems as refused:
                problems += refused.problems
    if problems:
        raise FileProblems([*loaded.warnings, *problems])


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
