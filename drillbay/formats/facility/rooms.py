"""Reads what refers to a layout's spaces: doors, spawns and the places of items."""

from collections.abc import Mapping, Sequence

from drillbay.formats.facility.layout import Door, Layout, Space
from drillbay.formats.facility.structure.area_tree import AreaTree
from drillbay.formats.facility.structure.doorways import NARROWEST, NEAR, Doorway, doorway_between
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.floorplan import Spot
from drillbay.formats.problems import quoted, suggestion
from drillbay.formats.schema1.placement import read_orientation
from drillbay.kernels.rotation import UPRIGHT, Frame
from drillbay.kernels.vector import ZERO, Vec

MOST_SPACES = 1000
PLACE = Span(-10_000.0, 10_000.0, "m")
DOOR_WIDTH = Span(0.1, 100.0, "m")
_TOUCHING = 1e-6  # m


def read_spot(value: Value, what: str) -> Spot | None:
    read = value.required(what).numbers(PLACE, "x", "z")
    return None if read is None else (read[0], read[1])


def read_position(value: Value) -> Vec | None:
    """As a list, or as an object with `x`, `y` and `z`."""
    if not isinstance(value.node.value, dict):
        return value.vector(PLACE, None)
    fields = value.fields()
    x, z = (fields[axis].required("a number").number(PLACE, 0.0) for axis in "xz")
    return x, fields["y"].number(PLACE, 0.0), z


class Rooms:
    def __init__(self, spaces: Mapping[str, Space]) -> None:
        self._spaces, self._ids = spaces, list(spaces)
        self._floors = AreaTree(space.area for space in spaces.values())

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
        position = read_position(fields["position"].required("[x, y, z]"))
        self.space_of(fields, position)
        self.warn_if_outside(fields, position)
        return position or ZERO, read_orientation(fields["rotation"]) or UPRIGHT

    def read_start(self, value: Value, layout: Layout) -> Vec:
        """Near where a trainee starts, in the space that `value` names."""
        space = self._spaces.get(self.read_id(value))
        if space is None or space is self._under(layout.spawn):
            return layout.spawn
        return _middle(space)

    def read_door(self, fields: Fields) -> Door:
        between = fields["between"].required("the ids of two spaces")
        named = between.items(MOST_SPACES)
        sides = [self.read_id(item) for item in named]
        if isinstance(between.node.value, list) and (len(sides) != 2 or sides[0] == sides[1] != ""):
            between.error("a door joins two different spaces. Name both.")
        spot = read_spot(fields["position"], "its place on the wall, as [x, z]")
        first, second, *_ = (*sides, "", "")
        width = fields["width"].number(DOOR_WIDTH, 1.0)
        if spot and first and second and first != second:
            self._warn_of_no_way(fields, Door((first, second), spot, width))
        return Door((first, second), spot or (0.0, 0.0), width)

    def _warn_of_no_way(self, fields: Fields, door: Door) -> None:
        sides = [self._spaces[id] for id in door.between]
        missed = [side for side in sides if not side.holds(door.position, NEAR)]
        for side in missed:
            fields["position"].warn(f"it is not on a wall of {quoted(side.id)}. Move it there.")
        if doorway := self._doorway(door):
            if doorway.width < NARROWEST:
                fields.whole.warn(
                    f"its opening is {doorway.width:.2g} m wide, and a trainee needs "
                    f"{NARROWEST} m. Widen the door, or the wall that its spaces share."
                )
        elif not missed:
            names = " and ".join(map(quoted, door.between))
            fields["position"].warn(f"{names} share no wall here. Move it to one that they share.")

    def _doorway(self, door: Door) -> Doorway | None:
        first, second = (self._spaces[id] for id in door.between)
        return doorway_between(first, second, door.position, door.width)

    def warn_of_the_unreached(
        self, doors: Sequence[Door], spawn: Vec, places: Mapping[str, Value]
    ) -> None:
        beyond: dict[str, list[str]] = {id: [] for id in self._spaces}
        for first, second in (door.between for door in doors if self._doorway(door)):
            beyond[first].append(second)
            beyond[second].append(first)
        start = self._under(spawn)
        pending = [start.id] if start else self._ids[:1]
        origin = "".join(pending)
        while pending:
            id = pending.pop()
            pending += beyond.pop(id, ())
        for id in beyond:
            places[id].warn(
                f'no doors lead from {quoted(origin)} to {quoted(id)}. Add one to "doors".'
            )

    def _under(self, position: Vec) -> Space | None:
        """The one whose floor is there."""
        here = (self._spaces[self._ids[number]] for number in self._floors.near(position[::2]))
        return min(here, key=lambda space: space.rank, default=None)

    def read_spawn(self, fields: Fields) -> Vec:
        """The middle of its space, or of the first, unless it has a position."""
        if (position := read_position(fields["position"])) is not None:
            if not self.space_of(fields, position):
                fields["position"].warn("it is in no space, so the trainee starts in the nearest.")
            return position
        space = self._spaces.get(self.read_id(fields["space"]))
        if (space := space or next(iter(self._spaces.values()), None)) is None:
            return ZERO
        return _middle(space)

    def space_of(self, fields: Fields, position: Vec | None) -> str:
        """The one that it names, or else the one that it stands in."""
        named, spot = self.read_id(fields["space"]), position and position[::2]
        if spot is None:
            return named
        if not named:
            return self._round(spot)
        if not self._spaces[named].holds(spot, NEAR):
            fields.whole.warn(
                f"it stands outside {quoted(named)}. Positions are in world metres, and not from "
                "the space's corner."
            )
        return named

    def _round(self, spot: Spot) -> str:
        """Of spaces that overlap there, the inner. Of those that only share a wall, the first."""
        here = [self._spaces[self._ids[number]] for number in self._floors.near(spot)]
        for space in here:
            inside = space.area.grown(-_TOUCHING)
            if not any(other.rank < space.rank and inside.meets(other.area) for other in here):
                return space.id
        return ""

    def warn_if_outside(self, fields: Fields, position: Vec | None) -> None:
        """Of equipment that names no space."""
        if position and not (fields["space"].given or self._floors.near(position[::2], NEAR)):
            fields["position"].warn("it is in no space, so no trainee can reach it. Move it.")


def _middle(space: Space) -> Vec:
    x, z = space.area.middle
    return x, 0.0, z
