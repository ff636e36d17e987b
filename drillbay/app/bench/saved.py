"""Reads a saved run: the object that `--save` writes and `--json` prints."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from drillbay.app.bench.comparison import JUDGED, LEAST_REPEATS, Facts, Measurement
from drillbay.formats import jsonc
from drillbay.formats.fields import Fields, Reader, Span, Value
from drillbay.formats.problems import Report
from drillbay.formats.text_file import read_lines

FORMAT = 1
"""Raise it only when a key changes its meaning. A reader ignores the keys that it does not know."""

_LARGEST = 4 << 20  # bytes
_MOST_RUNS = 10_000
_TIME, _SYSTEM_TIME = Span(0.001, 1e12, "µs"), Span(0.0, 1e12, "µs")
_MEND = "Make one with `drillbay bench --save FILE`."


def read_saved(path: Path) -> Measurement:
    """Raises `FileProblems`."""
    return _read("".join(read_lines(path, str(path), _LARGEST, _LARGEST)), str(path))


def measurement_of(data: Mapping[str, Any]) -> Measurement:
    """Just as if it had been saved and read."""
    return _read(json.dumps(data), "this run")


def work_of(data: Mapping[str, Any]) -> Facts:
    """`Measurement.work`, which is known before anything is timed."""
    report = Report("this run")
    return _work(Reader(jsonc.parse(json.dumps(data), report), report).root.fields())


def _read(text: str, name: str) -> Measurement:
    report = Report(name)
    if text.strip() and not text.lstrip().startswith(("{", "/")):
        report.stop(0, "", f"this is not a saved run, which is a JSON object. {_MEND}")
    top = Reader(jsonc.parse(text, report), report).root.fields()
    _check_format(top)
    runs = top["runs"].required("each run's figures").fields()
    picture = top["picture"].fields()
    machine = _facts(top["machine"]) | {
        key: _fact(picture[key]) for key in ("renderer", "gl_version", "width", "height", "hz")
    }
    measurement = Measurement(
        _work(top),
        machine,
        top["state_hash"].required("the state hash").string(""),
        {figure.name: _times(runs[figure.name]) for figure in JUDGED if runs[figure.name].given},
        _times(top["yardstick_us"].required("the yardstick's times")),
        {
            system: times.fields()["p50_us"].number(_SYSTEM_TIME, 0.0)
            for system, times in top["systems"].fields().all().items()
        },
    )
    if runs.whole.given:
        runs["tick.p50_us"].required("the tick's time in each run")
    report.raise_errors()
    return measurement


def _check_format(top: Fields) -> None:
    version = top["bench_format"]
    if not version.given:
        failed = top["error"].given
        what = "the output of a command that failed" if failed else "not a saved run"
        top.whole.stop(f'this is {what}: it has no "bench_format". {_MEND}')
    if (found := version.integer(Span(1, 1e9), FORMAT)) > FORMAT:
        version.stop(
            f"this run has format {found}, and this release reads up to {FORMAT}. "
            "Upgrade drillbay to compare with it."
        )
    repeats = top["repeats"]
    if (count := repeats.integer(Span(1, _MOST_RUNS), LEAST_REPEATS)) < LEAST_REPEATS:
        repeats.stop(
            f"noise cannot be measured from {count}. "
            f"Save it again with --repeats {LEAST_REPEATS} or more."
        )


def _work(top: Fields) -> Facts:
    scene = top["scene"].required("the workload's name").string("")
    workload, settings = (top[key].required(f"the {key}") for key in ("workload", "settings"))
    return {"scene": scene, **_facts(workload), **_facts(settings)}


def _facts(value: Value) -> dict[str, str | float | bool | None]:
    return {key: _fact(each) for key, each in value.fields().all().items()}


def _fact(value: Value) -> str | float | bool | None:
    content = value.node.value
    return content if isinstance(content, str | float | bool) else None


def _times(value: Value) -> list[float]:
    items = value.items(_MOST_RUNS)
    if isinstance(value.node.value, list) and len(items) < LEAST_REPEATS:
        value.error(f"it needs at least {LEAST_REPEATS} times. Save the run again.")
    return [item.required("a time").number(_TIME, 1.0) for item in items]
