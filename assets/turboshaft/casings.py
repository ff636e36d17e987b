"""All that is round the shaft and stands still, from the intake to the exhaust."""

from collections.abc import Iterator
from dataclasses import dataclass

from . import finishes as f
from .finishes import Finish
from .mesh import UP, Mesh, joined, spaced
from .rotors import COMPRESSOR_STAGES, hub_radius, tip_radius
from .shapes import WHOLE, Arc, Profile, blade, block, bolt, hoop, rod, section, turned

MANIFOLD = (0.15, 0.222)
"""The x and the radius of the ring that feeds the nozzles."""

_KEPT: Arc = (102.0, 342.0)
_SIDES, _WALL = 36, 0.008
_INTAKE = ((-0.64, 0.186), (-0.632, 0.172), (-0.61, 0.156), (-0.57, 0.146), (-0.5, 0.142))
_FRONT_FRAME = ((-0.5, 0.142), (-0.485, 0.152), (-0.385, 0.152), (-0.37, 0.14))
_COMPRESSOR = ((-0.37, tip_radius(-0.37) + 0.011), (-0.01, tip_radius(-0.01) + 0.011))
_DIFFUSER = (
    (-0.01, 0.119),
    (0.015, 0.126),
    (0.035, 0.15),
    (0.045, 0.182),
    (0.06, 0.194),
    (0.1, 0.196),
)
_COMBUSTOR = (
    (0.1, 0.196),
    (0.18, 0.196),
    (0.25, 0.196),
    (0.29, 0.188),
    (0.32, 0.168),
    (0.34, 0.15),
)
_TURBINE = ((0.34, 0.15), (0.4, 0.152), (0.47, 0.164))
_EXHAUST = ((0.47, 0.164), (0.53, 0.162), (0.6, 0.148), (0.67, 0.138))
_LINER = ((0.135, 0.142), (0.145, 0.166), (0.17, 0.174), (0.26, 0.172), (0.335, 0.136))
_INNER_LINER = ((0.135, 0.11), (0.16, 0.09), (0.26, 0.084), (0.335, 0.092))
# Each joint's x, its casing's radius there, and its bolts.
_FLANGES = (
    (-0.5, 0.142, 16),
    (-0.37, 0.14, 20),
    (-0.01, 0.119, 18),
    (0.1, 0.196, 28),
    (0.34, 0.15, 22),
    (0.47, 0.164, 22),
)


@dataclass(frozen=True)
class Casings:
    cut: bool
    """Whether the third that faces the trainee is taken out."""

    def skins(self) -> Iterator[Mesh]:
        """They are few enough triangles to collide with."""
        yield from self._wall(_INTAKE, f.STEEL, f.ALLOY)
        yield from self._wall(_FRONT_FRAME, f.GEARCASE, f.COLD_PATH if self.cut else f.ALLOY)
        yield from self._wall(_EXHAUST, f.BLUED, f.SOOT)
        for profile, outside, inside in (
            (_COMPRESSOR, f.TITANIUM, f.COLD_PATH),
            (_DIFFUSER, f.ALLOY, f.COLD_PATH),
            (_COMBUSTOR, f.STRAW, f.COLD_PATH),
            (_TURBINE, f.BRONZED, f.HOT_PATH),
        ):
            yield from self._wall(profile, outside, inside if self.cut else None)

    def trim(self) -> Iterator[Mesh]:
        yield hoop(-0.64, 0.182, 0.007, f.STEEL, self._arc)
        yield hoop(0.67, 0.135, 0.006, f.DARK_STEEL, self._arc)
        for x, radius, bolts in _FLANGES:
            yield from self._band(x, 0.014, radius - 0.004, radius + 0.019, f.STEEL)
            yield self._ring(
                bolt(0.0055, 0.028, f.DARK_STEEL)
                .along((-1.0, 0.0, 0.0))
                .at(x + 0.013, radius + 0.011, 0.0),
                bolts,
            )
        yield from self._band(0.225, 0.008, 0.192, 0.202, f.BRONZED)
        yield from self._band(0.405, 0.008, 0.148, 0.162, f.BRONZED)
        yield from self._vane_rings()
        yield from self._split_line()
        yield from self._manifold()
        yield self._ring(block((0.1, 0.014, 0.008), 0.003, f.GEARCASE).at(-0.435, 0.154, 0.0), 8)
        yield self._ring(rod(0.007, 0.028, f.STEEL, 6).along(UP).at(0.435, 0.153, 0.0), 6)

    def insides(self) -> Iterator[Mesh]:
        """What shows through the two ends, and the rest if it is cut."""
        yield self._ring(blade(-0.47, (0.04, 0.137), 0.05, (1.0, 1.0), f.COLD_BLADE), 6)
        yield self._ring(blade(0.53, (0.05, 0.156), 0.06, (1.0, 1.0), f.HOT_BLADE), 5)
        yield turned(
            [(0.48, 0.0), (0.48, 0.078), (0.54, 0.07), (0.61, 0.04), (0.66, 0.0)], f.BRONZED, 20
        )
        if not self.cut:
            return
        for x in COMPRESSOR_STAGES:
            radii = hub_radius(x + 0.027) + 0.003, tip_radius(x + 0.027) + 0.004
            yield self._ring(blade(x + 0.027, radii, 0.018, (-30.0, -30.0), f.COLD_BLADE), 22)
        yield self._ring(blade(0.343, (0.09, 0.142), 0.022, (45.0, 45.0), f.HOT_BLADE), 24)
        yield from self._wall(_LINER, f.DARK_STEEL, f.HOT_PATH)
        yield from self._wall(_INNER_LINER, f.HOT_PATH, f.DARK_STEEL)
        yield from self._band(0.135, 0.006, 0.104, 0.142, f.DARK_STEEL)
        yield self._ring(rod(0.01, 0.024, f.BRASS, 8).at(0.13, 0.124, 0.0), 12)
        for x in (0.19, 0.23):
            yield self._ring(
                bolt(0.006, 0.002, f.SOOT).along((0.0, -1.0, 0.0)).at(x, 0.166, 0.0), 18
            )

    @property
    def _arc(self) -> Arc:
        return _KEPT if self.cut else WHOLE

    @property
    def _sides(self) -> int:
        return _SIDES * 2 // 3 if self.cut else _SIDES

    def _wall(self, outer: Profile, outside: Finish, inside: Finish | None) -> Iterator[Mesh]:
        inner = [(x, radius - _WALL) for x, radius in outer]
        yield turned(outer, outside, self._sides, self._arc)
        if inside:
            yield turned(inner[::-1], inside, self._sides, self._arc)
        if self.cut:
            yield section(outer, inner, f.RED, _KEPT)

    def _band(
        self, x: float, width: float, bore: float, rim: float, finish: Finish
    ) -> Iterator[Mesh]:
        fore, aft = x - 0.5 * width, x + 0.5 * width
        outer, inner = [(fore, rim), (aft, rim)], [(fore, bore), (aft, bore)]
        yield turned([inner[0], *outer, inner[1]], finish, self._sides, self._arc)
        if self.cut:
            yield section(outer, inner, f.RED, _KEPT)

    def _ring(self, mesh: Mesh, count: int) -> Mesh:
        """Copies of what stands on the top, wherever there is casing to hold them."""
        start, end = self._arc
        return joined(mesh.rolled(at) for at in spaced(count) if start + 2.0 < at < end - 2.0)

    def _vane_rings(self) -> Iterator[Mesh]:
        """The first stators are variable, with spindles and a ring. The rest have a rib."""
        for stage, rotor in enumerate(COMPRESSOR_STAGES):
            x = rotor + 0.027
            radius = tip_radius(x) + 0.011
            if stage < 3:
                yield from self._band(x + 0.016, 0.008, radius, radius + 0.013, f.DARK_STEEL)
                yield self._ring(
                    bolt(0.005, 0.014, f.BRASS).along(UP).at(x, radius - 0.001, 0.0), 18
                )
            else:
                yield from self._band(x - 0.01, 0.006, radius - 0.003, radius + 0.008, f.TITANIUM)

    def _split_line(self) -> Iterator[Mesh]:
        """The compressor's case is two halves, bolted along each side."""
        for angle in (270.0,) if self.cut else (90.0, 270.0):
            yield (
                block((0.345, 0.03, 0.014), 0.002, f.TITANIUM)
                .along((1.0, -0.058, 0.0))
                .at(-0.19, 0.139, 0.0)
                .rolled(angle)
            )
            for x in (-0.345 + 0.052 * index for index in range(7)):
                stud = rod(0.005, 0.026, f.DARK_STEEL, 6).along((0.0, 0.0, 1.0))
                yield stud.at(x, tip_radius(x) + 0.027, -0.013).rolled(angle)

    def _manifold(self) -> Iterator[Mesh]:
        x, radius = MANIFOLD
        yield hoop(x, radius, 0.005, f.STEEL, self._arc)
        yield self._ring(rod(0.016, 0.008, f.DARK_STEEL, 8).along(UP).at(x, 0.193, 0.0), 12)
        yield self._ring(bolt(0.009, 0.031, f.BRASS).along(UP).at(x, 0.2, 0.0), 12)
