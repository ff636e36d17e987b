"""Chooses where to stand, to look or point at a thing."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from drillbay.autopilot.facility.travel import BERTH, NO_WAY, Travel
from drillbay.autopilot.facility.walker import TUCKED, Standpoint, Walker
from drillbay.autopilot.figure import StuckError
from drillbay.autopilot.survey import Survey
from drillbay.components.mount import Mount
from drillbay.components.pose import plain_frame
from drillbay.formats.equipment.types import Binding
from drillbay.formats.floorplan import Spot
from drillbay.kernels.hand import FINGERTIP
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import Frame, about, compose, from_euler, rotate
from drillbay.kernels.scalar import PI, atan2, clamp
from drillbay.kernels.vector import Vec, Y, Z, along, distance, mix, scale, sub, unit
from drillbay.sim.footing import BODY_RADIUS
from drillbay.sim.sightlines import Sightlines

Blocker: TypeAlias = Callable[[Standpoint], int]
"""What is in the way from there, as `Sightlines` gives it."""

_RINGS = ((0.95, 1.25, 0.7), (0.5, 1.6, 2.2), (0.3, 3.2, 4.5))  # m across the floor, by preference
_TURNS = [0.0, *(sign * step * PI / 8.0 for step in range(1, 8) for sign in (1.0, -1.0)), PI]
_NEAR_ENOUGH = 1.4  # m across the floor within which it stays where it is
_CROUCHED = 0.9  # m, of the eyes
_MOST_SHAPES, _MOST_POINTS = 6, 48
_CLEAR = 0.04  # m round a fingertip
_SWING_STEPS = 10


class Standpoints:
    def __init__(
        self, walker: Walker, travel: Travel, survey: Survey, sightlines: Sightlines
    ) -> None:
        self._walker, self._travel, self._survey = walker, travel, survey
        self._sightlines = sightlines

    def points_on(self, row: int) -> list[Vec]:
        """The middles of its largest shapes, and then places nearer to their sides."""
        middles = [shape[1][0] for shape in self._survey.shapes(row)[:_MOST_SHAPES]]
        return [*middles, *self._survey.handholds(row)][:_MOST_POINTS]

    def around(
        self,
        id: str,
        points: Sequence[Vec],
        blocker: Blocker,
        side: int | None = None,
        binding: Binding | None = None,
        reach: float = 5.5,
    ) -> Iterator[Standpoint]:
        """The best first, and then StuckError.

        With a `side`, that hand can be raised there. With a `binding`, the thing can move as that
        says without meeting a hand.
        """
        row, blockers, cut_off = self._survey.cast.rows[id], Counter[int](), False
        swing = self._swing(row, binding) if binding else []
        for standpoint in self._candidates(row, points):
            if distance(standpoint.eyes, standpoint.point) > reach:
                continue
            if (found := blocker(standpoint)) != NONE:
                blockers[found] += 1
            elif not self._travel.reaches(standpoint.spot):
                cut_off = True
            elif self._is_safe(standpoint, side, row, swing):
                yield standpoint
        raise StuckError(self._why_not(id, blockers, cut_off, points))

    def _candidates(self, row: int, points: Sequence[Vec]) -> Iterator[Standpoint]:
        here, footing = self._walker.spot, self._travel.footing
        for point in points[:1]:
            if 0.5 < distance((here[0], point[1], here[1]), point) < _NEAR_ENOUGH:
                yield Standpoint(here, self._heights(point)[0], point)
        x, _, z = rotate(self._survey.frame(row)[1], Z)
        ways = [rotate(about(Y, atan2(x, z) + turn), Z) for turn in _TURNS]
        for rings in _RINGS:
            for point in points:
                spots: list[Spot] = [along(point, way, far)[::2] for way in ways for far in rings]
                spots = [spot for spot in spots if footing.is_clear(spot, BODY_RADIUS)]
                spots.sort(key=lambda spot: not footing.is_clear(spot, BERTH))
                for height in self._heights(point):
                    yield from (Standpoint(spot, height, point) for spot in spots)

    def _heights(self, point: Vec) -> list[float]:
        tall = self._walker.tall
        return list(dict.fromkeys((clamp(point[1] + 0.9, 1.1, tall), tall, _CROUCHED)))

    def _is_safe(
        self, standpoint: Standpoint, side: int | None, row: int, swing: Sequence[Frame]
    ) -> bool:
        """A fingertip presses whatever it touches, and whatever swings into it."""
        lines, tall = self._sightlines, self._walker.tall
        if not all(
            self._travel.has_room(standpoint.spot, height) for height in {standpoint.height, tall}
        ):
            return False
        if side is None:
            return True
        hand, rest = standpoint.hand(side), standpoint.hand(side, raised=False)
        way = [mix(rest, hand, step / 5.0) for step in range(1, 6)]
        if any(lines.thing_near(point, FINGERTIP + _CLEAR) != NONE for point in way):
            return False
        tip = along(hand, unit(sub(standpoint.point, hand)), FINGERTIP)
        body = standpoint.spot[0], rest[1], standpoint.spot[1]
        return all(
            lines.gap(tip, row, frame) > 3.0 * _CLEAR
            and lines.gap(body, row, frame) > TUCKED + 3.0 * _CLEAR
            for frame in swing
        )

    def _swing(self, row: int, binding: Binding) -> list[Frame]:
        mount = self._survey.world.view(row, Mount)
        rest = compose(
            self._survey.frame(mount.parent), plain_frame(mount.position, mount.orientation)
        )
        shares = [step / _SWING_STEPS for step in range(_SWING_STEPS + 1)]
        return [
            compose(rest, (scale(end.position, share), from_euler(scale(end.rotation, share))))
            for _, end in binding.transforms
            for share in shares
        ]

    def _why_not(
        self, id: str, blockers: Counter[int], cut_off: bool, points: Sequence[Vec]
    ) -> str:
        if not points:
            return f'"{id}" is hidden, or has no shape. Have an earlier step bring it into view'
        if cut_off:
            return f'there is no way to "{id}". {NO_WAY}'
        scene = self._survey
        things = (scene.name(row) for row, _ in blockers.most_common() if row >= 0)
        if name := next(things, None):
            what = "the building" if scene.objects[name].supplied else f'"{name}"'
            return (
                f'{what} is in the way of "{id}" from wherever a trainee can stand. '
                "Move it, or turn its front to open floor"
            )
        return f'there is no room to stand within reach of "{id}". Move it nearer to open floor'
