"""What the autopilot does where it stands: it clicks, looks, takes, drops and uses tools."""

import math
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from drillbay.autopilot.facility.standpoints import Standpoints
from drillbay.autopilot.facility.travel import Travel
from drillbay.autopilot.facility.walker import Standpoint, Walker
from drillbay.autopilot.figure import Moves, StuckError
from drillbay.autopilot.survey import Survey
from drillbay.components.cargo import Cargo
from drillbay.components.input import LEFT, RIGHT, TICK_RATE, Command
from drillbay.components.mount import Mount
from drillbay.components.pick import Button, Dwell, Pointer
from drillbay.formats.equipment.pieces import anatomy_of
from drillbay.kernels.jit import NONE
from drillbay.kernels.vector import Vec, Y, along, sub
from drillbay.scenario.stage import LIFT
from drillbay.sim.sightlines import Sightlines
from drillbay.sim.simulation import Simulation

_TRIES = 5
_SETTLING_SECONDS = 30.0  # for a piece to stop moving, at most
_BELT_SECONDS = 1.0  # for the belt to catch up with the head
_USE_SECONDS = 0.4
_STEEP = 0.55  # The gradient of a ray that just clears the belt.
_OVER_A_SHELF = 0.4  # m, as the middle of what stands there may be
_TOOL_REACH = 1.8  # m from the eyes


class Hands:
    def __init__(self, sim: Simulation, walker: Walker) -> None:
        assert sim.equipment is not None
        assert sim.inventory is not None
        assert sim.pack.scene.floorplan is not None
        self._owners, self._inventory, self._walker = sim.equipment.owners, sim.inventory, walker
        self._survey, self._lines = Survey(sim.world, sim.cast), Sightlines(sim.world)
        self._rows = sim.cast.rows
        self.travel = Travel(walker, sim.pack.scene.floorplan, self._lines)
        self._standpoints = Standpoints(walker, self.travel, self._survey, self._lines)

    def click(self, id: str) -> Moves:
        """With the hand that has no tool, since a tool's trigger may use it."""
        row, (unit, piece) = self._rows[id], self._owners[id]
        yield from self._settle(id)
        if (yield from self._hold_up(unit.id)):
            for point in self._standpoints.points_on(row)[:_TRIES]:
                if (yield from self._clicks(LEFT, point, row)):
                    return
            yield from self.drop_here()
        side, points = LEFT if self._inventory.in_use else RIGHT, self._standpoints.points_on(row)

        def blocker(at: Standpoint) -> int:
            return self._lines.click_blocker(at.hand(side), at.point, row)

        binding = piece.binding if piece else None
        places = self._standpoints.around(id, points, blocker, side, binding)
        for place in islice(places, _TRIES):
            yield from self._stand(place)
            if (yield from self._clicks(side, place.point, row)):
                return
        met = self._pointer(side).target
        what = "" if met == NONE else f', since a ray meets "{self._survey.name(met)}" first'
        raise StuckError(f'"{id}" cannot be clicked{what}. Set it proud of what is round it')

    def look(self, id: str) -> Moves:
        """It goes on for longer than the step needs. Whoever calls it stops it."""
        row, unit = self._rows[id], self._owners[id][0]
        dwell = self._survey.world.view(row, Dwell)
        yield from self._settle(id)
        if (yield from self._hold_up(unit.id)):
            yield from self._walker.nod(self._survey.middle(row))
            yield from self._watch(dwell)
            yield from self.drop_here()
        for place in islice(self._views(id), _TRIES):
            yield from self._stand(place)
            yield from self._watch(dwell)
        raise StuckError(f'"{id}" cannot be kept in sight. Move it clear of what is round it')

    def take(self, id: str) -> Moves:
        """Leaves it in use."""
        inventory, walker = self._inventory, self._walker
        if id in inventory.slots:
            if inventory.in_use != id:
                yield from walker.send(Command.SELECT, inventory.slots.index(id))
                yield
            return
        yield from self._offers(id)
        yield from walker.press(LEFT, "primary")

    def drop(self, near: str, points: Sequence[Vec] = ()) -> Moves:
        """What is in use: beside a unit or, given `points`, on what lies at one of those."""
        if points:
            places = self._standpoints.around(near, points, self._over_the_floor, RIGHT)
        else:
            places = self._views(near, RIGHT)
        yield from self._stand(place := next(places))
        yield from self._walker.aim(RIGHT, place.point)
        yield from self._walker.press(LEFT, "secondary")

    def is_over_a_surface(self, point: Vec) -> bool:
        """Whether a shelf or a table lies just under it."""
        above, below = along(point, Y, LIFT), along(point, Y, -_OVER_A_SHELF)
        return self._lines.way_blocker(above, below) != NONE

    def drop_here(self) -> Moves:
        """On the nearest floor with room for it. What came from the belt goes back there."""
        id, footing = self._inventory.in_use, self.travel.footing
        if self._owners[id][0].on_belt:
            yield from self._walker.press(LEFT, "secondary")
            return
        cargo = self._survey.view(id, Cargo)
        radius = 0.5 * math.hypot(*(cargo.high - cargo.low)[::2].tolist())
        ahead = self._walker.ahead(0.8)[::2]
        x, z = footing.nearest_clear(ahead, radius) or footing.nearest_clear(ahead) or ahead
        yield from self.drop(id, [(x, 0.0, z)])

    def use(self, id: str, first: Vec) -> Moves:
        """The tool that is in use, on an object, and at `first` if that can be seen."""
        row = self._rows[id]
        yield from self._settle(id)

        def blocker(at: Standpoint) -> int:
            return self._lines.click_blocker(at.hand(RIGHT), at.point, row)

        points = [first, *self._standpoints.points_on(row)]
        place = next(self._standpoints.around(id, points, blocker, RIGHT, reach=_TOOL_REACH))
        yield from self._stand(place)
        yield from self._walker.aim(RIGHT, place.point)
        yield from self._walker.press(RIGHT, "trigger", _USE_SECONDS)

    def _clicks(self, side: int, point: Vec, row: int) -> Generator[None, None, bool]:
        """Aims at the point, and pulls the trigger only if its ray is on that thing."""
        yield from self._walker.aim(side, point)
        while self._survey.world.view(row, Button).pressed:
            yield
        if self._pointer(side).target != row:
            return False
        yield from self._walker.press(side, "trigger")
        return True

    def _offers(self, id: str) -> Moves:
        """Points at a thing until it is the one that would be taken."""
        inventory, walker = self._inventory, self._walker
        side = LEFT if inventory.in_use else RIGHT
        if id in inventory.on_belt:
            yield from self.travel.step_clear()
            yield from walker.lower()
            yield from walker.nod(walker.ahead(0.6))
            for tried in range(round(2.0 * _BELT_SECONDS / 0.1)):
                points = self._standpoints.points_on(self._rows[id])
                # An idle hand's ray may rest on something else, such as a pallet underfoot.
                for each in (LEFT, RIGHT) if tried else (side,):
                    yield from walker.aim(each, points[tried // 10 % len(points)])
                yield from walker.wait(0.05)
                if inventory.offered == id:
                    return
        else:
            for place in self._pickups(id, side):
                yield from self._stand(place)
                yield from walker.aim(side, place.point)
                if inventory.offered == id:
                    return
        other = f', since "{inventory.offered}" is offered instead' if inventory.offered else ""
        raise StuckError(f'"{id}" cannot be picked up{other}. Move it clear of what is round it')

    def _views(self, id: str, side: int | None = None) -> Iterator[Standpoint]:
        """For the eyes, or for a hand's ray. A unit is seen by its pieces as well."""
        row, (unit, piece) = self._rows[id], self._owners[id]
        others = () if piece else islice(anatomy_of(unit).pieces, _TRIES)
        rows = row, *(self._rows[unit.id + each.suffix] for each in others)
        points = [point for each in rows for point in self._standpoints.points_on(each)]

        def blocker(at: Standpoint) -> int:
            origin = at.eyes if side is None else at.hand(side)
            return self._lines.sight_blocker(origin, at.point, row)

        return self._standpoints.around(id, points, blocker, side)

    def _pickups(self, id: str, side: int) -> Iterator[Standpoint]:
        """A ray that slopes steeply down may meet the belt, so those are tried last."""

        def is_shallow(place: Standpoint) -> bool:
            x, y, z = sub(place.point, place.hand(side))
            return -y < _STEEP * math.hypot(x, z)

        if self._inventory.on_belt:
            with suppress(StuckError):
                yield from islice(filter(is_shallow, self._views(id, side)), _TRIES)
        yield from islice(self._views(id, side), _TRIES)

    def _over_the_floor(self, at: Standpoint) -> int:
        return self._lines.way_blocker(at.hand(RIGHT), at.point)

    def _stand(self, place: Standpoint) -> Moves:
        yield from self.travel.go(place.spot)
        yield from self._walker.face(place)

    def _hold_up(self, unit: str) -> Generator[None, None, bool]:
        """Holds a unit before its eyes, if it is on its person."""
        if unit not in (*self._inventory.slots, *self._inventory.on_belt):
            return False
        yield from self.take(unit)
        yield from self.travel.step_clear()
        yield from self._walker.hold_up()
        yield from self._walker.wait(0.2)
        return True

    def _watch(self, dwell: Dwell) -> Moves:
        for tick, _ in enumerate(self._walker.wait(dwell.needed + 1.0)):
            if tick > TICK_RATE // 4 and dwell.elapsed == 0.0:
                return
            yield

    def _settle(self, id: str) -> Moves:
        """Until its unit's pieces have stopped."""
        unit = self._owners[id][0]
        rows = [self._rows[unit.id + piece.suffix] for piece in anatomy_of(unit).pieces]
        shares = self._survey.world.table(Mount)["share"]
        for _ in self._walker.wait(_SETTLING_SECONDS):
            if (shares[rows] >= 1.0).all():
                return
            yield

    def _pointer(self, side: int) -> Pointer:
        return self._survey.world.view(self._survey.cast.hands[side], Pointer)
