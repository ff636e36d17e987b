"""The test console's structure, in one frame: the origin is on the floor, and the front is +Z."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from drillbay.formats.control_shapes import BLACK, STEEL, bar, disc, screws, turned
from drillbay.formats.scene import Material, Shape
from drillbay.kernels.rotation import UPRIGHT, Frame, about, compose, swing
from drillbay.kernels.scalar import sin_cos
from drillbay.kernels.vector import X, Z

PROUD = 0.003
"""How far a door, and a plate on any face, stands out."""
BOSS_RIM = 0.011
"""By which a boss and its ring are wider than the control."""
BEZEL = 0.012
"""The width of the frame round a screen."""

_ENAMEL = Material((0.69, 0.71, 0.7), rough=0.5, grain=0.06)
_DOOR = Material((0.75, 0.77, 0.76), rough=0.45, grain=0.06)
_PANEL = Material((0.24, 0.31, 0.38), rough=0.55, grain=0.1)
_CHEEK = Material((0.12, 0.2, 0.33), rough=0.45)
_BOSS = Material((0.66, 0.68, 0.66), rough=0.5)
_LAMINATE = Material((0.05, 0.055, 0.06), rough=0.95)
"""Matt, so that no lamp's reflection hides the engraving."""
_BRUSHED = Material((0.84, 0.85, 0.87), metal=0.55, rough=0.45)
_SHALLOWEST_HEAD, _SLAB, _SIDE = 0.12, 0.03, 0.016  # m


def placed(frame: Frame, shapes: Iterable[Shape]) -> Iterator[Shape]:
    for shape in shapes:
        position, orientation = compose(frame, (shape.position, shape.orientation))
        yield replace(shape, position=position, orientation=orientation)


@dataclass(frozen=True)
class Surface:
    """A rectangle that things are mounted on. Its frame is at its middle, with Z outward."""

    frame: Frame
    width: float
    height: float

    def at(self, u: float, v: float, off: float = 0.0) -> Frame:
        return compose(self.frame, ((u, v, off), UPRIGHT))


@dataclass(frozen=True)
class Cabinet:
    width: float = 1.0
    depth: float = 0.55
    body_height: float = 0.85
    fascia_height: float = 0.42
    """Up the slope."""
    head_height: float = 0.3
    tilt: float = 0.6
    """Back from upright."""

    @property
    def front(self) -> Surface:
        """Of the doors."""
        middle = (0.0, 0.5 * self.body_height, 0.5 * self.depth + PROUD)
        return Surface((middle, UPRIGHT), self.width, self.body_height)

    @property
    def fascia(self) -> Surface:
        y, z = self._shoulder
        middle = (0.0, 0.5 * (self.body_height + y), 0.5 * (0.5 * self.depth + z))
        return Surface((middle, about(X, -self.tilt)), self.width, self.fascia_height)

    @property
    def head(self) -> Surface:
        y, z = self._shoulder
        return Surface(
            ((0.0, y + 0.5 * self.head_height, z), UPRIGHT), self.width, self.head_height
        )

    @property
    def _shoulder(self) -> tuple[float, float]:
        """The y and z at which the fascia meets the head."""
        sine, cosine = sin_cos(self.tilt)
        slope = self.fascia_height
        return self.body_height + slope * cosine, 0.5 * self.depth - slope * sine

    def shapes(self) -> Iterator[Shape]:
        """Three of them are solid: the body, the fascia, and the head down to the body."""
        (y, z), width, body = self._shoulder, self.width, self.body_height
        front, top = 0.5 * self.depth, y + self.head_height
        back, kick = min(-front, z - _SHALLOWEST_HEAD), min(0.08, 0.1 * body)
        middle = 0.5 * (front + back)
        yield Shape(
            "box", (width, body, front - back), position=(0.0, 0.5 * body, middle), when="never"
        )
        tower = (0.0, 0.5 * (top + body), 0.5 * (z + back))
        yield Shape("box", (width, top - body, z - back), position=tower, when="never")
        slab = Shape("box", (width, self.fascia_height, _SLAB), when="never")
        yield from placed(self.fascia.at(0.0, 0.0, -0.5 * _SLAB), [slab])

        side = [(back, kick), (front, kick), (front, body), (z, y), (z, top), (back, top)]
        # The shell lies just under the panels, and the cheeks stand out beyond them.
        shell = tuple((max(deep - 0.002, back), high - 0.002) for deep, high in side)
        cheek = tuple(
            (deep + (0.012 if deep > back else -0.004), high + (0.01 if high > kick else -0.002))
            for deep, high in side
        )
        across = swing(X, Z)
        yield Shape("prism", (width,), _ENAMEL, orientation=across, solid=False, points=shell)
        for x in (-0.5 * (width + _SIDE), 0.5 * (width + _SIDE)):
            yield Shape("prism", (_SIDE,), _CHEEK, (x, 0.0, 0.0), across, False, cheek)
        yield bar(BLACK, (0.96 * width, kick, 0.88 * (front - back)), (0.0, 0.5 * kick, middle))
        yield bar(_CHEEK, (width, 0.012, z - back + 0.02), (0.0, top + 0.002, tower[2] + 0.01))
        for surface in (self.fascia, self.head):
            yield from placed(surface.frame, _rack_panel(surface.width, surface.height))
        for high, deep in ((body, front), (y, z)):
            yield bar(STEEL, (width, 0.009, 0.009), (0.0, high, deep))
        yield from placed(((0.0, kick, front), UPRIGHT), _door(width, body - kick))


def _rack_panel(width: float, height: float) -> Iterator[Shape]:
    yield bar(_PANEL, (width, height, 0.004), (0.0, 0.0, -0.002))
    yield from screws(width - 0.028, height - 0.036, 0.0, 0.0045)


def _door(width: float, height: float) -> Iterator[Shape]:
    """About the middle of its lower edge. Its own middle is left bare for the plates."""
    yield bar(BLACK, (0.94 * width + 0.006, 0.94 * height + 0.006, 0.002), (0.0, 0.5 * height, 0.0))
    yield bar(_DOOR, (0.94 * width, 0.94 * height, 2.0 * PROUD), (0.0, 0.5 * height, 0.0))
    for side in (-1.0, 1.0):
        for slot in range(7):
            place = (side * 0.35 * width, (0.1 + 0.028 * slot) * height, PROUD)
            yield bar(BLACK, (0.15 * width, 0.01 * height, 0.001), place)
    for share in (0.38, 0.68):
        yield bar(STEEL, (0.014, 0.08 * height, 0.014), (-0.47 * width, share * height, PROUD))
    yield bar(BLACK, (0.03, 0.16 * height, 0.004), (0.42 * width, 0.53 * height, PROUD))
    yield bar(STEEL, (0.014, 0.12 * height, 0.024), (0.42 * width, 0.53 * height, PROUD))


def boss(radius: float, height: float) -> Iterator[Shape]:
    """For a control of that radius, with a trim ring."""
    inner, outer = radius + 0.6 * BOSS_RIM, radius + BOSS_RIM
    yield disc(_BOSS, inner + 0.001, 0.0, height)
    top = height + 0.002
    yield turned(
        STEEL, (inner, 0.0), (outer, 0.0), (outer, top - 0.002), (inner, top), (inner, 0.0)
    )


def plate(width: float, height: float, steel: bool = False) -> Iterator[Shape]:
    """With four rivets. Its face is at z = `PROUD`."""
    yield bar(_BRUSHED if steel else _LAMINATE, (width, height, 2.0 * PROUD), (0.0, 0.0, 0.0))
    rivet = min(0.045 * height, 0.003)
    yield from screws(width - 4.0 * rivet, height - 4.0 * rivet, PROUD, rivet)


def housing(width: float, height: float, face: float) -> Iterator[Shape]:
    """Round a screen of that size, which lies sunk in it at z = `face`."""
    deep = face + 0.004
    for side in (-0.5, 0.5):
        yield bar(BLACK, (width + 2 * BEZEL, BEZEL, deep), (0.0, side * (height + BEZEL), deep / 2))
        yield bar(BLACK, (BEZEL, height + BEZEL, deep), (side * (width + BEZEL), 0.0, deep / 2))
    yield from screws(width + BEZEL, height + BEZEL, deep, 0.003)
