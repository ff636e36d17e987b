"""A mission's controls and its `world.station`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from drillbay.formats import cabinet as made
from drillbay.formats.bounds import Box, object_box
from drillbay.formats.cabinet import BEZEL, BOSS_RIM, PROUD, Cabinet, Surface
from drillbay.formats.control_shapes import PLATE_SIZE, RADII, dial_case
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.problems import quoted
from drillbay.formats.scene import ObjectSpec, Shape, Text
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema1.limits import MOST_IN_LIST
from drillbay.formats.schema1.panels import lay_out
from drillbay.formats.schema1.placement import read_frame
from drillbay.formats.schema2.brand import read_brand
from drillbay.formats.schema2.controls import read_controls
from drillbay.formats.schema2.dials import READABLE, best_row, read_dials
from drillbay.formats.station import (
    BUTTON_COLUMN,
    SWITCHES,
    ConsoleSpec,
    ControlSpec,
    DialPlace,
    Engraving,
    StationSpec,
)
from drillbay.kernels.rotation import UPRIGHT, Frame, compose
from drillbay.kernels.scalar import clamp
from drillbay.kernels.vector import ZERO, distance

_CONSOLE = "@station"
_LARGE, _SMALL = Span(0.05, 10.0, "m"), Span(0.02, 10.0, "m")
_SHIFT, _TILT = Span(-10.0, 10.0, "m"), Span(-1.571, 1.571, "rad")
_DIAL_ROW, _SILL = 0.15, 0.015  # m
_LEGEND_RISE = 0.05  # m: one for every kind of switch, so that their legends line up
_BOSS, _SCREEN, _DIAL_FACE = 0.005, 0.008, 0.003  # m by which each stands out, at the least


def read_station(value: Value, equipment: Equipment) -> StationSpec | None:
    """It changes `equipment`, so it comes before goals and effects are read."""
    controls = read_controls(equipment)
    console = _Console(value.fields(), equipment, controls).finish() if value.given else None
    for id in controls:
        fields = equipment.written[id]
        if equipment.objects[id].position == ZERO and not fields["position"].given:
            fields.whole.warn(
                'it lies on the floor at the origin. Give it a "position", or list it in the '
                'station\'s "controls".'
            )
    return StationSpec(tuple(controls.values()), console) if controls or console else None


class _Spot(NamedTuple):
    """The room that a mounted control takes on the fascia."""

    u: float
    v: float
    radius: float
    rise: float
    """From its middle to the lower edge of a legend that has no place of its own."""


class _Console:
    def __init__(
        self, fields: Fields, equipment: Equipment, controls: dict[str, ControlSpec]
    ) -> None:
        self._fields, self._equipment, self._controls = fields, equipment, controls
        self._frame, usual = read_frame(fields), Cabinet()
        self._cabinet = Cabinet(
            width=fields["width"].number(Span(0.2, 10.0, "m"), usual.width),
            depth=fields["depth"].number(_LARGE, usual.depth),
            body_height=fields["bodyHeight"].number(_LARGE, usual.body_height),
            fascia_height=fields["fasciaHeight"].number(_LARGE, usual.fascia_height),
            head_height=fields["headHeight"].number(_LARGE, usual.head_height),
            tilt=abs(fields["tilt"].number(_TILT, usual.tilt)),
        )
        self._shapes: list[Shape] = []
        self._spots: dict[str, _Spot] = {}
        self._covered: Box | None = None
        """What the screen takes of the head."""

    def finish(self) -> ConsoleSpec:
        """Mounts everything, and adds the cabinet to the equipment."""
        fields, equipment = self._fields, self._equipment
        for control in fields["controls"].records(MOST_IN_LIST):
            self._mount(control)
        plates = [self._legend(legend) for legend in fields["legends"].records(MOST_IN_LIST)]
        if title := fields["title"].text():
            plates.append(self._title(title))
        screen = self._screen(fields["screen"].fields()) if fields["screen"].given else ""
        dials = self._dials(fields["dials"])
        if fields["brand"].given:
            self._shapes += read_brand(fields["brand"], self._cabinet.front, equipment.files)
        shapes, (position, turn) = (*self._shapes, *self._cabinet.shapes()), self._frame
        equipment.objects[_CONSOLE] = ObjectSpec(
            _CONSOLE, shapes, position=position, orientation=turn, supplied=True
        )
        bind = fields["bind"].fields()
        switches = tuple(self._switch(bind[name]) for name in SWITCHES)
        return ConsoleSpec(dials, tuple(plates), screen, switches)

    def _fix(self, frame: Frame, shapes: Iterable[Shape], face: float) -> Frame:
        """Adds shapes to the cabinet, and returns the world's frame at `face` along their Z."""
        self._shapes += made.placed(frame, shapes)
        return compose(compose(self._frame, frame), ((0.0, 0.0, face), UPRIGHT))

    def _mount(self, fields: Fields) -> None:
        objects, fascia = self._equipment.objects, self._cabinet.fascia
        id = self._equipment.ids.find(fields["id"].required("the id of a control"), "object")
        u, v, off = (fields[key].number(_SHIFT, 0.0) for key in ("u", "v", "off"))
        if id in self._spots:
            fields["id"].error(f"{quoted(id)} is already on the fascia. Remove one of the two.")
        if not id:
            return
        if control := self._controls.get(id):
            radius, base = RADII[control.kind], 0.0
        else:
            low, high = object_box(replace(objects[id], position=ZERO, orientation=UPRIGHT))
            radius, base = max(-low[0], -low[1], high[0], high[1]), low[2]
        _check_fit(fields, fascia, "fascia", (u, v), (2.0 * radius, 2.0 * radius))
        for other, spot in self._spots.items():
            if distance((u, v, 0.0), (spot.u, spot.v, 0.0)) < radius + spot.radius - BOSS_RIM:
                fields.whole.warn(f"it overlaps {quoted(other)}. Move them apart.")
        height, plated = max(off + base, _BOSS), control is not None and control.plate
        # Under a plate, the ring would stand out through it.
        boss = made.boss(radius, height - 0.003 if plated else height)
        position, orientation = self._fix(fascia.at(u, v), boss, height - base)
        objects[id] = replace(objects[id], position=position, orientation=orientation)
        rise = 0.5 * PLATE_SIZE[1] if plated or (control and control.labels) else _LEGEND_RISE
        self._spots[id] = _Spot(u, v, radius + BOSS_RIM, max(rise, radius + BOSS_RIM) + 0.004)

    def _legend(self, fields: Fields) -> Engraving:
        id, width = fields["id"].string(""), fields["width"].number(_SMALL, 0.16)
        height, own = min(0.3 * width, 0.05), self._spots.get(id)
        u = fields["u"].number(_SHIFT, own.u if own else 0.0)
        v = fields["v"].number(_SHIFT, own.v + own.rise + 0.5 * height if own else 0.0)
        under = [each for each in self._spots.values() if abs(each.u - u) < 0.5 * width]
        clear = min((abs(each.v - v) - each.radius - 0.002 for each in under), default=height)
        height = clamp(2.0 * clear, 0.6 * height, height)
        _check_fit(fields, self._cabinet.fascia, "fascia", (u, v), (width, height))
        frame = self._fix(self._cabinet.fascia.at(u, v), made.plate(width, height), PROUD)
        name = fields["name"].text() or (self._equipment.label(id) if own else Text())
        if own and id in self._controls and self._controls[id].kind != "gauge":
            self._controls[id] = replace(self._controls[id], label=Text())  # The legend names it.
        return Engraving(name, fields["fn"].text(), frame, width, height)

    def _title(self, title: Text) -> Engraving:
        front = self._cabinet.front
        width, height = min(0.72 * front.width, 0.8), min(0.14 * front.height, 0.075)
        frame = self._fix(
            front.at(0.0, 0.43 * front.height - height), made.plate(width, height), PROUD
        )
        return Engraving(title, Text(), frame, width, height)

    def _screen(self, fields: Fields) -> str:
        panels = self._equipment.panels
        id = self._equipment.ids.find(fields["panel"].required("the id of a panel"), "panel")
        mount = fields["mount"].choice(("head", "fascia"), "head")
        surface = self._cabinet.head if mount == "head" else self._cabinet.fascia
        u, v, off = (fields[key].number(_SHIFT, 0.0) for key in ("u", "v", "off"))
        width, height = (fields[key].number(_SMALL, None) for key in ("width", "height"))
        if not id:
            return ""
        panel = panels[id]
        width = width or min(panel.width, surface.width - 2.0 * BEZEL)
        height = height or min(panel.height, surface.height - 2.0 * BEZEL)
        across, up = 0.5 * width + BEZEL, 0.5 * height + BEZEL
        spare = surface.height - 2.0 * up - _SILL
        if mount == "head" and self._fields["dials"].given and spare >= _DIAL_ROW:
            v = v if fields["v"].given else 0.5 * (_SILL - spare)
        _check_fit(fields, surface, mount, (u, v), (width, height))
        face = max(off, _SCREEN)
        position, orientation = self._fix(surface.at(u, v), made.housing(width, height, face), face)
        column = BUTTON_COLUMN * width
        centres, size = lay_out(len(panel.buttons), column, height, titled=False)
        buttons = tuple(
            replace(button, centre=(x + 0.5 * (width - column), y), size=size)
            for button, (x, y) in zip(panel.buttons, centres, strict=True)
        )
        moved = replace(panel, position=position, orientation=orientation)
        panels[id] = replace(moved, width=width, height=height, buttons=buttons)
        self._equipment.buttons |= {button.id: button for button in buttons}
        if mount == "head":
            self._covered = (u - across, v - up, 0.0), (u + across, v + up, 0.0)
        return id

    def _dials(self, value: Value) -> tuple[DialPlace, ...]:
        dials, head = read_dials(value), self._cabinet.head
        row = best_row(len(dials), head.width, head.height, self._covered)
        if dials and self._covered and row.radius < READABLE:
            self._cabinet = replace(self._cabinet, head_height=head.height + _DIAL_ROW)
            row = best_row(len(dials), head.width, _DIAL_ROW, None)
            row = row._replace(v=0.5 * (head.height + _DIAL_ROW))
        case = dial_case(row.radius, _DIAL_FACE)
        return tuple(
            DialPlace(dial, self._fix(head.at(u, row.v), case, _DIAL_FACE), row.radius)
            for dial, u in zip(dials, row.us, strict=True)
        )

    def _switch(self, value: Value) -> str:
        equipment = self._equipment
        id = equipment.ids.find(value, "object", "button")
        if id in self._controls and self._controls[id].kind == "gauge":
            value.error(f"{quoted(id)} is a gauge, which switches nothing. Name another control.")
        elif id in equipment.objects:
            equipment.make_pokeable(id, "toggle")
        elif id and equipment.buttons[id].kind != "toggle":
            value.warn(f'{quoted(id)} springs back, so it hardly acts. Give it "kind": "toggle".')
        return id


def _check_fit(
    fields: Fields,
    surface: Surface,
    name: str,
    middle: tuple[float, float],
    size: tuple[float, float],
) -> None:
    for key, at, own, room in zip("uv", middle, size, (surface.width, surface.height), strict=True):
        spare = 0.5 * (room - own)
        if abs(at) > spare + 1e-6:
            mend = f'"{key}" is from its middle: keep it within {spare:.3f} m either way'
            mend = mend if spare > 0.0 else f"Make it smaller than {room:g} m"
            fields.whole.warn(f"it falls off the {name}. {mend}, or enlarge the console.")
