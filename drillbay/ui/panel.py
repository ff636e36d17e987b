"""Flat panels as data: what is drawn on one, and where it is."""

import math
import struct
from collections.abc import Hashable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import Frame

BOX, ARC, TRIANGLE, GLYPH = 0, 1, 2, 3
ELEMENT_SIZE = 14
"""An element is centre x y, half size x y, linear colour r g b a, four details, kind and turn.

| kind | details |
|---|---|
| BOX | corner radius, width of the outline or 0 to fill it |
| ARC | radius, half its thickness, half its sweep about +Y |
| TRIANGLE | corner radius; it points along +Y |
| GLYPH | left, top, right and bottom in the atlas, in texels |
"""

_PLACEMENT = struct.Struct("20f")

MILLIMETRE = 0.001
ON_TOP = 1000.0
"""The `lead` of a panel that nothing may hide."""


class Facing(IntEnum):
    """A panel that turns takes only the position of what it follows, and grows with distance."""

    FIXED = 0
    VIEWER = 1
    """It turns to the viewer's position, and so stays still when only the head turns."""
    SCREEN = 2
    """It lies square to the screen, which looks right in a window and wrong in a headset."""


class Area(NamedTuple):
    """A rectangle of a face. X runs right and Y up from the face's origin."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def centre(self) -> tuple[float, float]:
        return 0.5 * (self.left + self.right), 0.5 * (self.bottom + self.top)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top


class Hit(NamedTuple):
    """A button: where it is, and what its owner knows it by."""

    key: Hashable
    area: Area


@dataclass(frozen=True, eq=False)
class Face:
    """A finished drawing, which any number of panels can show. `Sheet` makes one."""

    elements: NDArray[np.float32]
    """A row for each, back to front."""
    bounds: Area
    hits: tuple[Hit, ...] = ()
    texts: tuple[str, ...] = ()
    """What it says, in the order written."""

    @cached_property
    def radius(self) -> float:
        """From its origin to its furthest corner."""
        left, bottom, right, top = self.bounds
        return math.hypot(max(-left, right), max(-bottom, top))


@dataclass(frozen=True, eq=False)
class Panel:
    """A face in space, seen only from its +Z side. Later panels cover earlier ones.

    Panels compare by identity, so one that is kept from frame to frame costs nothing to prepare.
    """

    face: Face
    frame: Frame
    """In pack coordinates, or in the frame of the entity that it follows."""
    scale: float = MILLIMETRE
    """Metres to one unit of the face."""
    follows: int = NONE
    """The row of an entity, with whose drawn pose it moves."""
    facing: Facing = Facing.FIXED
    lead: float = 0.002
    """Metres: only what is further than this in front of it hides it."""
    brightness: float = 1.0
    grows: bool = True
    """False keeps a panel that turns at its size, however far away it is."""
    hides_guides: bool = False
    """It and every later panel are drawn over ghosts and rings, which cover the earlier ones."""

    @cached_property
    def placement(self) -> bytes:
        """Five float32 vectors for the shader. The last two are for the followed entity's pose."""
        position, orientation = self.frame
        facing = self.facing if self.grows else -self.facing
        own = (*position, self.scale, *orientation, self.lead, self.brightness, facing)
        return _PLACEMENT.pack(*own, self.follows, 0, 0, 0, 0, 0, 0, 0, 1)
