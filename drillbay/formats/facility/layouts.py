"""Reads a layout file."""

from dataclasses import replace

from drillbay.formats.equipment.catalogue import Catalogue
from drillbay.formats.equipment.installation import Installation
from drillbay.formats.equipment.placements import Placements
from drillbay.formats.facility.decor.looks import Looks
from drillbay.formats.facility.layout import CONNECTOR, SIGN, Item, Layout, Space
from drillbay.formats.facility.rooms import MOST_SPACES, PLACE, Rooms, read_position, read_spot
from drillbay.formats.facility.structure.finishes import FINISHES
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.floorplan import Spot, Zone
from drillbay.formats.ids import Ids
from drillbay.formats.scene import Color, Text
from drillbay.formats.schema1.names import read_id, read_name, read_tags
from drillbay.formats.schema1.placement import read_orientation
from drillbay.kernels.rotation import UPRIGHT
from drillbay.kernels.vector import ZERO, Vec

MOST_DOORS, MOST_ITEMS, MOST_POINTS = 5000, 50_000, 50_000
CEILING = Span(2.4, 30.0, "m")


def read_layout(top: Fields, file_name: str, catalogue: Catalogue) -> Layout:
    space_ids, zones, item_ids, spaces = Ids(), Ids(), Ids(), dict[str, Space]()
    if top["spaces"].node.value in (None, []):
        top["spaces"].error('a layout needs at least one space, with "id", "min" and "max".')
    written: dict[str, Value] = {}
    for fields in top["spaces"].records(MOST_SPACES):
        space = _read_space(fields, space_ids.claim(fields["id"], "space"), zones)
        spaces[space.id], written[space.id] = space, fields.whole
    rooms = Rooms(spaces)
    doors = tuple(map(rooms.read_door, top["doors"].records(MOST_DOORS)))
    catalogue.add(top["customEquipmentTypes"])
    items, placements, looks = [], Placements(catalogue), Looks(catalogue)
    for key, kind in (("equipment", "equipment"), ("decorations", "decoration")):
        for fields in top[key].records(MOST_ITEMS):
            item = _read_item(
                fields, item_ids.claim(fields["id"], kind), kind == "decoration", rooms
            )
            if not item.decoration:
                placements.read(fields, item.id, (item.position, item.orientation))
            elif item.type != CONNECTOR:
                item = replace(item, look=looks.read(fields, item))
            items.append(item)
    id, entry = read_id(top["id"], file_name), top["spawn"].fields()
    spawn = rooms.read_spawn(entry)
    if not top.whole.report.errors:
        rooms.warn_of_the_unreached(doors, spawn, written)
    drawn = list(top["zones"].records(MOST_SPACES))
    return Layout(
        id=id,
        spaces=tuple(spaces.values()),
        doors=doors,
        items=tuple(items),
        spawn=spawn,
        title=top["title"].text() or Text(id),
        zones=tuple(_read_zone(fields, zones) for fields in drawn),
        zone_labels=tuple(fields["label"].text() for fields in drawn),
        labels=top["settings"].fields()["showLabels"].boolean(True),
        installation=Installation(placements.finish()),
        exact_spawn=entry["position"].given,
    )


def _read_corners(fields: Fields) -> tuple[Spot, Spot]:
    low, high = (read_spot(fields[key], "a corner, as [x, z]") for key in ("min", "max"))
    if low and high and not (low[0] < high[0] and low[1] < high[1]):
        fields["max"].error('both of its numbers must be greater than those of "min".')
    everywhere = (PLACE.low, PLACE.low), (PLACE.high, PLACE.high)
    return (low, high) if low and high else everywhere


def _read_zone(fields: Fields, zones: Ids) -> Zone:
    return Zone(zones.claim(fields["id"], "zone"), *_read_corners(fields))


def _read_space(fields: Fields, id: str, zones: Ids) -> Space:
    corners = _read_corners(fields)
    zone = (
        zones.claim(fields["zoneId"], "zone", f"zone-{id}") if id else fields["zoneId"].string("")
    )
    outdoor = fields["outdoor"].boolean(False)
    height = fields["height"].number(CEILING, 2.4 if outdoor else 3.0)
    floor = fields["floor"].choice(FINISHES, "paving" if outdoor else "vinyl")
    label, accent = fields["label"].text() or Text(id), _read_color(fields["accentColor"])
    return Space(id, zone, label, *corners, height, outdoor, floor, accent)


def _read_color(value: Value) -> Color | None:
    return value.color(ZERO) if value.given else None


def _read_item(fields: Fields, id: str, decoration: bool, rooms: Rooms) -> Item:
    kind, points = read_name(fields["type"].required("its type")), tuple[Vec, ...]()
    connects = decoration and kind == CONNECTOR
    if connects:
        listed = fields["points"].required("two or more points, each as [x, y, z]")
        written = listed.items(MOST_POINTS)
        points = tuple(read_position(each.required("[x, y, z]")) or ZERO for each in written)
        if isinstance(listed.node.value, list) and len(points) < 2:
            listed.error("a connector needs two or more points.")
        position = points[0] if points else None
    else:
        position = read_position(fields["position"].required("[x, y, z]"))
    if not decoration:
        rooms.warn_if_outside(fields, position)
    return Item(
        id=id,
        type=kind,
        decoration=decoration,
        position=position or ZERO,
        space=rooms.space_of(fields, position),
        orientation=read_orientation(fields["rotation"]) or UPRIGHT,
        label=fields["label"].text(),
        tags=read_tags(fields["tags"]),
        sign=read_name(fields["signType"]) if decoration and kind == SIGN else "",
        style=(read_name(fields["style"]) or "cable") if connects else "",
        points=points,
        color=_read_color(fields["color"]) if connects else None,
        turned=fields["rotation"].given,
    )
