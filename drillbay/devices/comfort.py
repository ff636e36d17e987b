"""How a wearer has chosen to be moved."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Comfort:
    teleport_only: bool = False
    """In a facility the left stick then teleports and turns, as it does in other packs."""
    smooth_turn: bool = False
    vignette: bool = True
