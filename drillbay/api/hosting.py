"""Where a `drillbay.Equipment` keeps its values, and how its listeners hear of changes."""

import copy
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from drillbay.components.input import TICK_RATE
from drillbay.components.pose import Pose
from drillbay.formats.equipment.installation import Installation, Unit
from drillbay.kernels.rotation import Frame
from drillbay.scenario.equipment.live import LiveEquipment
from drillbay.scenario.equipment.snapshots import view_of
from drillbay.scenario.equipment.values import Values
from drillbay.scenario.equipment.wiring import Wiring
from drillbay.scenario.events import Event
from drillbay.sim.open_world import Insides

Listener = Callable[[dict[str, Any]], object]

_MOST_ROUNDS = 200
"""Of listeners that answer a change with another change, before they are taken to be in a loop."""
_MOST_DUE = 100_000


@dataclass(eq=False)
class Subscription:
    unit: Unit
    listener: Listener
    types: frozenset[str] | None
    """The events that it wants, or all if it is empty. With None, it is to the view model."""
    view: dict[str, Any] | None = None
    """The last that it was given."""
    live: bool = True


class Host:
    """Listeners are called once a change has settled, one at a time and in order."""

    def __init__(self, wiring: Wiring) -> None:
        self.wiring = wiring
        self.handles: dict[tuple[str, bool], Any] = {}
        """The `Equipment` of each id, by whether it may write."""
        self._subscriptions: list[Subscription] = []
        self._due: deque[tuple[Subscription, dict[str, Any]]] = deque()
        self._delivering = False

    def subscribe(self, subscription: Subscription) -> None:
        self._collect()
        self._subscriptions.append(subscription)
        if subscription.types is None:
            subscription.view = view_of(subscription.unit, self.wiring.values())
            _warn(_call(subscription, dict(subscription.view)))

    def cancel(self, subscription: Subscription) -> None:
        if subscription.live:
            subscription.live = False
            self._subscriptions.remove(subscription)

    def cancel_all(self, unit: str) -> None:
        for each in [each for each in self._subscriptions if each.unit.id == unit]:
            self.cancel(each)

    @contextmanager
    def changing(self) -> Iterator[Wiring]:
        yield self.wiring
        self.deliver()

    def frame_of(self, id: str) -> Frame | None:
        """Where an object of the scene is now, if there is a scene."""
        return None

    def deliver(self) -> None:
        self._collect()
        if self._delivering or not self._due:
            return
        self._delivering, complaints = True, []
        try:
            for _ in range(_MOST_ROUNDS):
                for _ in range(min(len(self._due), _MOST_DUE)):
                    subscription, told = self._due.popleft()
                    complaints += _call(subscription, told) if subscription.live else []
                if not self._due or len(self._due) > _MOST_DUE:
                    break
            if self._due:
                complaints.append("equipment's listeners change it for ever, and were cut short.")
        finally:
            self._due.clear()
            self._delivering = False
        _warn(complaints)

    def _news(self) -> list[dict[str, Any]] | None:
        """The events since the last call, or None if nothing can have changed."""
        raise NotImplementedError

    def _collect(self) -> None:
        if (events := self._news()) is None:
            return
        for event in events:
            for each in self._subscriptions:
                wanted = each.types is not None and event["type"] in (each.types or [event["type"]])
                if wanted and event.get("object") == each.unit.id:
                    self._due.append((each, copy.deepcopy(event)))
        changed = {event.get("object") for event in events if event["type"] == "hotspotChanged"}
        for each in self._subscriptions:
            if each.types is None and (each.unit.id in changed or not events):
                view, each.view = each.view, view_of(each.unit, self.wiring.values())
                if view != each.view:
                    self._due.append((each, dict(each.view)))


class Alone(Host):
    """One unit with no simulation, and so with no clock."""

    def __init__(self, unit: Unit) -> None:
        installation = Installation((unit,))
        self._values, self._events = Values(installation), list[dict[str, Any]]()
        super().__init__(Wiring(installation, lambda: self._values, self._write))

    def _write(self, kind: str, /, **fields: Any) -> None:
        self._values.apply(Event(0.0, kind, fields))
        self._values.changes.clear()
        self._events.append({"type": kind, **fields})

    def _news(self) -> list[dict[str, Any]] | None:
        events, self._events = self._events, []
        return events or None


class Simulated(Host):
    """All the units of one simulation. It reads their events from the log."""

    def __init__(self, insides: Insides, equipment: LiveEquipment) -> None:
        super().__init__(equipment.wiring)
        self._in, self._history = insides, insides.log.events
        self._read = len(self._history)

    @contextmanager
    def changing(self) -> Iterator[Wiring]:
        self._in.log.now = (self._in.world.tick + self._in.ticking) / TICK_RATE
        with super().changing() as wiring:
            yield wiring

    def frame_of(self, id: str) -> Frame | None:
        return self._in.world.view(self._in.cast.rows[id], Pose).frame

    def _news(self) -> list[dict[str, Any]] | None:
        history, read = self._in.log.events, self._read
        self._read = len(history)
        if history is not self._history:  # The simulation has been restored.
            self._history = history
            return []
        return [event.as_dict() for event in history[read:]] if read < self._read else None


def _call(subscription: Subscription, told: dict[str, Any]) -> list[str]:
    """One listener's fault must not cost the others their news, or a trainee their attempt."""
    try:
        subscription.listener(told)
    except Exception as error:
        name = getattr(subscription.listener, "__qualname__", "a listener")
        return [f'{name}, which listens to "{subscription.unit.id}", raised {error!r}.']
    return []


def _warn(complaints: list[str]) -> None:
    for complaint in dict.fromkeys(complaints):
        warnings.warn(complaint, RuntimeWarning, stacklevel=2)
