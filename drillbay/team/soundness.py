"""Checks a state from another computer before kernels see it, since they check no bounds."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drillbay.components.body import CONTACTS
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.fluid import PARTICLES, Film
from drillbay.components.vessel import Vessel
from drillbay.ecs import Component, Link, WorldState
from drillbay.ecs.component import columns_of
from drillbay.formats.sequence import STATES
from drillbay.kernels.body import CONTACT_POINTS
from drillbay.kernels.film import RIM
from drillbay.kernels.hand import HISTORY
from drillbay.kernels.jit import NONE
from drillbay.kernels.obstacle import HAND
from drillbay.team.messages import Breach

_MOST_ENTITIES = 1 << 20

# The columns that are indexes, besides every `Link`. A pool of plain numbers is its own column.
_ROWS = {
    *("Body.passable", "Touchable.by", "Fluid.splash_trays", "Leak.hazards", "Sensors.touching"),
    *("gestures.tapped", "gestures.hand", "gestures.part", "events.subject", "events.other"),
    *("jobs.tool", "jobs.target", "jobs.zone", "jobs.nut", "particles.details.source"),
}
_REAL_ROWS = {"inventory", "stirring mounts", "observed"}
_FIXED = {
    *("Head.player", "Hand.side", "Hand.head", "Hinge.first", "Hinge.count", "Snappable.first"),
    *("Snappable.count", "Regolith.first", "Regolith.cells_x", "Regolith.cells_z", "Film.cells"),
    *("Control.reading", "Plant.switches", "Vessel.lid_shapes", "Mount.shapes", "sockets"),
}
_RANGES = {
    "Hand.recent": (0, HISTORY),
    "Sequencer.state": (0, len(STATES) - 1),
    "contacts.count": (0, CONTACT_POINTS),
    "Fluid.splashes": (0, 2**62),
}
_FIXED_POOLS = {"shapes", "film", "depths", "torques", "sockets", "jobs", "particles.handles"}
"""In length."""


def check_state(state: WorldState, start: WorldState) -> None:
    """Raises `Breach` unless every index in `state` lies in what it indexes."""
    try:
        _check_entities(state, start)
        _check_pools(state, start)
        _check_columns(state, start)
        _check_shapes(state, start)
        _check_film(state)
        _check_swarm(state, start)
    except (KeyError, ValueError, IndexError, OverflowError):
        raise Breach("a snapshot lacks a part, or has one of the wrong shape") from None


def _require(holds: object, what: str) -> None:
    if not holds:
        raise Breach(f"a snapshot's {what} cannot be right")


def _within(values: NDArray[Any], least: int, most: int) -> bool:
    return not values.size or bool(least <= values.min() and values.max() <= most)


def _check_entities(state: WorldState, start: WorldState) -> None:
    count = len(state.generations)
    _require(len(start.generations) <= count <= _MOST_ENTITIES, "number of entities")
    rows = sorted([*state.alive, *(row for _, row in state.resting)])
    _require(rows == list(range(count)), "list of entities")
    alive = np.array(state.alive, np.int64)
    for kind, (having, records) in state.tables.items():
        rising = (np.diff(having) > 0).all() and np.isin(having, alive).all()
        _require(rising and (records["present"] == 1).all(), f"rows of {kind.__name__}")


def _check_pools(state: WorldState, start: WorldState) -> None:
    _require(len({kind.name for kind in state.pools}) == len(state.pools), "list of pools")
    firsts = {kind.name: (kind, len(items)) for kind, items in start.pools.items()}
    now = {kind.name: (kind, len(items)) for kind, items in state.pools.items()}
    for name in _FIXED_POOLS:
        _require(now.get(name) == firsts.get(name), f"pool of {name}")


def _columns(state: WorldState) -> Iterator[tuple[str, NDArray[Any]]]:
    arrays = [(kind.__name__, records) for kind, (_, records) in state.tables.items()]
    for owner, array in (*arrays, *((kind.name, items) for kind, items in state.pools.items())):
        if array.dtype.names is None:
            yield owner, array
        yield from ((f"{owner}.{name}", array[name]) for name in array.dtype.names or ())


def _links(kind: type[Component]) -> Iterator[str]:
    return (f"{kind.__name__}.{c.name}" for c in columns_of(kind) if isinstance(c, Link))


def _check_columns(state: WorldState, start: WorldState) -> None:
    last = len(state.generations) - 1
    ranges = dict.fromkeys([*_ROWS, *(n for k in state.tables for n in _links(k))], (NONE, last))
    ranges |= dict.fromkeys(_REAL_ROWS, (0, last)) | _RANGES
    ranges["Wet.shape"] = HAND, len(start.pools.get(SHAPES, ())) - 1
    firsts, columns = dict(_columns(start)), dict(_columns(state))
    for name in _FIXED & (firsts.keys() | columns.keys()):
        _require(np.array_equal(columns[name], firsts[name]), name)
    for name, values in columns.items():
        if name in ranges:
            _require(_within(values, *ranges[name]), name)
        # Positions become cells. A plugin's own numbers, and the parts of a hull, never do.
        elif values.dtype.kind == "f" and name.startswith(("Pose.", "Body.", "particles.")):
            _require(not np.isnan(values).any(), name)


def _check_shapes(state: WorldState, start: WorldState) -> None:
    """Shapes hold indexes of their own. None changes, but for where a lid's copies lie."""
    if SHAPES not in start.pools:
        return
    shapes, first = state.pools[SHAPES].copy(), start.pools[SHAPES]
    if Vessel in start.tables:
        (rows, colliders), (owners, vessels) = start.tables[Collider], start.tables[Vessel]
        for own, count in zip(colliders[np.isin(rows, owners)], vessels["lid_shapes"], strict=True):
            lid = slice(end := own["first"] + own["count"], end + count + 1)
            for name in ("position", "orientation"):
                shapes[name][lid] = first[name][lid]
    _require(shapes.tobytes() == first.tobytes(), "pool of shapes")
    parts_before = np.concatenate([[0], np.cumsum(_parts(start))])
    for kind, (_, records) in state.tables.items():
        if issubclass(kind, Collider) or kind.__name__ == "Repose":
            at, count = records["first"], records["count"]
            runs = (_within(each, 0, len(first)) for each in (at, count, at + count))
            whole = all(runs) and np.array_equal(parts_before[at], parts_before[at + count])
            _require(whole, f"shapes of {kind.__name__}")
    if CONTACTS in state.pools:
        pairs = state.pools[CONTACTS]["pair"]
        _require(_within(pairs[:, :2], 0, len(state.generations) - 1), "contacts")
        _require(_within(pairs[:, 2:], NONE, len(first) - 1), "contacts")


def _parts(start: WorldState) -> NDArray[np.bool_]:
    """Which records are the parts of a hull or a mesh, and so are no shapes."""
    shapes = start.pools[SHAPES]
    parts = np.zeros(len(shapes), np.bool_)
    for at, count in set(start.tables[Collider][1][["first", "count"]].tolist()):
        for first, size in shapes[at : at + count][["first", "count"]].tolist():
            parts[first : first + size] = True
    return parts


def _check_film(state: WorldState) -> None:
    for film in state.tables[Film][1] if Film in state.tables else ():
        wet = film["wet"]
        inside = _within(wet, RIM, film["cells"] + RIM) and (wet[:2] <= wet[2:]).all()
        _require(inside or not wet.any(), "Film.wet")


def _check_swarm(state: WorldState, start: WorldState) -> None:
    prefix = f"{PARTICLES.name}."
    parts = {k.name.removeprefix(prefix): v for k, v in state.pools.items() if prefix in k.name}
    if not parts:
        return
    ours = {k.name.removeprefix(prefix): k for k in start.pools if prefix in k.name}
    _require(all(len(state.pools[ours[name]]) == 1 for name in ("free", "clock")), "particles")
    links = parts["handles"]["row"]
    slots = parts["details"]["slot"] if "details" in parts else np.zeros(0, np.int64)
    lengths = {len(parts.get(name, ())) for name, _ in PARTICLES.columns}
    _require(lengths == {len(slots)} and _within(slots, 0, len(links) - 1), "particles")
    _require(np.array_equal(links[slots], np.arange(len(slots))), "particles' handles")
    # Each free slot names the next, and together they must be all the others.
    free, chain, slot = (
        set(range(len(links))) - set(slots.tolist()),
        links.tolist(),
        parts["free"][0],
    )
    while free:
        free.remove(int(slot))
        slot = chain[int(slot)]
