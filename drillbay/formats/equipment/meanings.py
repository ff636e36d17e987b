"""Turns the words for a two-state value, such as "open", into true and false throughout a type."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from drillbay.formats.equipment.types import (
    Binding,
    EquipmentType,
    Hotspot,
    MovingPart,
    OwnReaction,
    Settings,
    Source,
    leading,
)

_Entry = TypeVar("_Entry")


class Meanings:
    def __init__(self, hotspots: Iterable[Hotspot]) -> None:
        self._leading = leading(hotspots)

    def of(self, key: str, word: str) -> str:
        return self._leading[key].meant(word) if key in self._leading else word

    def throughout(self, kind: EquipmentType) -> EquipmentType:
        reactions = (OwnReaction(*self._settings((r.when, r.then))) for r in kind.reactions)
        return replace(
            kind,
            moving=tuple(MovingPart(p.shapes, self._binding(p.binding)) for p in kind.moving),
            hotspots=tuple(map(self._hotspot, kind.hotspots)),
            reactions=tuple(reactions),
            commands=tuple((name, self._settings(each)) for name, each in kind.commands),
        )

    def _hotspot(self, each: Hotspot) -> Hotspot:
        key, tool = each.key, each.tool
        requires = (
            replace(rule, value=self.of(rule.key, rule.value), to=rule.to and self.of(key, rule.to))
            for rule in each.requires
        )
        if tool:
            reads = self._source(key, tool.reads)
            tool = replace(tool, value=self.of(key, tool.value), reads=reads)
        return replace(
            each,
            binding=each.binding and self._binding(each.binding),
            default=self.of(key, each.default),
            sets=each.sets and self.of(key, each.sets),
            requires=tuple(requires),
            active_when=self._settings(each.active_when),
            visible_when=self._settings(each.visible_when),
            follows=self._source(key, each.follows),
            tool=tool,
            events=self._table(key, each.events),
            colors=self._table(key, each.colors),
        )

    def _binding(self, binding: Binding) -> Binding:
        return replace(binding, transforms=self._table(binding.key, binding.transforms))

    def _source(self, key: str, source: Source | None) -> Source | None:
        if source is None:
            return None
        values = ((at, self.of(key, gives)) for at, gives in source.values)
        return Source(source.key, self._table(source.key, values))

    def _settings(self, settings: Settings) -> Settings:
        return tuple((key, self.of(key, word)) for key, word in settings)

    def _table(
        self, key: str, entries: Iterable[tuple[str, _Entry]]
    ) -> tuple[tuple[str, _Entry], ...]:
        return tuple((self.of(key, word), entry) for word, entry in entries)
