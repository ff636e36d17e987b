"""A pack's equipment in its world: a trainee's presses work it, and its pieces follow."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from drillbay.components.events import EVENTS
from drillbay.ecs import World
from drillbay.formats.equipment.installation import Setting, Unit
from drillbay.formats.equipment.pieces import Piece, anatomy_of
from drillbay.formats.equipment.types import Hotspot
from drillbay.formats.equipment.values import Address
from drillbay.kernels.events import POINTED_AT, POKED
from drillbay.scenario.equipment.clicks import Click, Referee
from drillbay.scenario.equipment.picking import is_covered, pick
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
        self.referee: Referee | None = None
        self.is_asked_again: Callable[[Address], bool] = lambda address: False
        """Whether a click now leaves that control as it is, and runs its reactions once more."""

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
                    if (target := self._stage.name(row)) in self.owners:
                        with self._log.by(self._stage.seat_of(hand)):
                            self.click(target, self._stage.side(hand))

        return tick

    def present(self, events: Iterable[Event]) -> None:
        """After they have been added to the log."""
        for id in dict.fromkeys(e.fields["object"] for e in events if e.type == "hotspotChanged"):
            self.posing.update(self.installation.by_id[id], self.values)
        self.posing.show()

    def is_covered(self, unit: Unit, hotspot: Hotspot) -> bool:
        return is_covered(self.values, unit, hotspot)

    def _write(self, kind: str, /, **fields: Any) -> None:
        self._log.write(kind, **fields)
        if kind == "hotspotChanged":
            self.posing.update(self.installation.by_id[fields["object"]], self.values)

    def click(self, target: str, hand: str | None) -> None:
        """A trainee's, on one of `owners`. One that an assist makes has no hand."""
        unit, piece = self.owners[target]
        hotspot, click, again = piece.hotspot if piece else None, Click(target), None
        if hotspot and hotspot.is_control:
            address = Address(unit.id, hotspot.key)
            if self.is_asked_again(address) and hotspot.sets in (None, self.values[address]):
                again = Setting(address, self.values[address])
                hotspot = replace(hotspot, sets=again.value)
            value = hotspot.after(self.values[address])
            held = self.is_covered(unit, hotspot) or self.wiring.holding_back(address, value)
            click = Click(target, address, value, bool(held))
        if self.referee and not self.referee.permits(click):
            return

        def worked(value: str | None) -> None:
            fields: dict[str, Any] = {"object": unit.id, "target": target, "hand": hand}
            if hotspot and value is not None:
                position = self._stage.position(self._stage.cast.rows[target])
                fields |= {"cue": "click", "position": position, "key": hotspot.key, "value": value}
            self._write("worked", **fields)

        if piece is None or hotspot is None:
            worked(None)
        elif not pick(self.wiring, unit, hotspot, "trainee", worked):
            click = click._replace(blocked=True)
        elif again:
            self.wiring.announce(again)
        elif hotspot.momentary and click.value is not None:
            self.posing.spring(unit, piece, click.value)
        if self.referee:
            self.referee.hear(click)

    def has_told(self, kind: int, row: int) -> bool:
        """Whether a kernel's report is a press that has been logged here."""
        return kind == POKED and self._stage.name(row) in self.owners
