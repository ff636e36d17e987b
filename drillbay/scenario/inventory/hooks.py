"""The hotspots that a tool changes: which control each belongs to, and how things hang on it."""

from drillbay.formats.equipment.installation import Unit
from drillbay.formats.equipment.pieces import seat_of
from drillbay.formats.equipment.types import Hotspot
from drillbay.kernels.bounds import Bounds
from drillbay.kernels.rotation import UPRIGHT, Frame, about, compose
from drillbay.kernels.vector import ZERO, Z

_FAN = 0.6  # rad between things on one hook
_LAYER = 0.006  # m


def is_for(tool: Unit, hotspot: Hotspot) -> bool:
    """An accessory hangs wherever a lock does, though it changes no value."""
    use = hotspot.tool
    if use is None:
        return False
    hangs = use.effect == "attach" and tool.type.mount == "equipment"
    return hangs or use.category == tool.tool_category


def belongs_to(hotspot: Hotspot, control: Hotspot) -> bool:
    held_back = any(rule.key == hotspot.key for rule in control.requires)
    return hotspot.key == control.key or held_back or bool(control.part == hotspot.part != "")


def hook_for(unit: Unit, key: str) -> int:
    """The place among the unit's hotspots of the one with this key that things hang on."""
    return next(
        place
        for place, each in enumerate(unit.hotspots)
        if each.key == key and each.tool and each.tool.effect == "attach"
    )


def control_of(unit: Unit, hotspot: Hotspot) -> Hotspot | None:
    return next((h for h in unit.hotspots if h.is_control and belongs_to(hotspot, h)), None)


def place_of(unit: Unit, hotspot: Hotspot) -> tuple[str, Frame]:
    """As `seat_of`. One that was given no position is on the face of its control."""
    control = control_of(unit, hotspot) if hotspot.frame[0] == ZERO else None
    if control is None:
        return seat_of(unit, hotspot)
    seat, frame = seat_of(unit, control)
    return seat, compose(frame, ((0.0, -0.25 * control.size[1], 0.5 * control.size[2]), UPRIGHT))


def hanging_frame(unit: Unit, hotspot: int, box: Bounds, rank: int) -> tuple[str, Frame]:
    """By its top. Later ones fan out to either side, each in front of the last."""
    (low, high), (seat, frame) = box, place_of(unit, unit.hotspots[hotspot])
    swing = _FAN * ((rank + 1) // 2) * (1.0 if rank % 2 else -1.0)
    hook = compose(frame, ((0.0, 0.0, _LAYER * rank), about(Z, swing)))
    return seat, compose(hook, ((-0.5 * (low[0] + high[0]), _LAYER - high[1], -low[2]), UPRIGHT))
