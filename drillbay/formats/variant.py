"""A variant: a small file that names a base pack, and sets some of its values."""

import json
from dataclasses import dataclass

from drillbay.formats.fields import Fields, Value
from drillbay.formats.jsonc import Node, plain


@dataclass(frozen=True)
class Variant:
    base: Value
    """A built-in name, or a path from the variant's own folder."""
    overrides: tuple[str, ...]
    """As `--set` takes them."""
    lines: tuple[int, ...]
    """Where each is written."""


def is_variant(document: Node) -> bool:
    """Every pack has steps or phases, and may have any other key as an unknown one."""
    keys = document.value.keys() if isinstance(document.value, dict) else set[str]()
    return keys.isdisjoint(("steps", "phases")) and not keys.isdisjoint(("base", "set"))


def read_variant(top: Fields) -> Variant:
    base = top["base"].required('the pack that it varies, such as "pack.json"')
    if base.string(None) == "":
        base.error('it is empty. Name the pack that it varies, such as "pack.json".')
    table = top["set"].required('the values that differ, such as { "gravity": 3.7 }')
    values = table.fields().all()
    for key, value in values.items():
        if "=" in key or not key.isprintable():
            value.error('this is no path. Write one such as "sequence.catch.delay".')
    # Ignoring one would leave a variant that quietly does not vary.
    for key in top.unknown():
        top[key].error('a variant has only "schema", "base" and "set". Move this into "set".')
    overrides = (f"{key}={_written(value.node)}" for key, value in values.items())
    return Variant(base, tuple(overrides), tuple(value.node.line for value in values.values()))


def _written(node: Node) -> str:
    text = json.dumps(plain(node), ensure_ascii=False, separators=(",", ":"))
    # Half of a surrogate pair goes back to its escape, for the field's own reader to refuse.
    return text.encode(errors="backslashreplace").decode()
