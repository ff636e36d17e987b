"""Runs the passes, and reports them."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

import numpy as np

from drillbay.app.bench import passes
from drillbay.app.bench.scenes import load_scene
from drillbay.app.bench.workload import workload_of
from drillbay.app.collector import settle_memory
from drillbay.app.console import log, table
from drillbay.app.reply import JUDGED_AGAINST, Reply
from drillbay.app.startup import load_kernels
from drillbay.components.input import TICK_RATE
from drillbay.errors import DeviceError
from drillbay.formats.loading import builtin_packs


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    scene = next(iter(builtin_packs())) if arguments.scene is None else arguments.scene
    chosen = load_scene(scene, arguments.size)
    load_kernels(chosen.pack)
    log("Planning the inputs.")
    workload = workload_of(chosen)
    if workload.stuck is not None:
        stuck = f"There is nothing to time: the autopilot is stuck at step {workload.stuck}"
        return Reply(error=stuck, exit_code=JUDGED_AGAINST)
    settle_memory()
    log("Timing ticks.")
    timed = passes.time_ticks(workload)
    busy = (sum(timed.ticks) + sum(timed.recording)) * 1e-9
    data: dict[str, Any] = {
        "scene": chosen.pack.id,
        "ticks": len(timed.ticks),
        "state_hash": timed.state_hash,
        "live_particles": timed.live_particles,
        "times_real_time": round(len(timed.ticks) / TICK_RATE / busy, 1),
        "tick": _spread(timed.ticks),
        "systems": {name: _spread(times) for name, times in passes.time_systems(workload).items()},
        "recording": _spread(timed.recording),
        **dict.fromkeys(("frame_preparation", "draw_calls", "first_frame_s", "gpu", "left_out")),
    }
    log("Timing frames.")
    try:
        frames = passes.time_frames(workload)
        data["frame_preparation"] = _spread(frames.preparation)
        data["draw_calls"], data["gpu"] = frames.draw_calls, frames.renderer
        data["first_frame_s"] = round(passes.time_first_frame(scene, arguments.size), 2)
    except DeviceError as error:
        missing = "the first frame"
        if data["draw_calls"] is None:
            missing = f"frame preparation, draw calls and {missing}"
        data["left_out"] = f"{missing}: {error}"
    return Reply(data, _text(data))


def _spread(nanoseconds: Sequence[int]) -> dict[str, float]:
    p50, p99 = np.percentile(nanoseconds, (50, 99)) / 1000.0
    return {"p50_us": round(float(p50), 1), "p99_us": round(float(p99), 1)}


def _text(data: dict[str, Any]) -> str:
    spreads = {
        "tick": data["tick"],
        **{f"  {name}": spread for name, spread in data["systems"].items()},
        "recording, each tick": data["recording"],
        f"frame preparation, {passes.FRAME_HZ} Hz": data["frame_preparation"],
    }
    rows: list[tuple[str, ...]] = [("microseconds", "p50", "p99")]
    rows += [(n, f"{s['p50_us']:.1f}", f"{s['p99_us']:.1f}") for n, s in spreads.items() if s]
    facts = {
        "speed": f"{data['times_real_time']:g} times real time, with recording",
        "particles": data["live_particles"] and f"{data['live_particles']} alive at the end",
        "draw calls": data["draw_calls"] and f"at most {data['draw_calls']} an eye",
        "first frame": data["first_frame_s"] and f"{data['first_frame_s']:g} s on {data['gpu']}",
        "state hash": data["state_hash"],
        "left out": data["left_out"],
    }
    return "\n\n".join(
        [
            f"{data['scene']}: {data['ticks']} ticks",
            table(rows, right=(1, 2)),
            table([(name, fact) for name, fact in facts.items() if fact]),
        ]
    )
