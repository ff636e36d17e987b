"""Reads a layout file."""

from collections.abc import Mapping

from drillbay.formats.facility.layout import CONNECTOR, SIGN, Door, Item, Layout, Space, Spot
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.ids import Ids
from drillbay.formats.problems import quoted
from drillbay.formats.scene import Text
from drillbay.formats.schema1.compiler import read_id, read_tags
from drillbay.formats.schema1.placement import read_orientation
from drillbay.formats.schema1.steps import read_name
from drillbay.kernels.rotation import UPRIGHT
from drillbay.kernels.vector import ZERO, Vec

MOST_SPACES, MOST_DOORS, MOST_ITEMS, MOST_POINTS = 1000, 5000, 50_000, 50_000
_PLACE = Span(-10_000.0, 10_000.0, "m")
_WALL = 0.3  # m by which a door or a mounted thing may lie outside its space


def read_layout(top: Fields, file_name: str) -> Layout:
    space_ids, zones, item_ids, spaces = Ids(), Ids(), Ids(), dict[str, Space]()
    if top["spaces"].node.value in (None, []):
        top["spaces"].error('a layout needs at least one space, with "id", "min" and "max".')
    for fields in top["spaces"].records(MOST_SPACES):
        space = _read_space(fields, space_ids.claim(fields["id"], "space"), zones)
        spaces[space.id] = space
    rooms = _Rooms(space_ids, spaces)
    doors = tuple(map(rooms.read_door, top["doors"].records(MOST_DOORS)))
    items = tuple(
        _read_item(fields, item_ids.claim(fields["id"], kind), kind == "decoration", rooms)
        for key, kind in (("equipment", "equipment"), ("decorations", "decoration"))
        for fields in top[key].records(MOST_ITEMS)
    )
    spawn = rooms.read_spawn(top["spawn"].fields())
    return Layout(read_id(top["id"], file_name), tuple(spaces.values()), doors, items, spawn)


def _read_spot(value: Value, what: str) -> Spot | None:
    read = value.required(what).numbers(_PLACE, "x", "z")
    return None if read is None else (read[0], read[1])


def _read_space(fields: Fields, id: str, zones: Ids) -> Space:
    low, high = (_read_spot(fields[key], "a corner, as [x, z]") for key in ("min", "max"))
    if low and high and not (low[0] < high[0] and low[1] < high[1]):
        fields["max"].error('both of its numbers must be greater than those of "min".')
    zone = (
        zones.claim(fields["zoneId"], "zone", f"zone-{id}") if id else fields["zoneId"].string("")
    )
    everywhere = (_PLACE.low, _PLACE.low), (_PLACE.high, _PLACE.high)
    corners = (low, high) if low and high else everywhere
    return Space(id, zone, fields["label"].text() or Text(id), *corners)


class _Rooms:
    def __init__(self, ids: Ids, spaces: Mapping[str, Space]) -> None:
        self._ids, self._spaces = ids, spaces

    def read_door(self, fields: Fields) -> Door:
        between = fields["between"].required("the ids of two spaces")
        named = between.items(MOST_SPACES)
        sides = [self._ids.find(item, "space") for item in named]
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
        space = self._spaces.get(self._ids.find(fields["space"], "space"))
        if (space := space or next(iter(self._spaces.values()), None)) is None:
            return ZERO
        return 0.5 * (space.low[0] + space.high[0]), 0.0, 0.5 * (space.low[1] + space.high[1])

    def space_of(self, fields: Fields, position: Vec | None) -> str:
        """The one that it names, or else the first that it stands in."""
        named, spot = self._ids.find(fields["space"], "space"), position and position[::2]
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


def _read_item(fields: Fields, id: str, decoration: bool, rooms: _Rooms) -> Item:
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
