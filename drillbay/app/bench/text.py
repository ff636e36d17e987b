"""The figures as tables."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from drillbay.app.bench.scenes import GENERATED
from drillbay.app.console import table

_Data: TypeAlias = Mapping[str, Any]
_STATISTICS = ("p50", "p99", "max", "mean")
_FIGURES = (1, 2, 3, 4)


def describe(data: _Data) -> str:
    runs = "1 run" if data["repeats"] == 1 else f"{data['repeats']} runs"
    blocks = [
        f"{title(data)}: {data['ticks']} ticks, {runs}",
        _times(data),
        _budgets(data),
        _facts(data),
    ]
    if data["comparison"]:
        blocks.append(_comparison(data["comparison"]))
    return "\n\n".join(blocks)


def title(data: _Data) -> str:
    work, name = data["workload"], data["scene"]
    if work["kind"] == "scene":
        counts = GENERATED[name].counts if name in GENERATED else "in size"
        name = f"{name}, {work['size']} {counts}"
    elif work["kind"] == "attempt":
        name = f"an attempt at {name}"
    if work["plugins"]:
        name = f"{name}, with {work['plugins']}"
    hz = data["picture"]["hz"] if data["picture"] else data["settings"]["hz"]
    place = {"vr": "in a headset", "desktop": "in a window", "headless": "headless"}
    where = place[data["settings"]["display"]] + (f" at {hz:g} Hz" if hz else "")
    return f"{name}, seed {work['seed']}, {where}"


def _times(data: _Data) -> str:
    spreads = [
        ("frame", data["frame"]),
        ("  tick", data["tick"]),
        *((f"    {name}", spread) for name, spread in data["systems"].items()),
        ("  recording, each tick", data["recording"]),
        ("  frame preparation", data["frame_preparation"]),
        ("one tick and one preparation", data["tick_and_preparation"]),
        ("drawing, on the processor", data["drawing"]),
        ("drawing, on the GPU", data["gpu_time"]),
        ("from frame to frame", data["frame_interval"]),
    ]
    rows = [(n, *(f"{s[f'{key}_us']:.1f}" for key in _STATISTICS)) for n, s in spreads if s]
    return table([("microseconds", *_STATISTICS), *rows], right=_FIGURES)


def _budgets(data: _Data) -> str:
    rows = [
        (f"{hz} Hz, {1000 / int(hz):.2f} ms", *(f"{s[f'{key}_share']:.1%}" for key in _STATISTICS))
        for hz, s in data["budgets"].items()
        if s
    ]
    return table([("budget, before drawing", *_STATISTICS), *rows], right=_FIGURES)


def _facts(data: _Data) -> str:
    memory, collector, machine = data["memory"], data["collector"], data["machine"]
    held = f"{memory['world_mb']:.3g} MB in the world's arrays"
    if memory["resident_mb"]:
        held = f"{memory['resident_mb']:.0f} MB resident, {memory['peak_mb']:.0f} at peak, {held}"
    pauses = f"{collector['pauses']}, the longest {collector['max_us']:.0f} us"
    missed, drawn = data["missed_frames"], data["frames"]
    versions = ("drillbay", "solver", "python", "numpy", "numba")
    facts = {
        "speed": f"{data['times_real_time']:g} times real time, with recording",
        "missed frames": missed is not None
        and f"{missed} of {missed + drawn} refreshes ({missed / (missed + drawn):.1%})",
        "particles": data["live_particles"] and f"{data['live_particles']} alive at the end",
        "draw calls": data["draw_calls"] and f"at most {data['draw_calls']} a frame",
        **_picture(data["picture"]),
        "kernels": _kernels(data["kernels"]),
        "first frame": data["first_frame_s"] and f"{data['first_frame_s']:g} s from a new process",
        "memory": held,
        "collector pauses": pauses if collector["pauses"] else "none",
        "state hash": _hash(data),
        "machine": f"{machine['cpu']}, {machine['cores']} cores, {machine['system']}",
        "versions": ", ".join(f"{name} {machine[name]}" for name in versions),
        "left out": data["left_out"],
    }
    return table([(name, fact) for name, fact in facts.items() if fact])


def _picture(picture: _Data | None) -> dict[str, str]:
    if picture is None:
        return {}
    size = f"{picture['width']} x {picture['height']}" if picture["width"] else "nothing drawn"
    eyes = " for each eye" if picture["eyes"] == 2 and picture["width"] else ""
    facts = {"picture": f"{size}{eyes}, MSAA {picture['samples']}, on {picture['renderer']}"}
    if picture["software"]:
        facts["GPU"] = "no figure: that draws in software, which says nothing about a GPU"
    return facts


def _kernels(kernels: _Data) -> str:
    said = f"{kernels['seconds']:g} s to load {kernels['loaded']} and compile {kernels['compiled']}"
    return said if kernels["cold_s"] is None else f"{said}; {kernels['cold_s']:g} s from cold"


def _hash(data: _Data) -> str:
    said = str(data["state_hash"])
    if record := data["record"]:
        if record["matches"] is None:
            said += ", and the record has none so early"
        else:
            said += ", which matches" if record["matches"] else ", which DIFFERS from"
            said += " the record" + f" at tick {record['tick']}" * (record["tick"] != data["ticks"])
        if record["solver"] != data["machine"]["solver"]:
            said += f" (made by solver {record['solver']})"
    return said if data["repeatable"] else f"{said}. It DIFFERS from run to run"


def _comparison(comparison: _Data) -> str:
    rows: list[tuple[str, ...]] = [
        ("against the saved run, us", "saved", "now", "change", "noise", "")
    ]
    words = {"slower": "SLOWER", "faster": "faster", "same": "", "unjudged": "too noisy to judge"}
    for name, f in comparison["figures"].items():
        times = f"{f['saved_us']:.1f}", f"{f['now_us']:.1f}"
        shares = f"{f['change']:+.1%}", f"{f['noise']:.1%}"
        rows.append((figure_title(name), *times, *shares, words[f["verdict"]]))
    rows.append(
        ("the machine's yardstick", "", "", f"{comparison['yardstick_change']:+.1%}", "", "")
    )
    lines = [table(rows, right=_FIGURES), *(f"note: {note}" for note in comparison["notes"])]
    if comparison["regressed"] and (grown := comparison["systems_grown_us"]):
        lines.append("grown most: " + ", ".join(f"{n} +{us:.1f} us" for n, us in grown.items()))
    if comparison["inconclusive"]:
        lines.append(
            "inconclusive: it was slower, but so was the machine. Run it when that is idle."
        )
    elif not comparison["regressed"]:
        lines.append("no regression beyond noise")
    return "\n".join(lines)


def figure_title(name: str) -> str:
    return name.removesuffix("_us").replace("_", " ").replace(".", " ")
