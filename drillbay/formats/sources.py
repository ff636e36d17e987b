"""A pack's `sources`, which say where its physical parameters come from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from drillbay.formats.fields import Value
from drillbay.formats.overrides import path_of
from drillbay.formats.pack import Pack
from drillbay.formats.parameters import parameters_of
from drillbay.formats.problems import quoted, suggestion

_TABLE = "sources"


def with_sources(pack: Pack, table: Value) -> Pack:
    """A path covers all beneath it, and the longest wins. A later override takes a source away."""
    if not table.given:
        return pack
    ids = [spec.id for spec in pack.scene.objects if not spec.supplied]
    covered: dict[str, list[str]] = {}
    for parameter in parameters_of(pack):
        for above in _with_parents(parameter.path):
            covered.setdefault(above, []).append(parameter.path)
    changed = [_by_id(override.partition("=")[0], ids) for override in pack.source.overrides]
    sources = {}
    entries = [(_by_id(key, ids), key, value) for key, value in _entries(table, "")]
    for path, key, value in sorted(entries, key=lambda entry: len(entry[0])):
        text = (value.string("") or "").strip()
        if path not in covered:
            value.warn(f"{quoted(key)} is no physical parameter.{suggestion(path, covered)}")
        elif text:
            cited = [at for at, each in enumerate(changed) if _overlap(each, f"{_TABLE}.{key}")]
            later = changed[cited[-1] + 1 :] if cited and value.node.origin else changed
            for name in covered[path]:
                sources[name] = "" if any(_overlap(each, name) for each in later) else text
    return replace(pack, sources=tuple((path, text) for path, text in sources.items() if text))


def _entries(table: Value, above: str) -> Iterator[tuple[str, Value]]:
    """Tables may nest, since that is what `--set sources.a.b=TEXT` makes."""
    for key, value in table.fields().all().items():
        if isinstance(value.node.value, dict):
            yield from _entries(value, f"{above}{key}.")
        else:
            yield f"{above}{key}", value


def _by_id(key: str, ids: Sequence[str]) -> str:
    """The path with dots only, and with an object's id in place of its number."""
    steps = path_of(key)
    if steps[0] == "objects" and len(steps) > 1 and steps[1] not in ids:
        number = int(steps[1]) if steps[1].isdecimal() and len(steps[1]) < 10 else len(ids)
        steps[1:2] = ids[number : number + 1] or steps[1:2]
    return ".".join(steps)


def _with_parents(path: str) -> list[str]:
    steps = path.split(".")
    return [".".join(steps[: count + 1]) for count in range(len(steps))]


def _overlap(first: str, second: str) -> bool:
    return f"{first}.".startswith(f"{second}.") or f"{second}.".startswith(f"{first}.")
