"""Writes `docs/catalogue.md` from the types in `assets/equipment/`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from drillbay.formats.bounds import object_box
from drillbay.formats.equipment.catalogue import Catalogue, builtin_types
from drillbay.formats.equipment.installation import Installation, Unit
from drillbay.formats.equipment.pieces import objects_of
from drillbay.formats.equipment.start import Start
from drillbay.formats.equipment.types import EquipmentType, Hotspot, Settings, Source, ToolUse
from drillbay.formats.equipment.values import Address

PAGE = Path(__file__).parent.parent / "docs" / "catalogue.md"
_OPENING = """\
# Equipment catalogue

The built-in types, for a placement's `type` or a toolbox's `equipmentType`. Each is a file in
[`assets/equipment/`](../assets/equipment), in the [format of equipment](equipment.md).
`python -m assets.catalogue` writes this page from those files, so change them and not the page.

A type's origin is the middle of its foot, or of its back if it hangs on a wall. Its front is +Z.
A step with no `hotspotKey` works its object's first control. In each type's table:

| Column | Meaning |
|---|---|
| Object | The `objectId` or `targetId`, where `ID` is the placement's id |
| Key | The `property` or `hotspotKey`. Any key also works with the bare `ID` |
| Also | Other names for the key, with that object |
| Kind | Controls and readings that are listed together share one value |
| Starts | The value with no pre-condition. `{id}` is the placement's id in capitals |
| Rules | An optional hotspot exists only if its key is in the placement's `enabledHotspots` |
"""
_EFFECTS = {
    "attach": "stays on it, and keeps it at",
    "measure": "sets it, while it touches, to",
    "set": "sets it to",
}


def page() -> str:
    kinds = [kind for name in builtin_types() if (kind := Catalogue().get(name))]
    overview = _table(("Type", "Name", "Width × height × depth (m)", "Use"), map(_summary, kinds))
    return "\n".join(
        [_OPENING, "## Types\n", overview, *(_section(k) for k in kinds if k.hotspots)]
    )


def _summary(kind: EquipmentType) -> tuple[str, ...]:
    lows, highs = zip(*map(object_box, objects_of(Unit(kind.id, kind))), strict=True)
    size = (max(at[axis] for at in highs) - min(at[axis] for at in lows) for axis in range(3))
    uses = [
        "goes on a belt" if kind.fits_a_belt else "",
        f"{kind.mount}-mounted" if kind.mount in ("wall", "ceiling") else "",
        f"carried, {kind.mass:g} kg" if kind.grabbable and kind.mass else "",
        f"a tool of `{kind.tool_category}`" if kind.tool_category else "",
    ]
    name = f"[`{kind.id}`](#{kind.id})" if kind.hotspots else f"`{kind.id}`"
    # The nudge keeps a size that ends in 5 from rounding by its last bit.
    sides = " × ".join(f"{max(side + 1e-6, 0.01):.2f}" for side in size)
    return name, kind.label.en, sides, "; ".join(filter(None, uses))


def _section(kind: EquipmentType) -> str:
    blocks = [f"## {kind.id}\n", *([f"{kind.description.en}\n"] if kind.description else [])]
    if kind.hotspots:
        heads = "Object", "Key", "Also", "Kind", "Values", "Starts", "Rules"
        blocks.append(_table(heads, _rows(kind)))
    if kind.commands:
        rows = ((f"`{name}`", _settings(settings)) for name, settings in kind.commands)
        blocks.append(_table(("Command", "Sets"), rows))
    return "\n".join(blocks)


def _rows(kind: EquipmentType) -> Iterator[Sequence[str]]:
    """One for each key. Rows that differ only by a number are given as the first, with the last."""
    runs: dict[str, list[list[str]]] = {}
    for key in dict.fromkeys(each.key for each in kind.hotspots):
        row = _row(kind, [each for each in kind.hotspots if each.key == key])
        runs.setdefault(re.sub(r"(?<=[a-z])\d+", "", "|".join(row)), []).append(row)
    for first, *rest in runs.values():
        last = rest[-1] if rest else first
        names = (a if a == b else f"{a} … {b}" for a, b in zip(first[:2], last, strict=False))
        yield [*names, *first[2:]]


def _row(kind: EquipmentType, sharing: Sequence[Hotspot]) -> list[str]:
    main = next((each for each in sharing if each.is_control), sharing[0])
    short = [main.key.removeprefix(f"{main.part}-")] if main.part else []
    also = (name for name in (*(each.alias for each in sharing), *short) if name != main.key)
    rules = [rule for each in sharing for rule in _rules(each)]
    rules += ["moves other parts" for each in kind.moving if each.binding.key == main.key]
    rules += [
        f"`{each.when[1]}` sets {_settings((each.then,))}"
        for each in kind.reactions
        if each.when[0] == main.key
    ]
    return [
        _quoted(f"ID-{each.part}" if each.part else "ID" for each in sharing),
        f"`{main.key}`",
        _quoted(also),
        ", ".join(dict.fromkeys(each.kind for each in sharing)),
        _values(main, sharing),
        _quoted([_start(kind, main)]),
        "; ".join(dict.fromkeys(rules)),
    ]


def _start(kind: EquipmentType, hotspot: Hotspot) -> str:
    if not hotspot.follows:
        return hotspot.default
    return Start(Installation((Unit(kind.id, kind),)))(Address(kind.id, hotspot.key))


def _values(main: Hotspot, sharing: Sequence[Hotspot]) -> str:
    if main.states:
        return _quoted(main.states)
    scales = [
        f"{each.range[0]:g} to {each.range[1]:g} {each.unit}".strip()
        for each in sharing
        if each.kind in ("gauge", "sight_glass")
    ]
    free = not scales or any(each.kind in ("display", "screen") for each in sharing)
    return ", or ".join([*scales, *(["text"] if free else [])])


def _rules(hotspot: Hotspot) -> Iterator[str]:
    if not hotspot.enabled:
        yield "optional"
    if hotspot.behind:
        yield f"behind `{hotspot.behind}`"
    for rule in hotspot.requires:
        change = "changes" if rule.to is None else f"becomes `{rule.to}`"
        yield f"{change} only while {_settings(((rule.key, rule.value),))}"
    if hotspot.power:
        yield f"the {hotspot.kind} is gated by `{hotspot.power}`"
    if hotspot.follows:
        yield f"follows {_source(hotspot.follows)}"
    if hotspot.momentary:
        yield "springs back"
    if hotspot.tool:
        yield _tool(hotspot.tool)
    yield from (f"`{value}` raises `{event}`" for value, event in hotspot.events)
    if hotspot.pick_event:
        yield f"a click raises `{hotspot.pick_event}`"


def _tool(use: ToolUse) -> str:
    value = _source(use.reads) if use.reads else f"`{use.value}`"
    return f"a tool of `{use.category}` {_EFFECTS[use.effect]} {value}"


def _source(source: Source) -> str:
    pairs = ", ".join(f"`{given}` for `{value}`" for value, given in source.values)
    return f"`{source.key}` ({pairs})" if pairs else f"`{source.key}`"


def _settings(settings: Settings) -> str:
    return ", ".join(f"`{key}` = `{value}`" for key, value in settings)


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in dict.fromkeys(names) if name)


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(row)} |\n" for row in (heads, *rows))
    return "".join([head, "|---" * len(heads), "|\n", *body])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
