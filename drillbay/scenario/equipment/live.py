"""A pack's equipment in its world: a trainee's presses work it, and its pieces follow."""

from collections.abc import Callable, Iterable
from typing import Any

from drillbay.components.events import EVENTS
from drillbay.ecs import World
from drillbay.formats.equipment.installation import Unit
from drillbay.formats.equipment.pieces import Piece, anatomy_of
from drillbay.formats.equipment.types import Hotspot
from drillbay.formats.equipment.values import Address, is_truthy
from drillbay.kernels.events import POINTED_AT, POKED
from drillbay.scenario.equipment.posing import Posing
from drillbay.scenario.equipment.values import Values
from drillbay.scenario.equipment.wiring import Wiring
from drillbay.scenario.events import Event
from drillbay.scenario.log import Log
from drillbay.scenario.stage import Stage


class LiveEquipment:
    def __init__(self, stage: Stage, log: Log) -> None:
        self._stage, self._log = stage, log
        self.installation = installation = log.progress.pack.installation
        self.wiring = Wiring(installation, lambda: self.values, self._write)
        self.posing = Posing(stage, installation, self.values)
        self.owners: dict[str, tuple[Unit, Piece | None]] = {
            unit.id + (piece.suffix if piece else ""): (unit, piece)
            for unit in installation.units
            for piece in (None, *anatomy_of(unit).pieces)
        }
        """For each object of a unit, that unit, and the piece unless it is the body."""

    @property
    def values(self) -> Values:
        return self._log.progress.values

    def system(self, world: World, dt: float) -> Callable[[], object]:
        reports = world.pool(EVENTS)

        def tick() -> None:
            self._log.now = (world.tick + 1) / round(1.0 / dt)
            if reports.count[0]:
                clicks = (each for each in reports.used.tolist() if each[0] in (POKED, POINTED_AT))
                # Two hands that do one thing in one tick do it once.
                for row, hand in {row: hand for _, row, hand in clicks}.items():
                    self._click(row, hand)

        return tick

    def present(self, events: Iterable[Event]) -> None:
        """After they have been added to the log."""
        for id in dict.fromkeys(e.fields["object"] for e in events if e.type == "hotspotChanged"):
            self.posing.update(self.installation.by_id[id], self.values)
        self.posing.arrive()

    def is_covered(self, unit: Unit, hotspot: Hotspot) -> bool:
        cover = hotspot.behind
        return cover in unit.by_key and not is_truthy(self.values[Address(unit.id, cover)])

    def _write(self, kind: str, /, **fields: Any) -> None:
        self._log.write(kind, **fields)
        if kind == "hotspotChanged":
            self.posing.update(self.installation.by_id[fields["object"]], self.values)

    def _click(self, row: int, hand: int) -> None:
        stage, target = self._stage, self._stage.name(row)
        if target not in self.owners:
            return
        unit, piece = self.owners[target]
        hotspot = piece.hotspot if piece else None
        who = {"object": unit.id, "target": target, "hand": stage.side(hand)}
        if piece and hotspot and self.is_covered(unit, hotspot):
            self._write(
                "blocked", object=unit.id, key=hotspot.key, by="trainee", because=hotspot.behind
            )
            return
        if piece and hotspot and hotspot.is_control:
            self._work(
                unit, piece, hotspot, who | {"cue": "click", "position": stage.position(row)}
            )
        else:
            self._write("worked", **who)
        if hotspot and hotspot.pick_event:
            self._write(hotspot.pick_event, object=unit.id)

    def _work(self, unit: Unit, piece: Piece, control: Hotspot, fields: dict[str, Any]) -> None:
        address = Address(unit.id, control.key)
        before = self.values[address]
        value = control.after(before)
        if self.wiring.holding_back(address, value) is None:
            self._write("worked", **fields, key=control.key, value=value)
        if self.wiring.set(address, value, "trainee") and control.momentary:
            self.wiring.set(address, before, "trainee")
            self.posing.spring(unit, piece, value)
