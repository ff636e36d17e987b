"""Takes the autopilot from place to place."""

import math
from functools import cached_property
from itertools import zip_longest

from drillbay.autopilot.facility.walker import HANG, TUCKED, Walker
from drillbay.autopilot.facility.wayfinding import Ways
from drillbay.autopilot.figure import Moves, StuckError
from drillbay.formats.floorplan import Area, Floorplan, Spot
from drillbay.kernels.hand import FINGERTIP
from drillbay.kernels.jit import NONE
from drillbay.sim.footing import BODY_RADIUS, Footing
from drillbay.sim.sightlines import Sightlines

BERTH = 0.45
"""Metres that it keeps from walls and equipment where it can, so that no tool brushes them."""
_HOP = 4.0  # m, at most
_ARM = 0.6  # m
_STEPS_ASIDE = (0.3, 0.6, 1.0, 1.5)  # m
_EIGHT_WAYS = [(a, b) for a in (0, 1, -1) for b in (0, 1, -1) if a or b]
_STRIDE = 0.2  # m between the landings that it tries
_INSETS = (1.0, 0.3, 0.02)  # m within a zone's edge
NO_WAY = (
    "Join its room to the others by a door, and leave a gap of "
    f"{2.0 * BODY_RADIUS:g} m past the equipment on the way"
)


class Travel:
    def __init__(self, walker: Walker, plan: Floorplan, sightlines: Sightlines) -> None:
        self._walker, self._plan, self._sightlines = walker, plan, sightlines
        self.footing = Footing(plan)

    @cached_property
    def _roomy(self) -> Ways:
        return Ways(self.footing, BERTH)

    @cached_property
    def _narrow(self) -> Ways:
        return Ways(self.footing, BODY_RADIUS)

    def reaches(self, spot: Spot) -> bool:
        return spot == self._walker.spot or self._ways_to(spot) is not None

    def has_room(self, spot: Spot, height: float) -> bool:
        """Whether its hands, at rest, meet nothing there, such as an open door or a cart."""
        tips = spot[0], height - HANG - FINGERTIP, spot[1]
        return self._sightlines.thing_near(tips, TUCKED + 0.03) == NONE

    def go(self, end: Spot) -> Moves:
        """To a place that it reaches."""
        walker = self._walker
        if end == walker.spot:
            return
        ways = self._ways_to(end)
        assert ways is not None
        corners = ways.corners(end)
        for corner, following in zip_longest(corners, corners[1:]):
            corner = self._with_room(corner, following) if following else corner
            while walker.spot != corner:
                yield from walker.hop(self._landing(corner))

    def enter(self, zone: str) -> Moves:
        (x0, z0), (x1, z1) = self._plan.zone(zone).area
        self._narrow.start_at(self._walker.spot)
        spots = [
            spot
            for inset in _INSETS
            if (
                spot := self._narrow.nearest_in(
                    Area((x0 + inset, z0 + inset), (x1 - inset, z1 - inset))
                )
            )
        ]
        if not spots:
            raise StuckError(f'there is no way to stand in "{zone}". {NO_WAY}')
        roomy = (spot for spot in spots if self.has_room(spot, self._walker.tall))
        yield from self.go(next(roomy, spots[0]))

    def step_clear(self) -> Moves:
        """To where it can stretch an arm out any way, if there is such a place near by."""
        walker, here = self._walker, self._walker.spot
        for spot in _around(here):
            chest = spot[0], walker.height - 0.5 * HANG, spot[1]
            roomy = self.footing.is_clear(spot, _ARM) and not self.footing.is_walled_off(here, spot)
            if roomy and self._sightlines.thing_near(chest, _ARM) == NONE and self.reaches(spot):
                yield from self.go(spot)
                return

    def _ways_to(self, spot: Spot) -> Ways | None:
        self._roomy.start_at(self._walker.spot)
        if self._roomy.reaches(spot):
            return self._roomy
        self._narrow.start_at(self._walker.spot)
        return self._narrow if self._narrow.reaches(spot) else None

    def _with_room(self, corner: Spot, following: Spot) -> Spot:
        """The corner or, where a door stands open there, a place near it that does as well."""
        passable, walker = self.footing.is_passable, self._walker
        good = (
            spot
            for spot in _around(corner)
            if self.has_room(spot, walker.tall)
            and (spot == corner or (passable(walker.spot, spot) and passable(spot, following)))
        )
        return next(good, corner)

    def _landing(self, corner: Spot) -> Spot:
        (x, z), tall = self._walker.spot, self._walker.tall
        across, along = corner[0] - x, corner[1] - z
        far = math.sqrt(across * across + along * along)
        if far <= _HOP:
            return corner
        even = far / math.ceil(far / _HOP)
        shares = ((even - back * _STRIDE) / far for back in range(8))
        spots = [(x + share * across, z + share * along) for share in shares]
        return next((spot for spot in spots if self.has_room(spot, tall)), spots[0])


def _around(spot: Spot) -> list[Spot]:
    """It, and then places further and further from it."""
    steps = ((far * a, far * b) for far in _STEPS_ASIDE for a, b in _EIGHT_WAYS)
    return [spot, *((spot[0] + across, spot[1] + along) for across, along in steps)]
