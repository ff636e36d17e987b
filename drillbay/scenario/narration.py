"""Turns what kernels report into logged events, and into acts for the goals to judge."""

from collections.abc import Callable

from drillbay.components.flight import Flight
from drillbay.components.line import Line
from drillbay.components.pick import Button
from drillbay.components.vessel import Vessel
from drillbay.kernels import events as kinds
from drillbay.scenario.goals import Act, Verb
from drillbay.scenario.log import Log
from drillbay.scenario.stage import Stage

_SILENT: dict[int, Verb] = {
    kinds.MISALIGNED: "misalign",
    kinds.REFUSED: "place",
    kinds.POINTED_AT: "point",
    kinds.DWELT_ON: "dwell",
    kinds.UNSEALED: "cap",
}
_LEAST_THROW = 0.03  # m of rise: anything less was only let go


class Narrator:
    def __init__(self, stage: Stage, log: Log) -> None:
        self._stage, self._log = stage, log
        self._tellers: dict[int, Callable[[int, int], Act | None]] = {
            kinds.GRABBED: lambda thing, hand: self._handled("grabbed", "grab", thing, hand),
            kinds.RELEASED: lambda thing, hand: self._handled("released", "release", thing, hand),
            kinds.SNAPPED_IN: self._snapped,
            kinds.STARTED_TURNING: lambda thing, _: self._heard("turnStarted", thing, "creak"),
            kinds.LATCHED: lambda thing, _: self._heard("latched", thing, "click"),
            kinds.RECALLED: lambda thing, _: self._heard("recalled", thing, "tap"),
            kinds.RATCHETED: lambda thing, _: self._heard("ratcheted", thing, "click"),
            kinds.POKED: self._poked,
            kinds.TRESPASSED: self._trespassed,
            kinds.VENTED: self._vented,
            kinds.FLEW: self._flew,
            kinds.SEALED: self._sealed,
            kinds.TOUCHED: lambda thing, other: self._worked("touch", thing, other),
            kinds.TURNED: lambda thing, tool: self._worked("turn", thing, tool),
        }

    def tell(self, kind: int, subject: int, other: int) -> Act | None:
        if verb := _SILENT.get(kind):
            return Act(verb, self._stage.name(subject), self._stage.name(other))
        return self._tellers[kind](subject, other)

    def mistake(self, kind: str, **fields: object) -> None:
        """Nothing counts against the trainee once the last step has passed."""
        if place := self._log.progress.place:
            self._log.write(kind, **place, **fields, cue="fail")

    def _heard(self, kind: str, row: int, cue: str, **fields: object) -> None:
        stage = self._stage
        name, position = stage.name(row), stage.position(row)
        self._log.write(kind, object=name, **fields, cue=cue, position=position)

    def _handled(self, kind: str, verb: Verb, thing: int, hand: int) -> Act:
        self._log.write(kind, object=self._stage.name(thing), hand=self._stage.side(hand))
        return Act(verb, self._stage.name(thing))

    def _worked(self, verb: Verb, thing: int, other: int) -> Act:
        stage = self._stage
        return Act(verb, stage.name(thing), tool="" if other in stage.hands else stage.name(other))

    def _snapped(self, thing: int, row: int) -> Act:
        zone = self._stage.name(row)
        spec = self._stage.zones.get(zone)
        self._heard("snapped", thing, spec.cue if spec else "snap", zone=zone)
        return Act("place", self._stage.name(thing), zone)

    def _sealed(self, row: int, lid: int) -> None:
        contents = self._stage.world.view(row, Vessel).contents
        self._heard("sealed", row, "click", lid=self._stage.name(lid), contents_kg=contents)

    def _flew(self, row: int, _: int) -> Act | None:
        rose = self._stage.world.view(row, Flight).apex_rise > _LEAST_THROW
        return Act("fly", self._stage.name(row)) if rose else None

    def _poked(self, thing: int, hand: int) -> Act:
        button = self._stage.world.view(thing, Button)
        state = {"state": button.on} if button.toggle else {}
        self._heard("poked", thing, "tap", hand=self._stage.side(hand), **state)
        return Act("poke", self._stage.name(thing))

    def _trespassed(self, intruder: int, zone: int) -> None:
        stage = self._stage
        by_hand = intruder in stage.hands
        who = {"hand": stage.side(intruder)} if by_hand else {"object": stage.name(intruder)}
        self.mistake("safetyViolation", reason="zone", zone=stage.name(zone), **who)

    def _vented(self, valve: int, row: int) -> None:
        line, name = self._stage.world.view(row, Line), self._stage.name
        cue = "hiss" if line.remaining > 0.02 else "tap"
        self._heard("vented", valve, cue, line=name(row), pressure=line.pressure)
        if not line.isolated:
            self.mistake("sequenceError", object=name(valve), reason="liveLine")
