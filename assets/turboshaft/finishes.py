"""Six materials, which vertex colours turn into every finish."""

from typing import NamedTuple


class Material(NamedTuple):
    name: str
    metal: float
    rough: float
    two_sided: bool = False


class Finish(NamedTuple):
    material: Material
    colour: int
    """0xRRGGBB, in sRGB."""
    aft: tuple[int, ...] = ()
    """The colours that it passes through along x, as steel does that has been hot."""


MACHINED = Material("Machined", 1.0, 0.3)
CAST = Material("Cast", 0.65, 0.48)
HEATED = Material("Heated", 0.92, 0.38)
SHEET = Material("Sheet", 0.9, 0.36, two_sided=True)
PAINTED = Material("Painted", 0.0, 0.42)
MATT = Material("Matt", 0.0, 0.85)

STEEL = Finish(MACHINED, 0xD9DCE0)
DARK_STEEL = Finish(MACHINED, 0x70757D)
BRASS = Finish(MACHINED, 0xD9B45B)
ANODISED = Finish(MACHINED, 0x2F6FD0)
TITANIUM = Finish(CAST, 0xB4B9C0)
ALLOY = Finish(CAST, 0xD3D6D8)
STRAW = Finish(HEATED, 0xCFCCC4, (0xD2C29C, 0xCBA868, 0xB08355))
BRONZED = Finish(HEATED, 0xA98868, (0x927470,))
BLUED = Finish(HEATED, 0x94767A, (0x6C6C9C, 0x6F8CAE, 0x8C9096))
COLD_BLADE = Finish(SHEET, 0xE2E6EB)
HOT_BLADE = Finish(SHEET, 0xE0BE88)
GEARCASE = Finish(PAINTED, 0x56666B)
BLACK = Finish(PAINTED, 0x24272B)
WHITE = Finish(PAINTED, 0xEDEDE8)
YELLOW = Finish(PAINTED, 0xF2B705)
RED = Finish(PAINTED, 0xD01F1F)
STAND_BLUE = Finish(PAINTED, 0x1F5596)
RUBBER = Finish(MATT, 0x1C1D1F)
SOOT = Finish(MATT, 0x2B2826)
SLEEVE = Finish(MATT, 0xC4552A)
COLD_PATH = Finish(MATT, 0x8FD0FF)
HOT_PATH = Finish(MATT, 0xFFC247)
