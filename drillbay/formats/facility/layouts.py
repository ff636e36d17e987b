"""Reads a layout file."""

from collections.abc import Mapping

from drillbay.formats.equipment.catalogue import Catalogue
from drillbay.formats.equipment.installation import Installation
from drillbay.formats.equipment.placements import Placements
from drillbay.formats.facility.layout import CONNECTOR, SIGN, Door, Item, Layout, Space
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.floorplan import Spot, Zone
from drillbay.formats.ids import Ids
from drillbay.formats.problems import quoted, suggestion
from drillbay.formats.scene import Text
from drillbay.formats.schema1.names import read_id, read_name, read_tags
from drillbay.formats.schema1.placement import read_orientation
from drillbay.kernels.rotation import UPRIGHT, Frame
from drillbay.kernels.vector import ZERO, Vec

MOST_SPACES, MOST_DOORS, MOST_ITEMS, MOST_POINTS = 1000, 5000, 50_000, 50_000
_PLACE = Span(-10_000.0, 10_000.0, "m")
_WALL = 0.3  # m by which a door or a mounted thing may lie outside its space


def read_layout(top: Fields, file_name: str, catalogue: Catalogue) -> Layout:
    space_ids, zones, item_ids, spaces = Ids(), Ids(), Ids(), dict[str, Space]()
    if top["spaces"].node.value in (None, []):
        top["spaces"].error('a layout needs at least one space, with "id", "min" and "max".')
    for fields in top["spaces"].records(MOST_SPACES):
        space = _read_space(fields, space_ids.claim(fields["id"], "space"), zones)
        spaces[space.id] = space
    rooms = Rooms(spaces)
    doors = tuple(map(rooms.read_door, top["doors"].records(MOST_DOORS)))
    catalogue.add(top["customEquipmentTypes"])
    items, placements = [], Placements(catalogue)
    for key, kind in (("equipment", "equipment"), ("decorations", "decoration")):
        for fields in top[key].records(MOST_ITEMS):
            item = _read_item(
                fields, item_ids.claim(fields["id"], kind), kind == "decoration", rooms
            )
            items.append(item)
            if not item.decoration:
                placements.read(fields, item.id, (item.position, item.orientation))
    id = read_id(top["id"], file_name)
    return Layout(
        id=id,
        spaces=tuple(spaces.values()),
        doors=doors,
        items=tuple(items),
        spawn=rooms.read_spawn(top["spawn"].fields()),
        title=top["title"].text() or Text(id),
        zones=tuple(_read_zone(fields, zones) for fields in top["zones"].records(MOST_SPACES)),
        labels=top["settings"].fields()["showLabels"].boolean(True),
        installation=Installation(placements.finish()),
    )


def _read_spot(value: Value, what: str) -> Spot | None:
    read = value.required(what).numbers(_PLACE, "x", "z")
    return None if read is None else (read[0], read[1])


def _read_corners(fields: Fields) -> tuple[Spot, Spot]:
    low, high = (_read_spot(fields[key], "a corner, as [x, z]") for key in ("min", "max"))
    if low and high and not (low[0] < high[0] and low[1] < high[1]):
        fields["max"].error('both of its numbers must be greater than those of "min".')
    everywhere = (_PLACE.low, _PLACE.low), (_PLACE.high, _PLACE.high)
    return (low, high) if low and high else everywhere


def _read_zone(fields: Fields, zones: Ids) -> Zone:
    return Zone(zones.claim(fields["id"], "zone"), *_read_corners(fields))


def _read_space(fields: Fields, id: str, zones: Ids) -> Space:
    corners = _read_corners(fields)
    zone = (
        zones.claim(fields["zoneId"], "zone", f"zone-{id}") if id else fields["zoneId"].string("")
    )
    outdoor = fields["outdoor"].boolean(False)
    height = fields["height"].number(Span(2.2, 30.0, "m"), 2.4 if outdoor else 3.0)
    return Space(id, zone, fields["label"].text() or Text(id), *corners, height, outdoor)


class Rooms:
    """Reads what refers to the spaces."""

    def __init__(self, spaces: Mapping[str, Space]) -> None:
        self._spaces = spaces

    @staticmethod
    def of(layout: Layout) -> "Rooms":
        return Rooms({space.id: space for space in layout.spaces})

    def read_id(self, value: Value) -> str:
        if (id := value.string(None)) is not None and not (id and id in self._spaces):
            mend = suggestion(id, self._spaces) or " Add it, or correct the id."
            value.error(f"no space {quoted(id)}.{mend}")
            return ""
        return id or ""

    def read_frame(self, fields: Fields) -> Frame:
        position = fields["position"].required("[x, y, z]").vector(_PLACE, None)
        self.space_of(fields, position)
        return position or ZERO, read_orientation(fields["rotation"]) or UPRIGHT

    def read_start(self, value: Value, layout: Layout) -> Vec:
        """Where a trainee starts in the space that `value` names."""
        space = self._spaces.get(self.read_id(value))
        if space is None or space.holds(layout.spawn[::2]):
            return layout.spawn
        return 0.5 * (space.low[0] + space.high[0]), 0.0, 0.5 * (space.low[1] + space.high[1])

    def read_door(self, fields: Fields) -> Door:
        between = fields["between"].required("the ids of two spaces")
        named = between.items(MOST_SPACES)
        sides = [self.read_id(item) for item in named]
        if isinstance(between.node.value, list) and (len(sides) != 2 or sides[0] == sides[1] != ""):
            between.error("a door joins two different spaces. Name both.")
        spot = _read_spot(fields["position"], "its place on the wall, as [x, z]")
        for side in filter(None, sides):
            if spot and not self._spaces[side].holds(spot, _WALL):
                fields["position"].warn(f"it is not on a wall of {quoted(side)}. Move it there.")
        first, second, *_ = (*sides, "", "")
        width = fields["width"].number(Span(0.1, 100.0, "m"), 1.0)
        return Door((first, second), spot or (0.0, 0.0), width)

    def read_spawn(self, fields: Fields) -> Vec:
        """The middle of its space, or of the first, unless it has a position."""
        if (position := fields["position"].vector(_PLACE, None)) is not None:
            self.space_of(fields, position)
            return position
        space = self._spaces.get(self.read_id(fields["space"]))
        if (space := space or next(iter(self._spaces.values()), None)) is None:
            return ZERO
        return 0.5 * (space.low[0] + space.high[0]), 0.0, 0.5 * (space.low[1] + space.high[1])

    def space_of(self, fields: Fields, position: Vec | None) -> str:
        """The one that it names, or else the first that it stands in."""
        named, spot = self.read_id(fields["space"]), position and position[::2]
        if spot is None:
            return named
        if not named:
            return next((id for id, space in self._spaces.items() if space.holds(spot)), "")
        if not self._spaces[named].holds(spot, _WALL):
            fields.whole.warn(
                f"it stands outside {quoted(named)}. Positions are in world metres, and not from "
                "the space's corner."
            )
        return named


def _read_item(fields: Fields, id: str, decoration: bool, rooms: Rooms) -> Item:
    kind, points = read_name(fields["type"].required("its type")), tuple[Vec, ...]()
    connects = decoration and kind == CONNECTOR
    if connects:
        listed = fields["points"].required("two or more points, each as [x, y, z]")
        written = listed.items(MOST_POINTS)
        points = tuple(each.required("[x, y, z]").vector(_PLACE, ZERO) for each in written)
        if isinstance(listed.node.value, list) and len(points) < 2:
            listed.error("a connector needs two or more points.")
        position = points[0] if points else None
    else:
        position = fields["position"].required("[x, y, z]").vector(_PLACE, None)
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
    )
