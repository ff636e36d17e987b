"""Reads one type of equipment, from the catalogue or from `customEquipmentTypes`."""

from drillbay.formats.equipment.hotspots import MOST_HOTSPOTS, HotspotReader
from drillbay.formats.equipment.types import EquipmentType, Hotspot, MovingPart, OwnReaction
from drillbay.formats.equipment.values import read_value
from drillbay.formats.fields import Fields, Span
from drillbay.formats.problems import quoted, suggestion
from drillbay.formats.scene import Text
from drillbay.formats.schema1.limits import MASS, MOST_IN_LIST, MOST_PARTS, POSITION
from drillbay.formats.schema1.names import read_name, read_tags
from drillbay.formats.schema1.objects import read_marking
from drillbay.formats.schema1.parts import Parts
from drillbay.kernels.vector import ZERO

MOUNTS = ("floor", "wall", "ceiling", "surface", "equipment")
VERSION = Span(1, 1_000_000)


def read_type(fields: Fields, id: str) -> EquipmentType:
    parts = Parts(fields["assemblies"])
    reader, fixed, moving = HotspotReader(parts), [], []
    for part in fields["parts"].records(MOST_PARTS):
        pivot = part["position"].vector(POSITION, ZERO)
        if binding := reader.binding(part["stateBinding"], pivot=pivot):
            moving.append(MovingPart(parts.shapes_from([part], part.whole), binding))
        else:
            fixed.append(part)
    if not fixed:
        fields["parts"].error('it needs at least one part with no "stateBinding", as its body.')
    hotspots: list[Hotspot] = []
    for each in fields["hotspots"].records(MOST_HOTSPOTS):
        hotspots += reader.copies(each)
        if len(hotspots) > MOST_HOTSPOTS:
            each.whole.stop(f"here the type passes its limit of {MOST_HOTSPOTS:,} hotspots.")
    commands = fields["commands"].fields().all()
    snapshot, variants = fields["snapshot"].fields(), fields["variants"].fields().all()
    saved = tuple(map(reader.key, snapshot["keys"].items(MOST_HOTSPOTS)))
    kind = EquipmentType(
        id=id,
        label=fields["label"].text() or Text(id),
        shapes=parts.shapes_from(fixed, fields.whole),
        description=fields["description"].text(),
        moving=tuple(moving),
        markings=tuple(map(read_marking, fields["markings"].records(MOST_IN_LIST))),
        hotspots=tuple(hotspots),
        reactions=tuple(
            _reaction(r, reader) for r in fields["stateReactions"].records(MOST_HOTSPOTS)
        ),
        commands=tuple((name, reader.settings(each)) for name, each in commands.items()),
        saved=saved if snapshot["keys"].given else None,
        snapshot_version=snapshot["version"].integer(VERSION, 1),
        variants=tuple((name, src.string("")) for name, src in variants.items()),
        group=read_name(fields["equipmentType"]),
        tags=read_tags(fields["tags"]),
        mount=fields["mountSurface"].choice(MOUNTS, MOUNTS[0]),
        tool_category=read_name(fields["toolCategory"]),
        grabbable=fields["grabbable"].boolean(False),
        mass=fields["mass"].number(MASS, None),
    )
    keys = dict.fromkeys(each.key for each in hotspots)
    for place, key in reader.references:
        if key not in keys:
            place.error(f"no hotspot has the key {quoted(key)}.{suggestion(key, keys)}")
    return kind


def _reaction(fields: Fields, reader: HotspotReader) -> OwnReaction:
    when, then = (
        (
            reader.key(fields[f"{side}Property"].required("the key of a hotspot")),
            read_value(fields[f"{side}Value"].required("a value")) or "",
        )
        for side in ("when", "then")
    )
    return OwnReaction(when, then)
