"""Reads what a placement says of its unit, beyond where it stands."""

from dataclasses import replace

from drillbay.formats.equipment.catalogue import Catalogue, stand_in
from drillbay.formats.equipment.installation import PSEUDO_OBJECTS, Installation, Unit
from drillbay.formats.equipment.pieces import anatomy_of
from drillbay.formats.fields import Fields, Value
from drillbay.formats.problems import quoted, suggestion
from drillbay.formats.schema1.limits import MOST_IN_LIST
from drillbay.formats.schema1.names import read_name
from drillbay.kernels.rotation import Frame


class Placements:
    """Gathers the units of one file."""

    def __init__(self, catalogue: Catalogue, earlier: tuple[Unit, ...] = ()) -> None:
        self._catalogue, self._units = catalogue, {unit.id: unit for unit in earlier}
        self._places: dict[str, Value] = {}
        self._watched: list[tuple[Value, str]] = []
        self._unknown: set[str] = set()

    def read(self, fields: Fields, id: str, frame: Frame, type_key: str = "type") -> None:
        name = read_name(fields[type_key].required("its type"))
        if (kind := None if name in self._unknown else self._catalogue.get(name)) is None:
            if name and name not in self._unknown:
                fields[type_key].warn(f"{self._catalogue.unknown(name)} It is drawn as a crate.")
            self._unknown.add(name)
            kind = stand_in(name)
        extras = []
        for value in fields["enabledHotspots"].one_or_more(MOST_IN_LIST):
            spare = dict.fromkeys(each.key for each in kind.hotspots)
            extras.append(value.choice(spare, ""))
        watched = [
            (v, read_name(v)) for v in fields["monitoredEquipment"].one_or_more(MOST_IN_LIST)
        ]
        self._watched += watched
        category = read_name(fields["toolCategory"]) or kind.tool_category
        shown = tuple(name for _, name in watched)
        unit = Unit(id, kind, frame, fields["label"].text(), tuple(sorted(extras)), category, shown)
        kind = self._catalogue.modelled(kind, fields["model"], unit.is_carried)
        self.add(unit if kind is unit.type else replace(unit, type=kind), fields["id"])

    def add(self, unit: Unit, place: Value) -> None:
        if unit.id in PSEUDO_OBJECTS:
            place.error(f"{quoted(unit.id)} stands for a pseudo-object. Choose another id.")
        elif unit.id in self._units:
            place.error(f"duplicate id {quoted(unit.id)}: other equipment has it. Rename one.")
        elif unit.id:
            self._units[unit.id], self._places[unit.id] = unit, place

    def finish(self) -> tuple[Unit, ...]:
        """Checks what refers to other units, and gives them all."""
        for place, id in self._watched:
            if id and id not in self._units:
                place.error(f"no equipment {quoted(id)}.{suggestion(id, self._units)}")
        for id in self._units:
            for at in (at for at, letter in enumerate(id) if letter in "-."):
                self._refuse_clash(id, id[:at])
        return tuple(self._units.values())

    def _refuse_clash(self, id: str, owner: str) -> None:
        unit, place = self._units.get(owner), self._places.get(id) or self._places.get(owner)
        if unit is None or place is None:
            return
        if shared := sorted(_ids_of(unit) & _ids_of(self._units[id])):
            place.error(
                f"{quoted(shared[0])} is also the id of a part of {quoted(owner)}. Rename one."
            )


def _ids_of(unit: Unit) -> set[str]:
    pieces = (unit.id + piece.suffix for piece in anatomy_of(unit).pieces)
    return {*pieces, *Installation((unit,)).object_ids()}
