"""What a pack says to its plugins: their settings, their components and their goals."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any, get_type_hints

import numpy as np

from drillbay.ecs import Component, Flag, Int, Link
from drillbay.ecs.component import Column, columns_of
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.ids import Ids
from drillbay.formats.pack import Goal
from drillbay.formats.plugin import Attachment, Plugged, PluginParts, Setting, failure
from drillbay.formats.plugin_loading import check_together, find_plugin, missing
from drillbay.formats.problems import quoted, suggestion

_ANY = Span(-1e15, 1e15)
_NAMED = ("object", "zone", "panel", "button", "line")


class Plugins:
    """Those that were offered, then those that only the pack names."""

    def __init__(self, value: Value, offered: Sequence[PluginParts]) -> None:
        self._sections = value.fields().all()
        self.parts = list({id(parts): parts for parts in offered}.values())
        for name, section in self._sections.items():
            if (found := find_plugin(name, offered)) is None:
                section.stop(missing(name, offered))
            if all(found is not parts for parts in self.parts):
                self.parts.append(found)
        check_together(self.parts)
        self.goals = {name: parts for parts in self.parts for name in parts.goals}

    def read_goal(self, name: str, fields: Fields, ids: Ids) -> Goal | None:
        parts = self.goals[name]
        kind, values = parts.goals[name], dict[str, Any]()
        types, complete = get_type_hints(kind), True
        for field in dataclasses.fields(kind):
            value, needed = fields[field.name], field.default is dataclasses.MISSING
            if needed:
                value.required(f"what the goal {quoted(name)} takes as {field.name}")
            if field.name == "target":
                read: Setting | None = ids.find(value, *_NAMED) or None
            else:
                read = _scalar(value, types[field.name])
            if read is not None:
                values[field.name] = read
            complete &= read is not None or not needed
        if not complete:
            return None
        try:
            custom = kind(**values)
        except ValueError as error:
            fields.whole.error(str(error))
            return None
        except Exception as error:
            raise failure(parts.name, error) from error
        return Goal("plugin", values.get("target", ""), plugin=parts.name, custom=custom)

    def plugged(self, owners: Mapping[str, Fields], ids: Ids) -> tuple[Plugged, ...]:
        """`owners` are the objects and the zones."""
        kinds = {name: kind for parts in self.parts for name, kind in parts.components.items()}
        attachments = []
        for owner, fields in owners.items():
            for name, value in fields["components"].fields().all().items():
                if name in kinds:
                    attachments.append(_attachment(owner, kinds[name], value.fields(), ids))
                else:
                    mend = suggestion(name, kinds) or " Load its plugin with --plugin."
                    value.error(f"no plugin has the component {quoted(name)}.{mend}")
        return tuple(
            Plugged(
                parts,
                self._settings(parts),
                tuple(each for each in attachments if each.kind in parts.components.values()),
            )
            for parts in self.parts
        )

    def _settings(self, parts: PluginParts) -> dict[str, Setting]:
        settings = dict(parts.settings)
        if parts.name in self._sections:
            fields = self._sections[parts.name].fields()
            for name, default in parts.settings.items():
                if (read := _scalar(fields[name], type(default))) is not None:
                    settings[name] = read
        return settings


def _scalar(value: Value, kind: type) -> Setting | None:
    if kind is bool:
        return value.boolean(None)
    if kind is str:
        return value.string(None)
    return value.integer(_ANY, None) if kind is int else value.number(_ANY, None)


def _attachment(owner: str, kind: type[Component], fields: Fields, ids: Ids) -> Attachment:
    values, links = {}, {}
    for column in columns_of(kind)[1:]:
        value = fields[column.name]
        if isinstance(column, Link):
            if name := ids.find(value, *_NAMED):
                links[column.name] = name
        elif (read := _column(value, column)) is not None:
            values[column.name] = read
    return Attachment(owner, kind, values, links)


def _column(value: Value, column: Column[Any]) -> object:
    """An array is written as a flat list."""
    if not column.shape:
        return _scalar(value, {Flag: bool, Int: int}.get(type(column), float))
    numbers = value.numbers(_ANY, *["number"] * int(np.prod(column.shape)))
    return None if numbers is None else np.reshape(numbers, column.shape)
