"""What makes an object more than a shape: grips, hinges, animations, trays, gauges and lines."""

from collections.abc import Mapping

from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.fluid import TraySpec
from drillbay.formats.ids import Ids
from drillbay.formats.problems import quoted
from drillbay.formats.scene import (
    GaugeBand,
    GaugeSpec,
    GrabSpec,
    HingeSpec,
    LineSpec,
    MotionSpec,
    ObjectSpec,
)
from drillbay.formats.schema1.limits import ANGLE, MOST_IN_LIST, POSITION, PRESSURE, TOLERANCE
from drillbay.kernels.scalar import exp
from drillbay.kernels.vector import Y

_GRAB, _HINGE = GrabSpec(), HingeSpec()
_GAUGE, _LINE = GaugeSpec(line=""), LineSpec(id="", valve="")
_TORQUE = Span(0.0, 10_000.0, "N m")
_READING = Span(0.0, PRESSURE.high, "bar")


def read_grab(value: Value) -> GrabSpec:
    fields = value.fields()
    return GrabSpec(
        reach=fields["reach"].number(Span(0.0, 10.0, "m"), _GRAB.reach),
        radius=fields["radius"].number(Span(0.001, 0.5, "m"), _GRAB.radius),
        max_force=fields["maxForce"].number(Span(0.1, 2000.0, "N"), _GRAB.max_force),
    )


def read_hinge(value: Value) -> HingeSpec | None:
    if not value.given:
        return None
    fields = value.fields()
    low, high = fields["limits"].numbers(ANGLE, "lowest", "highest") or _HINGE.limits
    if not (low <= 0.0 <= high and high - low >= 0.001):
        fields["limits"].error(
            "a hinge starts at angle 0 and needs room to turn. Give limits such as [0, 1.5708]."
        )
        low, high = ANGLE.low, ANGLE.high
    samples = fields["torque"]
    single = isinstance(samples.node.value, float)
    items = [samples] if single else samples.items(MOST_IN_LIST)
    torque = tuple(item.required("a torque").number(_TORQUE, 0.0) for item in items)
    latch = fields["latch"].fields()
    tolerance = latch["tolerance"].number(TOLERANCE, _HINGE.latch_tolerance)
    seat = read_hinge_angle(latch["angle"], (low, high)) if latch.whole.given else None
    if seat is not None and abs(seat) <= tolerance:
        latch.whole.error("it would latch where it starts. Put its angle further from 0.")
    axis = fields["axis"].direction(Y)
    return HingeSpec(axis, (low, high), torque or _HINGE.torque, seat, tolerance)


def read_hinge_angle(value: Value, limits: tuple[float, float]) -> float:
    """An angle within `limits`. Without one, the end of the travel."""
    low, high = limits
    # 1.5708 and 1.5707963267948966 are both meant as a quarter turn.
    slack = 0.001
    angle = value.number(ANGLE, high or low)
    if not low - slack <= angle <= high + slack:
        value.error(f"the hinge cannot reach {angle:g}. Give an angle {Span(low, high, 'rad')}.")
    return min(max(angle, low), high)


def read_motion(value: Value) -> MotionSpec | None:
    if not isinstance(value.node.value, dict):
        value.expected('an object such as { "type": "spin" }')
        return None
    fields = value.fields()
    kind = fields["type"].required('"spin", "oscillate" or "clip"')
    name = kind.choice(("spin", "oscillate", "clip"), "spin")
    # Packs write one record for all three types, so each type puts up with the others' keys.
    fields["clip"].string("")
    axis, line = fields["axis"].direction(None), fields["dir"].direction(None)
    return MotionSpec(
        kind="oscillate" if name == "oscillate" else "spin",
        direction=((line or axis) if name == "oscillate" else axis) or Y,
        speed=fields["speed"].number(Span(-1000.0, 1000.0, "rad/s"), 1.0),
        amplitude=fields["amp"].number(Span(-10.0, 10.0, "m"), 0.02),
        running=fields["trigger"].choice(("always", "step"), "always") == "always",
    )


def read_tray(value: Value) -> TraySpec | None:
    if not isinstance(value.node.value, dict):
        value.expected('an object such as { "size": [0.3, 0.05, 0.21] }')
        return None
    fields = value.fields()
    size = fields["size"].required("the hollow's [width, depth, length]")
    width, depth, long = size.vector(Span(0.002, 10.0, "m"), (0.3, 0.05, 0.21))
    floor = fields["floor"].vector(POSITION, (0.0, -0.5 * depth, 0.0))
    return TraySpec((width, depth, long), floor)


def read_gauge(value: Value, ids: Ids) -> GaugeSpec | None:
    if not value.given:
        return None
    fields = value.fields()
    low, high = fields["range"].numbers(_READING, "lowest", "highest") or _GAUGE.range
    if high - low < PRESSURE.low:
        fields["range"].error("the dial must read upward. Give a range such as [0, 12].")
    bands = []
    for band in fields["bands"].records(MOST_IN_LIST):
        start, end = band["from"].number(_READING, low), band["to"].number(_READING, high)
        if start >= end:
            band.whole.error('this band is empty. Make "to" greater than "from".')
        color = band["color"].required("the band's colour").color((0.0, 0.0, 0.0))
        bands.append(GaugeBand(start, end, color))
    line = ids.find(fields["line"].required("the id of the line that it reads"), "line")
    radius = fields["radius"].number(Span(0.005, 2.0, "m"), _GAUGE.radius)
    return GaugeSpec(line, radius, (low, high), tuple(bands))


def read_line(fields: Fields, id: str, ids: Ids, objects: Mapping[str, ObjectSpec]) -> LineSpec:
    valve = fields["valve"].required("the id of the hinge that isolates it")
    valve_id, hinge = _read_valve(valve, ids, objects)
    line = LineSpec(
        id=id,
        valve=valve_id,
        supply=fields["supply"].number(PRESSURE, _LINE.supply),
        falloff=fields["falloff"].number(Span(0.0, 100.0, "per rad"), _LINE.falloff),
        bleed=_read_valve(fields["bleed"], ids, objects)[0] or None,
        bleed_to=fields["bleedTo"].number(PRESSURE, _LINE.bleed_to),
        bleed_seconds=fields["bleedSeconds"].number(Span(0.01, 3600.0, "s"), _LINE.bleed_seconds),
    )
    if line.bleed == line.valve:
        fields["bleed"].error("one valve cannot both isolate and bleed a line. Name another.")
    if line.bleed and hinge:
        trapped = line.supply * exp(-line.falloff * (hinge.latch_angle or hinge.limits[1]))
        if trapped <= line.bleed_to:
            fields["bleedTo"].error(
                f"the shut valve traps {trapped:.3g} bar, so there is nothing to bleed down to "
                f'{line.bleed_to:g}. Lower "bleedTo" or "falloff", or raise "supply".'
            )
    return line


def _read_valve(
    value: Value, ids: Ids, objects: Mapping[str, ObjectSpec]
) -> tuple[str, HingeSpec | None]:
    id = ids.find(value, "object")
    hinge = objects[id].hinge if id else None
    if id and hinge is None:
        value.error(f'{quoted(id)} cannot turn. Give it a "hinge".')
    elif hinge and hinge.limits[0] != 0.0:
        value.error(f"a valve turns up from 0. Start the limits of {quoted(id)} there.")
    return id, hinge
