"""The world as the scenario sees it: things by their ids."""

from typing import TypeVar

from drillbay.components.pose import Pose
from drillbay.ecs import Component, World
from drillbay.formats.pack import Goal
from drillbay.kernels.vector import Vec, distance
from drillbay.scenario.cast import Cast

_Kind = TypeVar("_Kind", bound=Component)

LIFT = 0.1  # m: above this, a thing has been put on something


class Stage:
    def __init__(self, world: World, cast: Cast) -> None:
        self.world, self.cast = world, cast
        self.hands = [row for player in cast.players for row in player.hands]
        """Everybody's, by seat and left first."""
        self.objects = {spec.id: spec for spec in cast.scene.objects}
        self.zones = {spec.id: spec for spec in cast.scene.zones}

    def view(self, name: str, kind: type[_Kind]) -> _Kind:
        """All zeros, `present` included, where the thing does not have that component."""
        return self.world.view(self.cast.rows[name], kind)

    def name(self, row: int) -> str:
        """An entity that was made at run time with no id goes by its row."""
        return self.cast.ids.get(row, f"#{row}")

    def side(self, row: int) -> str:
        return ("left", "right")[self.hands.index(row) % 2]

    def seat_of(self, hand: int) -> int:
        return self.hands.index(hand) // 2

    def position(self, row: int) -> list[float]:
        """To the millimetre, for placing a sound."""
        return [round(value, 3) for value in self.world.view(row, Pose).position.tolist()]

    def destination(self, goal: Goal) -> Vec:
        """Of a "move" goal. What it goes to may itself have been carried off."""
        return self.view(goal.zone, Pose).frame[0] if goal.zone else goal.position

    def short_of(self, goal: Goal, point: Vec) -> float:
        """Metres from `point` to that destination: on the floor plan, but for a raised position."""
        x, y, z = self.destination(goal)
        return distance(point, (x, y if is_raised(goal) else point[1], z))

    def is_at(self, goal: Goal, point: Vec) -> bool:
        """Near enough to that destination, and with no wall between."""
        plan, to = self.cast.scene.floorplan, self.destination(goal)[::2]
        near = self.short_of(goal, point) <= goal.radius
        return near and not (plan and plan.divides(point[::2], to))


def is_raised(goal: Goal) -> bool:
    """Whether a "move" goal is to a position above the floor, as on a shelf."""
    return not goal.zone and goal.position[1] > LIFT
