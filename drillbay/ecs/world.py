"""The world: esper's entities over numpy tables, and the one registry of mutable state."""

import hashlib
import heapq
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, NoReturn, TypeVar

import esper
import numpy as np
from numpy.typing import ArrayLike, NDArray

from drillbay.ecs.component import Component, Storage
from drillbay.ecs.pool import Pool, PoolKind
from drillbay.ecs.swarm import Swarm, SwarmKind

_Kind = TypeVar("_Kind", bound=Component)
_names = itertools.count()
_abandoned: list[str] = []
"""esper contexts of collected worlds. The collector may run at any time, so it only lists them."""


class Entity(NamedTuple):
    """A handle. The row indexes every table, and the generation tells its owners apart."""

    row: int
    generation: int


@dataclass(frozen=True)
class WorldState:
    """A copy of everything that a tick can read or change."""

    tick: int
    generations: tuple[int, ...]
    alive: tuple[int, ...]
    resting: tuple[tuple[int, int], ...]
    tables: dict[type[Component], tuple[NDArray[np.int64], NDArray[np.void]]]
    pools: dict[PoolKind, NDArray[Any]]

    def digest(self) -> str:
        """Equal for equal states, whatever the arrays' capacities or the order of first use."""
        digest = hashlib.sha256(
            repr((self.tick, self.generations, self.alive, self.resting)).encode()
        )
        parts = [(kind.__name__, arrays) for kind, arrays in self.tables.items()]
        named = [*parts, *((kind.name, (items,)) for kind, items in self.pools.items())]
        for name, arrays in sorted(named, key=lambda part: part[0]):
            digest.update(f"{name}:{len(arrays[0])}".encode())
            for array in arrays:
                digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()[:32]


class World:
    """Each world has an esper context of its own. Use all worlds from one thread."""

    def __init__(self) -> None:
        self._name = f"drillbay-{next(_names)}"
        self.tick = 0
        self.capacity = 64
        self.edits = 0
        """Counts changes of structure. One made through esper itself counts from `refresh` on."""
        self._tables: dict[type[Component], Storage] = {}
        self._pools: dict[PoolKind, Pool] = {}
        self._swarms: dict[SwarmKind, Swarm] = {}
        self._queries: dict[tuple[type[Component], ...], NDArray[np.int64]] = {}
        self._generations: list[int] = []
        self._ids: dict[int, int] = {}
        self._resting: list[tuple[int, int]] = []
        """A heap of deleted rows, each with the tick from which it may be used again."""
        self._members: object = None
        self._watchers: dict[Callable[[], None], None] = {}
        self.activate()
        while _abandoned:
            esper.delete_world(_abandoned.pop())

    def __reduce__(self) -> NoReturn:
        """A copy would share its esper context, and delete it."""
        raise TypeError("a world cannot be copied or pickled. Take a snapshot, and restore that.")

    def __del__(self) -> None:
        _abandoned.append(self._name)

    def activate(self) -> None:
        """Makes this the world that esper's own functions act on."""
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    @property
    def version(self) -> int:
        """Changes whenever an array from `table`, `rows` or a pool may have been replaced."""
        self.refresh()
        return self.edits

    @property
    def nbytes(self) -> int:
        """The memory of its tables and pools, spare room included."""
        tables = sum(storage.array.nbytes for storage in self._tables.values())
        return tables + sum(pool.items.nbytes for pool in self._pools.values())

    def invalidate(self) -> None:
        """Has every system asked again, since an array that it bound may have been replaced."""
        self.edits += 1
        while self._watchers:
            self._watchers.popitem()[0]()

    def at_next_edit(self, call: Callable[[], None]) -> None:
        self._watchers[call] = None

    def refresh(self) -> None:
        """Activates the world, and brings its tables up to date with esper."""
        self.activate()
        esper.clear_dead_entities()
        # esper hands out the same list until any entity or component is added or removed.
        members = esper.get_component(Entity)
        if members is not self._members:
            self._members = members
            self._follow_esper({entity.row for _, entity in members})

    def create(self) -> Entity:
        self.activate()
        if self._resting and self._resting[0][0] <= self.tick:
            row = heapq.heappop(self._resting)[1]
        else:
            row = len(self._generations)
            self._generations.append(0)
            self._reserve(row + 1)
        return self._enter(row)

    def delete(self, entity: Entity) -> None:
        self.activate()
        esper.delete_entity(self.esper_id(entity), immediate=True)
        self._retire(entity.row)

    def exists(self, entity: Entity) -> bool:
        self.activate()
        return self._ids.get(entity.row, 0) != 0 and (
            self._generations[entity.row] == entity.generation
            and esper.entity_exists(self._ids[entity.row])
        )

    def is_alive(self, row: int) -> bool:
        return row in self._ids

    def entity_at(self, row: int) -> Entity:
        return Entity(row, self._generations[row])

    def esper_id(self, entity: Entity) -> int:
        if not self.exists(entity):
            raise KeyError(f"{entity} has been deleted")
        return self._ids[entity.row]

    def add(self, entity: Entity, kind: type[_Kind], **values: ArrayLike) -> _Kind:
        """Gives an entity a component, with defaults for the columns not named."""
        identifier = self.esper_id(entity)
        record = kind.blank.copy()
        for name, value in values.items():
            record[name] = value
        view = kind(self._storage(kind), entity.row)
        view.storage.array[entity.row] = record[0]
        esper.add_component(identifier, view)
        self.invalidate()
        return view

    def remove(self, entity: Entity, kind: type[Component]) -> None:
        esper.remove_component(self.esper_id(entity), kind)
        self.invalidate()

    def has(self, entity: Entity, kind: type[Component]) -> bool:
        return esper.has_component(self.esper_id(entity), kind)

    def get(self, entity: Entity, kind: type[_Kind]) -> _Kind:
        return esper.component_for_entity(self.esper_id(entity), kind)

    def view(self, row: int, kind: type[_Kind]) -> _Kind:
        """One row of a table, whether or not it is `present`. An absent row is all zeros."""
        return kind(self._storage(kind), row)

    def table(self, kind: type[Component]) -> NDArray[np.void]:
        """A record for each row. `table(Pose)["position"]` is a column."""
        return self._storage(kind).array

    def tables(self, *kinds: type[Component]) -> list[NDArray[np.void]]:
        return [self.table(kind) for kind in kinds]

    def rows(self, *kinds: type[Component]) -> NDArray[np.int64]:
        """The rows of the entities that have all of `kinds`, in rising order."""
        self.refresh()
        if kinds not in self._queries:
            having = np.logical_and.reduce([self.table(kind)["present"] for kind in kinds])
            self._queries[kinds] = np.flatnonzero(having).astype(np.int64)
        return self._queries[kinds]

    def pool(self, kind: PoolKind) -> Pool:
        if kind not in self._pools:
            self._pools[kind] = Pool(kind.dtype, self.invalidate if kind.bound else lambda: None)
        return self._pools[kind]

    def swarm(self, kind: SwarmKind) -> Swarm:
        if kind not in self._swarms:
            self._swarms[kind] = Swarm(kind, self.pool)
        return self._swarms[kind]

    def save(self) -> WorldState:
        self.refresh()
        rows = {kind: self.rows(kind) for kind in self._tables}
        return WorldState(
            tick=self.tick,
            generations=tuple(self._generations),
            alive=tuple(sorted(self._ids)),
            resting=tuple(sorted(self._resting)),
            tables={k: (r.copy(), self.table(k)[r]) for k, r in rows.items() if len(r)},
            pools={kind: pool.used.copy() for kind, pool in self._pools.items() if len(pool)},
        )

    def restore(self, state: WorldState) -> None:
        """Becomes the saved world. Handles and views from that moment are good again."""
        self.activate()
        esper.clear_database()
        self.tick = state.tick
        self._generations = list(state.generations)
        self._resting = list(state.resting)
        self._reserve(len(self._generations))
        self._ids = {}
        for row in state.alive:
            self._enter(row)
        for storage in self._tables.values():
            storage.array.view(np.uint8)[:] = 0
        for kind, (rows, records) in state.tables.items():
            self.table(kind)[rows] = records
            for row in rows.tolist():
                esper.add_component(self._ids[row], kind(self._storage(kind), row))
        for pool in self._pools.values():
            pool.count[0] = 0
        for pool_kind, items in state.pools.items():
            self.pool(pool_kind).replace(items)

    def _enter(self, row: int) -> Entity:
        entity = self.entity_at(row)
        self._ids[row] = esper.create_entity(entity)
        self.invalidate()
        return entity

    def _retire(self, row: int) -> None:
        del self._ids[row]
        self.invalidate()
        self._generations[row] += 1
        # The row rests for one whole tick, in which every kernel that links to it finds it gone.
        heapq.heappush(self._resting, (self.tick + 2, row))

    def _storage(self, kind: type[Component]) -> Storage:
        if kind not in self._tables:
            self._tables[kind] = Storage(np.zeros(self.capacity, kind.dtype))
        return self._tables[kind]

    def _reserve(self, rows: int) -> None:
        if rows <= self.capacity:
            return
        self.capacity = max(rows, 2 * self.capacity)
        for storage in self._tables.values():
            larger = np.zeros(self.capacity, storage.array.dtype)
            larger[: len(storage.array)] = storage.array
            storage.array = larger

    def _follow_esper(self, alive: set[int]) -> None:
        """Copies membership from esper, which may have been changed directly."""
        for row in sorted(self._ids.keys() - alive):
            self._retire(row)
        for kind, storage in self._tables.items():
            present = np.zeros(self.capacity, np.bool_)
            present[[view.row for _, view in esper.get_component(kind)]] = True
            storage.array[~present & (storage.array["present"] != 0)] = np.zeros((), kind.dtype)
            storage.array["present"] = present
        self._queries.clear()
        self.invalidate()
