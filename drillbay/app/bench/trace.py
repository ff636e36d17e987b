"""A timeline as Chrome's trace-event JSON, which ui.perfetto.dev opens."""

import json
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, BinaryIO

from numpy.typing import NDArray

from drillbay.app.timing.memory import MEGABYTE
from drillbay.app.timing.timeline import Part, Timeline

_LOOP, _COLLECTOR = 1, 2
"""Tracks. The collector has its own, since it may run on any thread."""
_BLOCK = 4096  # rows


def write_trace(file: BinaryIO, timeline: Timeline, title: str, facts: Mapping[str, Any]) -> None:
    names = (
        ("process_name", _LOOP, f"drillbay bench: {title}"),
        ("thread_name", _LOOP, "frame loop"),
        ("thread_name", _COLLECTOR, "garbage collector"),
    )
    headings = [
        json.dumps({"ph": "M", "name": kind, "pid": 1, "tid": track, "args": {"name": name}})
        for kind, track, name in names
    ]
    file.write(('{"traceEvents":[\n' + ",\n".join(headings)).encode())
    file.writelines(f",\n{event}".encode() for event in _events(timeline))
    file.write(f'\n],"displayTimeUnit":"ms","otherData":{json.dumps(facts)}}}\n'.encode())


def _events(timeline: Timeline) -> Iterator[str]:
    """Each slice comes before those that lie in it."""
    origin = timeline.parts.rows()["start"].item(0)

    def span(name: str, kind: str, start: int, end: int, rest: str = "", tid: int = _LOOP) -> str:
        times = f'"ts":{(start - origin) / 1e3:.3f},"dur":{(end - start) / 1e3:.3f}'
        return f'{{"ph":"X","name":{name},"cat":"{kind}","pid":1,"tid":{tid},{times}{rest}}}'

    def counter(name: str, time: int, value: float) -> str:
        place = f'"pid":1,"ts":{(time - origin) / 1e3:.3f}'
        return f'{{"ph":"C","name":"{name}",{place},"args":{{"value":{value}}}}}'

    frames = timeline.frames.rows()
    counted = {"ticks": "ticks due", "draw_calls": "draw calls", "particles": "particles"}
    counted = {column: name for column, name in counted.items() if frames[column].any()}
    if timeline.period:
        counted["missed"] = "missed frames"
    for number, (start, end, *values) in enumerate(_rows(frames[["start", "end", *counted]]), 1):
        yield span('"frame"', "frame", start, end, f',"args":{{"number":{number}}}')
        for (column, name), value in zip(counted.items(), values, strict=True):
            if value or column != "draw_calls":  # In software, most frames are not drawn.
                yield counter(name, start, value)
    for part, start, end in _rows(timeline.parts.rows()):
        yield span(f'"{Part(part).name.lower()}"', "frame", start, end)
    for number, (start, ticked, recorded) in enumerate(_rows(timeline.ticks.rows()), 1):
        yield span('"tick"', "tick", start, ticked, f',"args":{{"number":{number}}}')
        yield span('"recording"', "tick", ticked, recorded)
    systems = [json.dumps(name) for name in timeline.names]
    for stamps in _rows(timeline.systems.rows()):
        for name, (start, end) in zip(systems, pairwise(stamps), strict=True):
            yield span(name, "system", start, end)
    for start, end in _rows(timeline.pauses.rows()):
        yield span('"collection"', "collector", start, end, tid=_COLLECTOR)
    for start, time in _rows(timeline.gpu.rows()):
        yield counter("GPU ms", start, time / 1e6)
    for start, resident in _rows(timeline.memory.rows()):
        yield counter("resident MB", start, resident / MEGABYTE)


def _rows(rows: NDArray[Any]) -> Iterator[tuple[int, ...]]:
    for first in range(0, len(rows), _BLOCK):
        yield from rows[first : first + _BLOCK].tolist()
