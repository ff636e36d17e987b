"""Reads one type of equipment, from the catalogue or from `customEquipmentTypes`."""

from drillbay.formats.equipment import soundness
from drillbay.formats.equipment.hotspots import MOST_HOTSPOTS, HotspotReader
from drillbay.formats.equipment.meanings import Meanings
from drillbay.formats.equipment.types import EquipmentType, Hotspot, MovingPart, OwnReaction
from drillbay.formats.fields import Fields, Span
from drillbay.formats.scene import Text
from drillbay.formats.schema1.limits import MASS, MOST_IN_LIST, MOST_PARTS, POSITION
from drillbay.formats.schema1.names import read_name, read_tags
from drillbay.formats.schema1.objects import read_marking
from drillbay.formats.schema1.parts import Parts
from drillbay.kernels.vector import ZERO

MOUNTS = ("floor", "wall", "ceiling", "surface", "equipment")
MOST_SHAPES = 20_000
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
    written: list[tuple[Hotspot, Fields]] = []
    for each in fields["hotspots"].records(MOST_HOTSPOTS):
        written += ((hotspot, each) for hotspot in reader.copies(each))
        if len(written) > MOST_HOTSPOTS:
            each.whole.stop(f"here the type passes its limit of {MOST_HOTSPOTS:,} hotspots.")
        if sum(len(hotspot.shapes) for hotspot, _ in written) > MOST_SHAPES:
            each.whole.stop(f"here its hotspots pass their limit of {MOST_SHAPES:,} parts in all.")
    hotspots = [hotspot for hotspot, _ in written]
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
        commands=tuple(
            (name, reader.settings(each, given=True)) for name, each in commands.items()
        ),
        saved=saved if snapshot["keys"].given else None,
        snapshot_version=snapshot["version"].integer(VERSION, 1),
        variants=tuple(
            (name, src.required("a glTF file").string("")) for name, src in variants.items()
        ),
        group=read_name(fields["equipmentType"]),
        tags=read_tags(fields["tags"]),
        mount=fields["mountSurface"].choice(MOUNTS, MOUNTS[0]),
        tool_category=read_name(fields["toolCategory"]),
        grabbable=fields["grabbable"].boolean(False),
        mass=fields["mass"].number(MASS, None),
    )
    soundness.check_mentions(hotspots, reader.mentions)
    soundness.check_names(written)
    soundness.check_followers(written)
    soundness.check_covers(written)
    soundness.check_riders(kind, written)
    return Meanings(hotspots).throughout(kind)


def _reaction(fields: Fields, reader: HotspotReader) -> OwnReaction:
    sides = []
    for side in ("when", "then"):
        key = reader.key(fields[f"{side}Property"].required("the key of a hotspot"))
        value = reader.value(fields[f"{side}Value"].required("a value"), key, side == "then")
        sides.append((key, value or ""))
    return OwnReaction(*sides)
