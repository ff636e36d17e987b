"""Reads a type's hotspots, and the bindings by which values move its parts."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from drillbay.formats.equipment import usual
from drillbay.formats.equipment.soundness import Mention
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
from drillbay.formats.problems import quoted
from drillbay.formats.scene import Shape, Text
from drillbay.formats.schema1.limits import ANGLE, MOST_IN_LIST, POSITION, SIZE
from drillbay.formats.schema1.names import MISSION_EVENTS, read_event, read_name
from drillbay.formats.schema1.parts import Parts
from drillbay.formats.schema1.placement import read_frame
from drillbay.kernels.vector import ZERO, Vec, along

MOST_HOTSPOTS = 1000
READING = Span(-1e9, 1e9)
SECONDS = Span(0.0, 600.0, "s")
_PLACEHOLDER = re.compile(r"\{[^{}]*\}")
EFFECTS: tuple[Literal["attach", "measure", "set"], ...] = ("set", "attach", "measure")


class HotspotReader:
    """For one type. It gathers the keys and values that are referred to, to check at the end."""

    def __init__(self, parts: Parts) -> None:
        self._parts, self._number = parts, ""
        self.mentions: list[Mention] = []

    def copies(self, fields: Fields) -> Iterator[Hotspot]:
        """One, or those of its `repeat`, in which "{n}" stands for each one's number."""
        shapes = self._parts.shapes_of(fields)
        offsets = _offsets(fields["repeat"])
        for number, offset in enumerate(offsets, 1):
            self._number = str(number) if fields["repeat"].given else ""
            hotspot = self._hotspot(fields)
            if number == 2 and hotspot.is_control and "{n}" not in fields["key"].string(""):
                fields["key"].warn('all its copies share one value. Put "{n}" in the key.')
            position, orientation = hotspot.frame
            frame = along(position, offset, 1.0), orientation
            hotspot = replace(hotspot, shapes=shapes, frame=frame)
            if not shapes and hotspot.whole:
                hotspot = replace(hotspot, shapes=(Shape("box", hotspot.size, when="never"),))
            elif not shapes and hotspot.is_picked:
                look, binding = usual.look_of(hotspot)
                hotspot = replace(hotspot, shapes=look, binding=hotspot.binding or binding)
            yield hotspot
        self._number = ""

    def key(self, value: Value) -> str:
        if key := self._name(value):
            self.mentions.append(Mention(value, key))
        return key

    def value(self, place: Value, key: str, given: bool = False) -> str | None:
        """One of `key`'s. `given` is for one that it is set to."""
        if (word := read_value(place)) is None:
            return None
        word = self._counted(word) if self._number else word
        if key:
            self.mentions.append(Mention(place, key, word, given))
        return word

    def settings(self, value: Value, given: bool = False) -> Settings:
        """An object of keys and values."""
        written = {self._named(key, each): each for key, each in value.fields().all().items()}
        self.mentions += (Mention(each, key) for key, each in written.items())
        return tuple(
            (key, self.value(each.required("a value"), key, given) or "")
            for key, each in written.items()
        )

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
        poses = tuple((when, _transform(each)) for when, each in self._by_value(listed, key))
        seconds = fields["seconds"].number(SECONDS, 0.3)
        return Binding(key, poses, fields["pivot"].vector(POSITION, pivot), seconds)

    def _hotspot(self, fields: Fields) -> Hotspot:
        key = self._name(fields["key"].required("a name for its value"))
        kind = fields["kind"].required(f"one of {', '.join(KINDS)}").choice(KINDS, KINDS[-1])
        states = _states(fields["states"])
        default, sets = (self.value(fields[name], key, True) for name in ("default", "sets"))
        if kind in CONTROLS or (kind in ("led", "state") and default in (TRUE, FALSE)):
            states = states or (() if sets not in (None, TRUE, FALSE) else (FALSE, TRUE))
        low, high = fields["min"].number(READING, 0.0), fields["max"].number(READING, 100.0)
        if high <= low:
            fields["max"].error(f'it must be greater than "min", which is {low:g}.')
        if default is None:
            blank = as_text(low) if kind in ("gauge", "sight_glass") else ""
            default = states[0] if states else FALSE if kind == "led" else blank
        colors = tuple(
            (at, c.color(usual.GREEN)) for at, c in fields["colors"].fields().all().items()
        )
        label, events = fields["label"].text(), self._by_value(fields["events"], key)
        rules = fields["requires"].records(MOST_IN_LIST)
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
            default=default,
            states=states,
            sets=sets,
            momentary=fields["momentary"].boolean(False),
            behind=self.key(fields["behind"]),
            requires=tuple(self._requirement(each, key) for each in rules),
            active_when=self.settings(fields["activeWhen"]),
            visible_when=self.settings(fields["visibleWhen"]),
            follows=self._source(fields["follows"], key),
            tool=self._tool(fields["tool"], key),
            events=tuple((value, self._event(each)) for value, each in events),
            pick_event=self._event(fields["pickEvent"]),
            colors=colors or (usual.LED_COLORS if kind == "led" else ()),
            power=self.key(fields["powerProperty"]),
            range=(low, high),
            unit=fields["unit"].string(""),
            enabled=fields["enabled"].boolean(True),
            whole=fields["whole"].boolean(False),
        )

    def _requirement(self, fields: Fields, own: str) -> Requirement:
        key = self.key(fields["key"].required("the key of the hotspot that it depends on"))
        return Requirement(
            key,
            self.value(fields["value"].required("the value that it must have"), key) or "",
            self.value(fields["to"], own),
            self._event(fields["event"]),
            fields["message"].text(),
        )

    def _source(self, value: Value, own: str) -> Source | None:
        if not value.given:
            return None
        if isinstance(value.node.value, str):
            return Source(self.key(value))
        fields = value.fields()
        key = self.key(fields["key"].required("the key of another hotspot"))
        values = self._by_value(fields["values"], key)
        return Source(key, tuple((at, self.value(each, own, True) or "") for at, each in values))

    def _tool(self, value: Value, own: str) -> ToolUse | None:
        if not value.given:
            return None
        fields = value.fields()
        gives = self.value(fields["value"], own, True)
        return ToolUse(
            read_name(fields["category"].required("the category of the tool")),
            fields["effect"].choice(EFFECTS, EFFECTS[0]),
            TRUE if gives is None else gives,
            self._source(fields["reads"], own),
        )

    def _name(self, value: Value) -> str:
        return self._named(read_name(value), value)

    def _named(self, name: str, place: Value) -> str:
        if "{n}" in name and not self._number:
            place.error('"{n}" is a copy\'s number. Use it only in a hotspot that has a "repeat".')
        elif odd := _PLACEHOLDER.search(name.replace("{n}", "")):
            place.error(f'{quoted(odd.group())} stands for nothing. A copy\'s number is "{{n}}".')
        return name.replace("{n}", self._number or "1")

    def _event(self, value: Value) -> str:
        if (name := self._named(read_event(value), value)) in MISSION_EVENTS:
            value.error(f"{quoted(name)} is one of the runtime's own events. Choose another name.")
        return name

    def _by_value(self, table: Value, key: str) -> list[tuple[str, Value]]:
        """An object whose keys are values of `key`."""
        entries = list(table.fields().all().items())
        self.mentions += (Mention(each, key, word) for word, each in entries if key)
        return entries

    def _counted(self, text: str) -> str:
        return text.replace("{n}", self._number) if self._number else text


def _states(value: Value) -> tuple[str, ...]:
    states: list[str] = []
    for each in value.items(MOST_IN_LIST):
        if (state := read_value(each.required("a state"))) in states:
            each.error(f"{quoted(state or '')} is listed twice. Remove one.")
        elif state is not None:
            states.append(state)
    return tuple(states)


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
    offsets = [along(along(ZERO, step, at % columns), down, at // columns) for at in range(count)]
    if (farthest := max(abs(each) for offset in offsets for each in offset)) > POSITION.high:
        value.error(f'a copy ends up {farthest:g} m away. Give a smaller "count" or "step".')
    return offsets
