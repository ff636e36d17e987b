"""Reads a type's hotspots, and the bindings by which values move its parts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from drillbay.formats.equipment import usual
from drillbay.formats.equipment.types import (
    CONTROLS,
    KINDS,
    Binding,
    Hotspot,
    Requirement,
    Settings,
    Source,
    ToolUse,
    Transform,
)
from drillbay.formats.equipment.values import FALSE, TRUE, as_text, read_value
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.scene import Shape, Text
from drillbay.formats.schema1.limits import ANGLE, MOST_IN_LIST, POSITION, SIZE
from drillbay.formats.schema1.names import read_event, read_name
from drillbay.formats.schema1.parts import Parts
from drillbay.formats.schema1.placement import read_frame
from drillbay.kernels.vector import ZERO, Vec, along

MOST_HOTSPOTS = 1000
_READING = Span(-1e9, 1e9)
_EFFECTS: tuple[Literal["attach", "measure", "set"], ...] = ("set", "attach", "measure")


class HotspotReader:
    """For one type. It gathers the keys that are referred to, which must all exist in the end."""

    def __init__(self, parts: Parts) -> None:
        self._parts, self._number = parts, ""
        self.references: list[tuple[Value, str]] = []

    def copies(self, fields: Fields) -> Iterator[Hotspot]:
        """One, or those of its `repeat`, in which "{n}" stands for each one's number."""
        shapes = self._parts.shapes_of(fields)
        for number, offset in enumerate(_offsets(fields["repeat"]), 1):
            self._number = str(number)
            hotspot = self._hotspot(fields)
            position, orientation = hotspot.frame
            frame = along(position, offset, 1.0), orientation
            hotspot = replace(hotspot, shapes=shapes, frame=frame)
            if not shapes and hotspot.whole:
                hotspot = replace(hotspot, shapes=(Shape("box", hotspot.size, when="never"),))
            elif not shapes and hotspot.is_picked:
                look, binding = usual.usual_look(hotspot.kind, hotspot.key, hotspot.size)
                hotspot = replace(hotspot, shapes=look, binding=hotspot.binding or binding)
            yield hotspot

    def key(self, value: Value) -> str:
        if key := self._name(value):
            self.references.append((value, key))
        return key

    def settings(self, value: Value) -> Settings:
        """An object of keys and values."""
        written = {self._counted(key): each for key, each in value.fields().all().items()}
        self.references += [(each, key) for key, each in written.items()]
        return tuple((key, read_value(each) or "") for key, each in written.items())

    def binding(self, value: Value, key: str = "", pivot: Vec = ZERO) -> Binding | None:
        if not value.given:
            return None
        fields = value.fields()
        named = fields["hotspotKey"]
        key = (
            self.key(named if key else named.required("the key of the hotspot that moves it"))
            or key
        )
        listed = fields["transforms"].required('a pose for each state, as { "true": { ... } }')
        poses = tuple((when, _transform(each)) for when, each in listed.fields().all().items())
        seconds = fields["seconds"].number(Span(0.0, 600.0, "s"), 0.3)
        return Binding(key, poses, fields["pivot"].vector(POSITION, pivot), seconds)

    def _hotspot(self, fields: Fields) -> Hotspot:
        key = self._name(fields["key"].required("a name for its value"))
        kind = fields["kind"].required(f"one of {', '.join(KINDS)}").choice(KINDS, KINDS[-1])
        listed = (read_value(each) for each in fields["states"].items(MOST_IN_LIST))
        states = tuple(each for each in listed if each is not None)
        default, sets = read_value(fields["default"]), read_value(fields["sets"])
        if kind in CONTROLS or (kind in ("led", "state") and default in (TRUE, FALSE)):
            states = states or (() if sets not in (None, TRUE, FALSE) else (FALSE, TRUE))
        low, high = fields["min"].number(_READING, 0.0), fields["max"].number(_READING, 100.0)
        if high <= low:
            fields["max"].error(f'it must be greater than "min", which is {low:g}.')
        if default is None:
            blank = as_text(low) if kind in ("gauge", "sight_glass") else ""
            default = states[0] if states else FALSE if kind == "led" else blank
        colors = tuple(
            (at, c.color(usual.GREEN)) for at, c in fields["colors"].fields().all().items()
        )
        label, events = fields["label"].text(), fields["events"].fields().all()
        return Hotspot(
            key=key,
            kind=kind,
            label=Text(self._counted(label.en), self._counted(label.ar)) if label else Text(key),
            part=self._name(fields["part"]),
            alias=self._name(fields["property"]),
            frame=read_frame(fields),
            size=fields["size"].vector(SIZE, usual.usual_size(kind)),
            binding=self.binding(fields["stateBinding"], key),
            carrier=self.key(fields["ridesOn"]),
            default=self._counted(default),
            states=states,
            sets=sets,
            momentary=fields["momentary"].boolean(False),
            behind=self.key(fields["behind"]),
            requires=tuple(map(self._requirement, fields["requires"].records(MOST_IN_LIST))),
            active_when=self.settings(fields["activeWhen"]),
            visible_when=self.settings(fields["visibleWhen"]),
            follows=self._source(fields["follows"]),
            tool=self._tool(fields["tool"]),
            events=tuple((value, read_event(each)) for value, each in events.items()),
            pick_event=read_event(fields["pickEvent"]),
            colors=colors or (usual.LED_COLORS if kind == "led" else ()),
            power=self.key(fields["powerProperty"]),
            range=(low, high),
            unit=fields["unit"].string(""),
            enabled=fields["enabled"].boolean(True),
            whole=fields["whole"].boolean(False),
        )

    def _requirement(self, fields: Fields) -> Requirement:
        return Requirement(
            self.key(fields["key"].required("the key of the hotspot that it depends on")),
            read_value(fields["value"].required("the value that it must have")) or "",
            read_value(fields["to"]),
            read_event(fields["event"]),
            fields["message"].text(),
        )

    def _source(self, value: Value) -> Source | None:
        if not value.given:
            return None
        if isinstance(value.node.value, str):
            return Source(self.key(value))
        fields = value.fields()
        key = self.key(fields["key"].required("the key of another hotspot"))
        values = fields["values"].fields().all()
        return Source(key, tuple((at, read_value(each) or "") for at, each in values.items()))

    def _tool(self, value: Value) -> ToolUse | None:
        if not value.given:
            return None
        fields = value.fields()
        gives = read_value(fields["value"])
        return ToolUse(
            read_name(fields["category"].required("the category of the tool")),
            fields["effect"].choice(_EFFECTS, _EFFECTS[0]),
            TRUE if gives is None else gives,
            self._source(fields["reads"]),
        )

    def _name(self, value: Value) -> str:
        return self._counted(read_name(value))

    def _counted(self, text: str) -> str:
        return text.replace("{n}", self._number)


def _transform(value: Value) -> Transform:
    fields = value.fields()
    return Transform(
        fields["position"].vector(POSITION, ZERO),
        fields["rotation"].vector(ANGLE, ZERO),
        fields["visible"].boolean(True),
    )


def _offsets(value: Value) -> list[Vec]:
    if not value.given:
        return [ZERO]
    fields, many = value.fields(), Span(1, MOST_HOTSPOTS)
    count = fields["count"].required("the number of copies").integer(many, 1)
    step = fields["step"].required("the offset from each to the next").vector(POSITION, ZERO)
    columns, down = fields["columns"].integer(many, count), fields["rowStep"].vector(POSITION, ZERO)
    return [along(along(ZERO, step, at % columns), down, at // columns) for at in range(count)]
