"""The `equipment` of a step module or a mission, and the goal that works it."""

from dataclasses import replace

from drillbay.formats.equipment.catalogue import Catalogue
from drillbay.formats.equipment.goals import try_out_goal, work_goal
from drillbay.formats.equipment.installation import Installation, Named
from drillbay.formats.equipment.pieces import object_for, objects_of
from drillbay.formats.equipment.placements import Placements
from drillbay.formats.equipment.settings import SettingReader
from drillbay.formats.equipment.start import Start
from drillbay.formats.equipment.types import Hotspot
from drillbay.formats.equipment.values import Address
from drillbay.formats.fields import Fields, Value
from drillbay.formats.ids import Ids
from drillbay.formats.model_files import ModelFiles
from drillbay.formats.pack import Goal
from drillbay.formats.problems import quoted
from drillbay.formats.scene import ObjectSpec
from drillbay.formats.schema1.limits import MOST_OBJECTS
from drillbay.formats.schema1.placement import read_frame

MOST_UNITS = 1000
_BENCH_TOP = -0.01  # m: a unit whose foot is lower stands on the floor


class Installed:
    """Each piece of a unit is an object of the pack, with its id among the others."""

    def __init__(self, top: Fields, ids: Ids, files: ModelFiles) -> None:
        catalogue, places = Catalogue(files), dict[str, Value]()
        catalogue.add(top["customEquipmentTypes"])
        placements = Placements(catalogue)
        for fields in top["equipment"].records(MOST_UNITS):
            places[id := ids.claim(fields["id"], "object")] = fields.whole
            placements.read(fields, id, read_frame(fields))
        placed = Installation(placements.finish())
        self._settings = settings = SettingReader(placed)
        self.installation = replace(
            placed,
            presets=settings.presets(top["preConditions"]),
            reactions=settings.reactions(top["stateReactions"]),
        )
        settings.warn_of_dark_gauges(Start(self.installation))
        self.objects: dict[str, ObjectSpec] = {}
        self.written: dict[str, Fields] = {}
        self.off_the_bench: set[str] = set()
        for unit in placed.units:
            aside = unit.type.mount in ("wall", "ceiling") or unit.frame[0][1] < _BENCH_TOP
            for spec in objects_of(unit):
                fields = places[unit.id].implied({"id": spec.id})
                if spec.id == unit.id or ids.claim(fields["id"], "object"):
                    self.objects[spec.id], self.written[spec.id] = spec, fields
                self.off_the_bench.update([spec.id] if aside else [])
            if len(self.objects) > MOST_OBJECTS:
                places[unit.id].stop(f"its pieces pass the limit of {MOST_OBJECTS} objects.")

    def shown_for(self, value: Value) -> str:
        """The object to look at for a part that is only a reading, and so has none, or else ""."""
        id = value.node.value
        named = self.installation.named(id) if isinstance(id, str) else None
        return object_for(named.unit, named.hotspots[0]) if named and id not in self.objects else ""

    def controls_of(self, id: str) -> list[str]:
        """The objects that work a unit. For any other id there are none."""
        unit = self.installation.by_id.get(id)
        return [object_for(unit, h) for h in unit.hotspots if h.is_control] if unit else []

    def read_work(self, fields: Fields) -> Goal:
        target = fields["target"].required("the id of a unit of equipment, or of one of its parts")
        key, written, blocked = fields["property"], fields["value"], fields["blocked"]
        named, tried = self._settings.object(target), blocked.boolean(False)
        hotspot = named and (self._settings.hotspot(named, key) if key.given else _usual(named))
        if named is None or (key.given and hotspot is None):
            return Goal("work")
        unit = named.unit
        if hotspot is None or not hotspot.is_control:
            if written.given or tried or not (hotspot.is_picked if hotspot else not named.part):
                target.error(_no_control(named))
            shown = object_for(unit, hotspot) if hotspot else unit.id
            return Goal("work", shown, address=Address(unit.id, ""))
        if tried:
            return try_out_goal(unit, hotspot, blocked, written)
        return work_goal(unit, hotspot, self._settings.value(hotspot, written))


def _usual(named: Named) -> Hotspot | None:
    picked = [each for each in named.hotspots if each.is_picked]
    return next((each for each in picked if each.is_control), picked[0] if picked else None)


def _no_control(named: Named) -> str:
    unit = named.unit
    parts = (unit.object_id(each.part) for each in unit.hotspots if each.is_control and each.part)
    mend = f"Name one, such as {quoted(other)}" if (other := next(parts, "")) else "Name a control"
    return f'{quoted(unit.object_id(named.part))} is no control. {mend}, or use an "inspect" goal.'
