"""`drillbay.World`: a simulation's entities, as plugins and programs see them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Literal, Protocol, TypeAlias, TypeVar, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drillbay import ecs
from drillbay.components.body import Body
from drillbay.components.events import event_buffer
from drillbay.components.fluid import PARTICLES
from drillbay.components.grab import Grabbable, Grip
from drillbay.components.hand import Hand
from drillbay.components.input import TICK_RATE, Input
from drillbay.components.pose import Pose
from drillbay.components.snap import Snappable, SnapZone, zones_for
from drillbay.ecs import Component
from drillbay.ecs.component import Storage, columns_of
from drillbay.errors import UnusableError
from drillbay.formats.problems import quoted, suggestion
from drillbay.formats.scene import Cue
from drillbay.formats.schema1.names import MISSION_EVENTS, RUNTIME_EVENTS
from drillbay.kernels.outside import grasp, let_go, seat
from drillbay.scenario.cast import Cast
from drillbay.scenario.equipment.live import LiveEquipment
from drillbay.scenario.events import Event
from drillbay.scenario.log import Log
from drillbay.sim import promised
from drillbay.sim.open_particles import OpenParticles

_Kind = TypeVar("_Kind", bound=Component)
Thing: TypeAlias = int | np.integer[Any] | str
"""An entity's row, or its id in the pack."""
Side: TypeAlias = int | Literal["left", "right"]
"""A hand's row, or its side in words."""
Moment: TypeAlias = Literal["in a tick", "between ticks", "looking"]

STUDY_LABELS = ("participant", "condition")
_OWN_FIELDS = ("t", "type", "cue", *STUDY_LABELS)


class Hosting(Protocol):
    def deliver(self) -> None:
        """Tells the equipment's listeners what has happened since it was last called."""


@dataclass
class Insides:
    """What all the `World`s of one simulation share."""

    world: ecs.World
    cast: Cast
    log: Log
    input: Input
    seed: int
    components: frozenset[type[Component]]
    """Those of its plugins."""
    equipment: LiveEquipment | None = None
    host: Hosting | None = None
    """It is made when a program or a plugin first asks for equipment."""
    ticking: bool = False


class World:
    """An entity is a row, which is the same in every table. Arrays are views, good for one tick.

    While drawing, measuring, judging a goal or piloting, it is read-only.
    """

    def __init__(self, insides: Insides, settings: Mapping[str, Any], moment: Moment) -> None:
        self._in, self._world, self._moment = insides, insides.world, moment
        self._tables: dict[type[Component], tuple[object, NDArray[Any]]] = {}
        self.settings: Mapping[str, Any] = MappingProxyType(dict(settings))
        """The plugin's own, as the pack and `--set` left them."""
        self.head: int = insides.cast.players[0].head
        self.hands: tuple[int, int] = insides.cast.players[0].hands
        """Left, then right."""
        self.seed: int = insides.seed
        self.input: Input = insides.input
        """This tick's. A system of the stage "input" may change it."""

    @property
    def ticks(self) -> int:
        """How many have been completed."""
        return self._world.tick

    @property
    def time(self) -> float:
        return self._world.tick / TICK_RATE

    @property
    def step_id(self) -> str | None:
        """The id of the pack's open step, or None after the last."""
        step = self._in.log.progress.step
        return step.id if step else None

    def row(self, id: str) -> int:
        rows = self._in.cast.rows
        if id not in rows:
            raise UnusableError(f"the pack has no id {quoted(id)}.{suggestion(id, rows)}")
        return rows[id]

    def id(self, row: int) -> str | None:
        """None for the head, the hands and what `create` made."""
        return self._in.cast.ids.get(row)

    def rows(self, component: type[Component], *others: type[Component]) -> NDArray[np.int64]:
        """Of the entities that have all these components, in rising order."""
        for kind in (component, *others):
            self._known(kind)
        return _frozen(self._world.rows(component, *others))

    def table(self, component: type[Component]) -> NDArray[Any]:
        """A record for each row, which is all zeros where `present` is not set.

        `table(Pose)["position"]` is a column, and in a kernel `poses[row].position` is one value.
        """
        array = self._world.table(self._known(component))
        source, view = self._tables.get(component, (None, array))
        if source is not array:
            shown = promised.COLUMNS.get(component)
            view = array[["present", *shown]] if shown else array.view()
            view.flags.writeable = self._moment != "looking"
            self._tables[component] = array, view
        return view

    def get(self, thing: Thing, component: type[_Kind]) -> _Kind:
        """One entity's component, with its columns as attributes."""
        row, table = self._row(thing), self.table(component)
        if not table["present"][row]:
            raise UnusableError(f"{self._name(row)} has no {component.__name__}.")
        looking = self._moment == "looking"
        return component(Storage(table), row) if looking else self._world.view(row, component)

    @property
    def particles(self) -> Mapping[str, NDArray[Any]]:
        """The columns of the liquid's living particles, which are empty in a scene with no leak."""
        return OpenParticles(self._world.swarm(PARTICLES), self._moment != "looking")

    def create(self) -> int:
        """A new entity with no components, such as a place for a plugin's own totals."""
        self._may_write()
        return self._world.create().row

    def delete(self, row: int) -> None:
        """Deletes an entity that `create` made. Its row may later be given to another."""
        self._may_write()
        row = self._row(row)
        if row in self._in.cast.ids or self._world.table(Pose)["present"][row]:
            raise UnusableError(f"{self._name(row)} is the scene's own, and cannot be deleted.")
        self._world.delete(self._world.entity_at(row))

    def add(self, thing: Thing, component: type[_Kind], **values: ArrayLike) -> _Kind:
        """Gives an entity a plugin's component, with defaults for the columns not named."""
        names = [column.name for column in columns_of(self._own(component))[1:]]
        for name in values.keys() - set(names):
            mend = suggestion(name, names)
            raise UnusableError(f"{component.__name__} has no column {quoted(name)}.{mend}")
        return self._world.add(self._world.entity_at(self._row(thing)), component, **values)

    def remove(self, thing: Thing, component: type[Component]) -> None:
        row = self.get(thing, self._own(component)).row
        self._world.remove(self._world.entity_at(row), component)
        self._world.refresh()

    def grab(self, hand: Side, thing: Thing) -> bool:
        """Has a hand take a thing, and hold it until it opens. Says whether it could.

        It is for a system of the stage "before_physics", or one that replaces "grab".
        """
        self._in_a_tick("grab")
        hand = self._hand(hand)
        world, point = self._world, self.get(hand, Pose).frame[0]
        tables = world.tables(Hand, Grip, Grabbable, Body, Pose)
        rest = world.rows(Hand, Grip), *tables, event_buffer(world)
        kernel: Any = grasp
        return bool(kernel(hand, self._row(thing), point, *rest))

    def release(self, hand: Side) -> None:
        """Has a hand let go, though it is closed. What it held keeps its own velocity."""
        self._in_a_tick("release")
        grips, bodies = self._world.tables(Grip, Body)
        let_go(self._hand(hand), grips, bodies, event_buffer(self._world))

    def zones(self, thing: Thing) -> list[int]:
        """The rows of the snap zones that accept it."""
        return zones_for(self._world, self._row(thing))

    def snap(self, thing: Thing, zone: Thing) -> bool:
        """Seats a thing in one of its `zones`, from anywhere. Says whether it could."""
        self._in_a_tick("snap")
        world, row, place = self._world, self._row(thing), self._row(zone)
        # A head is no zone, so the kernel refuses it.
        place = place if place in self.zones(row) else self.head
        tables = world.tables(Snappable, SnapZone, Body, Pose, Grabbable)
        kernel: Any = seat
        return bool(kernel(row, place, *tables, event_buffer(world)))

    def vibrate(self, hand: Side, amplitude: float) -> None:
        """From 0 to 1. It dies away within 50 ms, so repeat it to keep it up."""
        self._may_write()
        if amplitude > 0.0:
            view = self._world.view(self._hand(hand), Hand)
            view.buzz = max(view.buzz, min(amplitude, 1.0))

    def sound(self, cue: Cue, position: ArrayLike | None = None) -> None:
        """Plays one of the built-in cues, from a place or else in both ears alike."""
        if cue not in get_args(Cue):
            raise UnusableError(f"there is no cue {cue!r}.{suggestion(str(cue), get_args(Cue))}")
        place = {} if position is None else {"position": np.round(np.reshape(position, 3), 3)}
        self._log("sound", {"cue": cue, **place})

    def emit(self, type: str, /, **fields: object) -> None:
        """Logs an event, which goes into the attempt and its exports."""
        pack = self._in.log.progress.pack
        own = RUNTIME_EVENTS, MISSION_EVENTS if pack.mission else (), pack.installation.events
        if not isinstance(type, str) or not type.strip() or any(type in each for each in own):
            raise UnusableError(f"{type!r} cannot name a plugin's event. Choose another name.")
        for name in fields.keys() & _OWN_FIELDS:
            raise UnusableError(f'"{name}" is a field of the runtime\'s own. Choose another name.')
        self._log(type, fields)

    def _log(self, kind: str, fields: Mapping[str, object]) -> None:
        self._may_write()
        try:
            plain = json.loads(json.dumps(fields, allow_nan=False, default=_plain))
        except (TypeError, ValueError) as error:
            raise UnusableError(f'the event "{kind}" cannot be stored as JSON: {error}.') from None
        time = (self.ticks + (self._moment == "in a tick")) / TICK_RATE
        self._in.log.append(Event(time, kind, plain))

    def _may_write(self) -> None:
        if self._moment == "looking":
            raise UnusableError("the world is read-only here. Change it in a system.")

    def _in_a_tick(self, verb: str) -> None:
        self._may_write()
        if self._moment != "in a tick":
            raise UnusableError(f"only a plugin's system can {verb}. Between ticks, use an Input.")

    def _known(self, kind: type[_Kind]) -> type[_Kind]:
        if kind not in promised.COLUMNS and kind not in self._in.components:
            raise UnusableError(
                f"{getattr(kind, '__name__', repr(kind))} is not a component of this world. Mark "
                "its class with @plugin.component, and load the pack with that plugin."
            )
        return kind

    def _own(self, kind: type[_Kind]) -> type[_Kind]:
        self._may_write()
        if self._known(kind) in promised.COLUMNS:
            raise UnusableError(f"{kind.__name__} is built in, so only a pack gives or takes it.")
        return kind

    def _row(self, thing: Thing) -> int:
        if isinstance(thing, str):
            return self.row(thing)
        if not self._world.is_alive(int(thing)):
            raise UnusableError(f"no entity has the row {thing}.")
        return int(thing)

    def _hand(self, hand: Side) -> int:
        if hand in ("left", "right"):
            return self.hands[hand == "right"]
        if hand not in self.hands:
            raise UnusableError(f'{hand!r} is no hand. Give "left", "right" or one of world.hands.')
        return int(hand)

    def _name(self, row: int) -> str:
        id = self.id(row)
        return f"the entity in row {row}" if id is None else quoted(id)


def _frozen(array: NDArray[Any]) -> NDArray[Any]:
    view = array.view()
    view.flags.writeable = False
    return view


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(f"it holds a {type(value).__name__}")
