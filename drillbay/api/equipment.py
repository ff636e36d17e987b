"""`drillbay.Equipment`: what every piece of equipment offers its host."""

import os
import warnings
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, TypeVar

from drillbay.api.hosting import Alone, Host, Listener, Simulated, Subscription
from drillbay.api.packs import as_json
from drillbay.errors import UnusableError
from drillbay.formats.equipment.catalogue import Catalogue, parse_type
from drillbay.formats.equipment.installation import PSEUDO_OBJECTS, Named, Unit
from drillbay.formats.equipment.modelled import DEFAULT, file_of, with_model
from drillbay.formats.equipment.pieces import anatomy_of
from drillbay.formats.equipment.types import EquipmentType
from drillbay.formats.equipment.values import Address
from drillbay.formats.model_files import ModelFiles
from drillbay.formats.problems import quoted, suggestion
from drillbay.scenario.equipment import snapshots
from drillbay.scenario.equipment.picking import pick
from drillbay.scenario.equipment.stances import stances
from drillbay.sim.open_world import World

if TYPE_CHECKING:
    from drillbay.api.equipment_meshes import Mesh

_Found = TypeVar("_Found")
_OF_ALL_EQUIPMENT = ("hotspotChanged", "blocked", "worked", "toolUsed", "grabbed", "released")
_opened: dict[str, tuple[str, "Equipment"]] = {}
"""Those that stand alone, by id, each with the name or the text of its type."""


class Equipment:
    """One piece of equipment. `open` gives one that stands alone, and `of` one in a simulation."""

    interface_version: Final = 1

    def __init__(self) -> None:
        raise UnusableError("ask for one with Equipment.open(id, type) or Equipment.of(world, id).")

    @classmethod
    def open(cls, id: str, type: str | os.PathLike[str] | Mapping[str, Any]) -> "Equipment":
        """`type` is a built-in type's name, a .json file or a type's keys. No model is loaded.

        Until it is disposed of, asking again for `id` gives the same instance.
        """
        if not (isinstance(id, str) and id.strip()) or id in PSEUDO_OBJECTS:
            raise UnusableError(f'{id!r} cannot be an id. Give a name such as "panel-1".')
        source, kind, folder = _read(type)
        if id not in _opened:
            unit = Unit(id, kind)
            _opened[id] = source, cls._made(Alone(unit), unit, folder, None, True)
        known, equipment = _opened[id]
        if known != source:
            raise UnusableError(
                f"{quoted(id)} is already open with another type. Dispose of it, or use a new id."
            )
        return equipment

    @classmethod
    def of(cls, world: World, id: str) -> "Equipment":
        """A unit of a simulation's or a plugin's world. It is read-only where that world is."""
        if not isinstance(world, World):
            raise UnusableError(f"{world!r} is not a World. For a Simulation, give its `world`.")
        insides, writes = world._in, world._moment != "looking"
        unit = _find(insides.log.progress.pack.installation.by_id, id, "the pack has no equipment")
        assert insides.equipment is not None
        if not isinstance(host := insides.host, Simulated):
            insides.host = host = Simulated(insides, insides.equipment)
        if (id, writes) not in host.handles:
            host.handles[id, writes] = cls._made(host, unit, None, unit, writes)
        equipment: Equipment = host.handles[id, writes]
        return equipment

    @classmethod
    def _made(
        cls, host: Host, unit: Unit, folder: Path | None, shown: Unit | None, writes: bool
    ) -> "Equipment":
        made = object.__new__(cls)
        made._host, made._unit, made._folder = host, unit, folder
        made._shown, made._writes, made._disposed = shown, writes, False
        return made

    _host: Host
    _unit: Unit
    _folder: Path | None
    """Where its type's variants are. In a simulation, the pack has loaded its model."""
    _shown: Unit | None
    """It, with the shapes of the model that is loaded."""
    _writes: bool
    _disposed: bool
    __slots__ = ("_disposed", "_folder", "_host", "_shown", "_unit", "_writes")

    @property
    def id(self) -> str:
        return self._unit.id

    @property
    def commands(self) -> tuple[str, ...]:
        return tuple(name for name, _ in self._unit.type.commands)

    @property
    def parts(self) -> tuple[str, ...]:
        """The ids of those that can be picked."""
        return tuple(piece.name for piece in anatomy_of(self._unit).pieces if piece.is_picked)

    def command(self, name: str) -> bool:
        """Runs one of `commands`. False if a rule blocked it, and True if all is now as asked."""
        unit = self._unit
        settings = _find(dict(unit.type.commands), name, f"{quoted(unit.id)} has no command")
        with self._changeable().changing() as wiring:
            own = (each for each in settings if each[0] in unit.by_key)
            return all(wiring.set(Address(unit.id, key), value, "host") for key, value in own)

    def set(self, key: str, value: bool | float | str) -> bool:
        """Sets one of the view model's values, under the same rules as a command."""
        unit = self._unit
        hotspot = _find(Named(unit).names, key, f"{quoted(unit.id)} has no value")
        if source := unit.source_of(hotspot.key):
            raise UnusableError(f"{quoted(key)} follows from {quoted(source)}. Set that instead.")
        text = snapshots.value_for(unit, hotspot, value)
        with self._changeable().changing() as wiring:
            return wiring.set(Address(unit.id, hotspot.key), text, "host")

    def pick(self, part: str) -> bool:
        """As a click on one of `parts`. False if it takes no input now, or a rule blocked it."""
        host, unit = self._changeable(), self._unit
        parts = {s.piece.name: s for s in stances(unit, host.wiring.values()) if s.piece.is_picked}
        piece, _, _, active = _find(parts, part, f"{quoted(unit.id)} has no part")
        assert piece.hotspot is not None
        with host.changing() as wiring:
            return active and pick(wiring, unit, piece.hotspot, "host")

    def view_model(self) -> dict[str, Any]:
        """Every value, the derived ones included."""
        return snapshots.view_of(self._unit, self._open().wiring.values())

    def subscribe(self, listener: Listener, *types: str) -> Callable[[], None]:
        """Calls `listener(event)` for its events of `types`, or for all. Returns what cancels."""
        known = dict.fromkeys((*self._unit.type.events, *_OF_ALL_EQUIPMENT))
        for name in types:
            _find(known, name, f"{quoted(self.id)} has no event")
        return self._subscribe(listener, frozenset(types))

    def subscribe_view(self, listener: Listener) -> Callable[[], None]:
        """Calls `listener(view_model)` at once, and after each change. Returns what cancels."""
        return self._subscribe(listener, None)

    def snapshot(self) -> dict[str, Any]:
        """`version` and the values that its type saves, ready for JSON."""
        return snapshots.snapshot_of(self._unit, self._open().wiring.values())

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        """Takes any version. It ignores unknown fields, and defaults absent ones.

        No rule holds it back, and it raises no event but `hotspotChanged`.
        """
        if not isinstance(snapshot, Mapping):
            raise UnusableError(f"{snapshot!r} is not a snapshot. Give what `snapshot` returns.")
        with self._changeable().changing() as wiring:
            values = wiring.values()
            for key, value in snapshots.restored(self._unit, values, snapshot).items():
                if values[Address(self.id, key)] != value:
                    wiring.write("hotspotChanged", object=self.id, key=key, value=value, by="host")

    def load_model(self, variant: str | os.PathLike[str] = DEFAULT) -> str:
        """Loads one of its type's variants, or a glTF file. Returns the name of what it has now.

        An unknown variant gives "default". In a simulation it has the model that the pack chose.
        """
        self._open()
        if not isinstance(variant, str | os.PathLike):
            raise UnusableError(f"{variant!r} is neither a variant's name nor a model's path.")
        unit, name = self._unit, os.fspath(variant)
        src, named = file_of(unit.type, name), name in dict(unit.type.variants)
        if self._folder is None:
            if src and src != unit.type.model:
                raise UnusableError('a scene\'s models are fixed. Give the placement a "model".')
            return name if src else unit.type.model or DEFAULT
        if not src:
            self._shown = unit
            return DEFAULT
        model = ModelFiles({}, self._folder if named else Path()).read(src)[0]
        try:
            self._shown = replace(unit, type=with_model(unit.type, model, src, unit.is_carried))
        except UnusableError as error:
            raise UnusableError(f"{src} cannot stand in for {quoted(unit.id)}: {error}") from None
        return name

    def meshes(self) -> "dict[str, list[Mesh]]":
        """Each part's meshes as they stand now. It is empty until a model is loaded.

        The part that stands for the whole unit, or else "", has every visible mesh.
        """
        from drillbay.api.equipment_meshes import meshes_of

        host = self._open()
        return meshes_of(self._shown, host.wiring.values(), host.frame_of) if self._shown else {}

    def dispose(self) -> None:
        """Cancels its subscriptions, and frees its model and its id. A scene keeps the unit."""
        if self._disposed:
            return
        if self._writes:
            self._host.cancel_all(self.id)
        self._host.handles.pop((self.id, self._writes), None)
        if self._folder is not None:
            del _opened[self.id]
        self._disposed, self._shown = True, None

    def __repr__(self) -> str:
        return f"<Equipment {self.id!r} of type {self._unit.type.id!r}>"

    def _subscribe(self, listener: Listener, types: frozenset[str] | None) -> Callable[[], None]:
        if not callable(listener):
            raise UnusableError(f"{listener!r} is no listener. Give a function of one argument.")
        host, subscription = self._changeable(), Subscription(self._unit, listener, types)
        host.subscribe(subscription)
        return partial(host.cancel, subscription)

    def _open(self) -> Host:
        if self._disposed:
            raise UnusableError(f"{quoted(self.id)} has been disposed of. Ask for it again.")
        return self._host

    def _changeable(self) -> Host:
        if not self._writes:
            raise UnusableError("the world is read-only here. Use a system or a setup.")
        return self._open()


def _find(known: Mapping[str, _Found], name: str, lack: str) -> _Found:
    if not (isinstance(name, str) and name in known):
        raise UnusableError(f"{lack} {quoted(str(name))}.{suggestion(str(name), known)}")
    return known[name]


def _read(type: object) -> tuple[str, EquipmentType, Path]:
    """What tells it from another type, the type, and the folder that its models are in."""
    if isinstance(type, Mapping):
        name, text, folder = "type", as_json(dict(type), indent=1), Path()
    elif not isinstance(type, str | os.PathLike):
        raise UnusableError(f"{type!r} is no type. Give a name, a .json file or a type's keys.")
    elif (name := os.fspath(type)).lower().endswith(".json"):
        text, folder = ModelFiles({}, Path()).text(name, name), Path(name).parent
    elif kind := Catalogue().get(name):
        return name, kind, Path()
    else:
        raise UnusableError(Catalogue().unknown(name, " Give its keys, or its .json file."))
    kind, problems = parse_type(text, name)
    for problem in problems:
        warnings.warn(str(problem), stacklevel=3)
    return text, kind, folder.resolve()
