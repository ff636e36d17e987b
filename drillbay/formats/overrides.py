"""Applies `--set KEY=VALUE` to a parsed pack, before anything in it is validated."""

import json
import re
from unicodedata import normalize

from drillbay.formats import jsonc
from drillbay.formats.jsonc import Node
from drillbay.formats.problems import FileProblems, Report, quoted, suggestion

_BRACKETED = re.compile(r"\[([^\[\]]+)\]")
_INDEX = re.compile(r"[0-9]{1,9}")


class MissionFlag(str):
    """An override that was typed as a flag of its key's name, which is how messages name it."""

    @staticmethod
    def mode(name: str) -> "MissionFlag":
        return MissionFlag(f"mode={json.dumps(name, ensure_ascii=False)}")

    @property
    def typed(self) -> str:
        return f"--{self.partition('=')[0]}"


def path_of(key: str) -> list[str]:
    """Messages write a path as steps[3].goal, and it should work when pasted."""
    return _BRACKETED.sub(r".\1", normalize("NFC", key).strip()).split(".")


def apply_override(root: Node, override: str, report: Report, origin: str = "") -> None:
    """Missing keys are added. If the format does not know one, it reports that as an error."""
    key, equals, written = normalize("NFC", override).partition("=")
    typed = override.typed if isinstance(override, MissionFlag) else f"--set {key[:200]}"
    origin, path = origin or typed, path_of(key)
    if not equals or not all(path) or len(path) > jsonc.DEEPEST:
        problem: str | None = "expected KEY=VALUE, such as scoring.pass=90."
    else:
        problem = _place(root, path, _value(written, origin))
    if problem:
        report.add("error", 0, "", problem, origin)


def _value(written: str, origin: str) -> Node:
    trial = Report("")
    try:
        node = jsonc.parse(written, trial, origin=origin)
        trial.raise_errors()
    except FileProblems:
        return Node(written, 1, origin)
    return node


def _place(node: Node, path: list[str], new: Node) -> str | None:
    """Puts `new` at the end of `path`, or says why that leads nowhere."""
    at = 0
    while at < len(path):
        passed = ".".join(path[:at]) or "the pack"
        if node.value is None:
            node.value = {}
        if isinstance(node.value, dict):
            node = node.value.setdefault(path[at], Node(None, node.line, new.origin))
            at += 1
        elif isinstance(node.value, list):
            found = _item(node.value, path[at:])
            if found is None:
                count = len(node.value)
                mend = suggestion(path[at], _by_id(node.value))
                mend = mend or f" It has {count}, numbered from 0."
                return f"{passed} has no item {quoted(path[at])}.{mend}"
            node, at = found[0], at + found[1]
        else:
            return f"{passed} is a single value, with no {quoted(path[at])} in it. Set it whole."
    node.value, node.origin = new.value, new.origin
    return None


def _item(items: list[Node], path: list[str]) -> tuple[Node, int] | None:
    """The item that `path` starts with, and the steps that it takes, as an id may hold dots."""
    named = _by_id(items)
    for steps in range(len(path), 0, -1):
        if item := named.get(".".join(path[:steps])):
            return item, steps
    if _INDEX.fullmatch(path[0]) and int(path[0]) < len(items):
        return items[int(path[0])], 1
    return None


def _by_id(items: list[Node]) -> dict[str, Node]:
    ids = ((item.value.get("id"), item) for item in items if isinstance(item.value, dict))
    return {id.value: item for id, item in ids if id and isinstance(id.value, str)}
