"""How each piece of a unit stands for the values that the unit has."""

from typing import NamedTuple

from drillbay.formats.equipment.installation import Unit
from drillbay.formats.equipment.pieces import Piece, anatomy_of
from drillbay.formats.equipment.types import Transform
from drillbay.formats.equipment.values import Address
from drillbay.scenario.equipment.values import Values


class Stance(NamedTuple):
    piece: Piece
    pose: Transform
    shown: bool
    active: bool
    """It takes input. With conditions of its own, it can be picked unseen."""


def stances(unit: Unit, values: Values) -> list[Stance]:
    found: dict[str, Stance] = {}
    for piece in anatomy_of(unit).pieces:
        binding = piece.binding
        pose = binding.at(values[Address(unit.id, binding.key)]) if binding else Transform()
        shown = pose.visible and values.hold(unit.id, piece.visible_when)
        shown = shown and (piece.carrier is None or found[piece.carrier.suffix].shown)
        active = values.hold(unit.id, piece.active_when) if piece.active_when else shown
        found[piece.suffix] = Stance(piece, pose, shown, active)
    if any(each.piece.is_whole and each.active for each in found.values()):
        return [
            each._replace(active=each.active and each.piece.is_whole) for each in found.values()
        ]
    return list(found.values())
