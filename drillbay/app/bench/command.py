"""Checks what it can, times the workload, and then reports, writes and compares."""

import json
from argparse import Namespace
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from drillbay.app.bench import new_process, saved, text
from drillbay.app.bench.comparison import LEAST_REPEATS, compare, require_same_work
from drillbay.app.bench.compile_time import CompileTime
from drillbay.app.bench.machine import describe_machine
from drillbay.app.bench.plot import check_plot, write_plot
from drillbay.app.bench.report import summary
from drillbay.app.bench.runs import Runs, scratch_folder
from drillbay.app.bench.scenes import GENERATED
from drillbay.app.bench.team import TEAM, is_team
from drillbay.app.bench.tenfold import TENFOLD
from drillbay.app.bench.tenfold.command import compare_sizes
from drillbay.app.bench.trace import write_trace
from drillbay.app.bench.workload import Subject, Workload, recorded_hash, subject_of, workload_of
from drillbay.app.console import log, table
from drillbay.app.displays import Viewing
from drillbay.app.outputs import check_output, replacing
from drillbay.app.reply import JUDGED_AGAINST, Reply
from drillbay.app.startup import load_kernels
from drillbay.app.timing.timeline import Timeline
from drillbay.components.input import TICK_RATE
from drillbay.errors import DeviceError, UnusableError
from drillbay.formats.facility.envelope import builtin_layouts
from drillbay.formats.loading import builtin_packs

_HEADLESS_REPEATS = 5


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    if arguments.list:
        return _listing()
    if arguments.scene in TENFOLD:
        return compare_sizes(arguments)
    if is_team(arguments.scene):
        from drillbay.app.bench.team.command import time_team

        return time_team(arguments)
    viewing = _viewing(arguments)
    headless = viewing.display == "headless"
    repeats = arguments.repeats or (_HEADLESS_REPEATS if headless else LEAST_REPEATS)
    compile_time = CompileTime()
    teardown.enter_context(compile_time.counting())
    subject = subject_of(arguments)
    _check_outputs(arguments, repeats)
    before = arguments.compare and saved.read_saved(arguments.compare)
    load_kernels(subject.scene.pack)
    workload = _plan(subject, arguments)
    if workload.stuck is not None:
        stuck = f"There is nothing to time: the autopilot is stuck at step {workload.stuck}"
        return Reply(error=stuck, exit_code=JUDGED_AGAINST)
    data = _heading(subject, workload, viewing)
    if before:
        require_same_work(str(arguments.compare), before.work, saved.work_of(data))

    # These come first, since an open headset must be given frames.
    first_frame, unreached = _first_frame(arguments)
    cold = _cold_compile(arguments) if arguments.cold else None
    runs = Runs(workload, subject.header, viewing, teardown)
    record = subject.attempt and recorded_hash(subject.attempt, workload.ticks)
    results = runs.play(repeats, record[0] if record else None)

    picture = runs.picture()
    if runs.without_gl:
        unreached = f"frame preparation, draw calls and the first frame: {runs.without_gl}"
    data |= summary(results, headless=headless, paced=runs.timeline.period is not None)
    data["record"] = subject.attempt and {
        "matches": record and results.timed[-1].checked_hash == record[1],
        "tick": record and record[0],
        "solver": subject.header.solver,
    }
    data["first_frame_s"] = None if runs.without_gl else first_frame
    data |= {"gpu": picture and picture["renderer"], "picture": picture, "left_out": unreached}
    data["kernels"] = compile_time.figures() | {"cold_s": cold}
    data["machine"] = describe_machine()
    data["comparison"] = before and compare(before, saved.measurement_of(data))
    return _deliver(arguments, data, runs.timeline)


def _listing() -> Reply:
    keys = ("counts", "usual", "least", "greatest")
    scenes = [{"name": n} | {key: getattr(s, key) for key in keys} for n, s in GENERATED.items()]
    rows = [tuple(map(str, scene.values())) for scene in scenes]
    listed = table([("scene", "--size counts", *keys[1:]), *rows], right=(2, 3, 4))
    packs = list(builtin_packs())
    layouts, tenfold = list(builtin_layouts()), list(TENFOLD)
    others = (
        f"These compare one size with ten times it: {', '.join(tenfold)}.\n"
        f"{TEAM}, or {TEAM}:PACK, times a host with --size players.\n"
        f"It also takes a recorded attempt, or any pack or layout: {', '.join(packs + layouts)}."
    )
    return Reply(
        {"scenes": scenes, "tenfold": tenfold, "packs": packs, "layouts": layouts},
        f"{listed}\n\n{others}",
    )


def _viewing(arguments: Namespace) -> Viewing:
    viewing = Viewing.of(arguments)
    overlay = viewing.display == "vr" if arguments.overlay is None else arguments.overlay
    return replace(viewing, display=viewing.display or "headless", overlay=overlay)


def _check_outputs(arguments: Namespace, repeats: int) -> None:
    if repeats < LEAST_REPEATS and (arguments.save or arguments.compare):
        raise UnusableError(
            f"--save and --compare measure noise from repeated runs, and --repeats {repeats} is "
            f"too few. Give {LEAST_REPEATS} or more."
        )
    in_use = [arguments.compare]
    for path in filter(None, (arguments.save, arguments.trace, arguments.plot)):
        check_output(path, in_use)
        in_use.append(path)
    if arguments.plot:
        check_plot(arguments.plot)


def _plan(subject: Subject, arguments: Namespace) -> Workload:
    seconds = arguments.seconds
    if subject.attempt and seconds is not None:
        seconds = min(seconds, subject.attempt.ticks / TICK_RATE)
    if subject.scene.seconds is None:
        log("Planning the inputs.")
    workload = workload_of(subject.scene, seconds)
    if workload.ticks == 0 and workload.stuck is None:
        raise UnusableError(
            f"{arguments.scene}: it ends before its first tick, so there is nothing to time. "
            "Name another workload."
        )
    return workload


def _heading(subject: Subject, workload: Workload, viewing: Viewing) -> dict[str, Any]:
    """What is known before anything is timed. A setting that has no effect is null."""
    seconds = round(workload.ticks / TICK_RATE, 4) if workload.cut else None
    window = viewing.display == "desktop"
    rates = {"headless": viewing.headless_hz, "vr": viewing.hz}
    return {
        "bench_format": saved.FORMAT,
        "scene": subject.scene.pack.id,
        "ticks": workload.ticks,
        "workload": subject.identity() | {"seconds": seconds},
        "settings": {
            "display": viewing.display,
            "hz": rates.get(str(viewing.display)),
            "render_scale": None if window else viewing.render_scale,
            "window": "{}x{}".format(*viewing.window) if window else None,
            "msaa": viewing.msaa,
            "overlay": viewing.overlay,
        },
    }


def _first_frame(arguments: Namespace) -> tuple[float | None, str | None]:
    """Its seconds, or else why it is left out."""
    log("Timing a first frame.")
    try:
        return round(new_process.time_first_frame(arguments), 2), None
    except DeviceError as error:
        return None, f"the first frame: {error}"


def _cold_compile(arguments: Namespace) -> float:
    log("Timing a cold compile, in a temporary cache.")
    with scratch_folder() as folder:
        try:
            return round(new_process.time_cold_compile(arguments, folder), 1)
        except DeviceError as error:
            raise UnusableError(
                f"--cold: {error} Free some memory and temporary space, or leave it out."
            ) from error


def _deliver(arguments: Namespace, data: dict[str, Any], timeline: Timeline) -> Reply:
    reply = Reply(data, text.describe(data))
    try:
        _write_files(arguments, data, timeline)
    except UnusableError as error:
        return reply.failing(str(error), error.exit_code)
    if not (data["comparison"] and data["comparison"]["regressed"]):
        return reply
    slower = [
        f"{text.figure_title(name)} by {figure['change']:.0%}"
        for name, figure in data["comparison"]["figures"].items()
        if figure["verdict"] == "slower"
    ]
    cause = f"It is slower than {arguments.compare}, beyond noise: {', '.join(slower)}."
    return reply.failing(cause, JUDGED_AGAINST)


def _write_files(arguments: Namespace, data: dict[str, Any], timeline: Timeline) -> None:
    title = text.title(data)
    path: Path | None
    if path := arguments.save:
        with replacing(path) as file:
            file.write(f"{json.dumps(data, indent=1)}\n".encode())
    if path := arguments.trace:
        with replacing(path) as file:
            write_trace(file, timeline, title, data["machine"] | {"state_hash": data["state_hash"]})
    if path := arguments.plot:
        with replacing(path) as file:
            write_plot(file, path.suffix, timeline, title, data["machine"])
