"""Checks that a mission's words are in both languages, and that its placeholders are listed."""

import re
from collections.abc import Iterator

from drillbay.formats.fields import Fields, Reader
from drillbay.formats.jsonc import Node
from drillbay.formats.problems import quoted, suggestion

PLACEHOLDER = re.compile(r"\[\[PLACEHOLDER:([^\[\]]{1,100})\]\]")
_MOST = 1000


def check_wording(reader: Reader, top: Fields) -> None:
    """Call it once all the pack's texts have been read."""
    if "disclaimer" not in reader.texts:
        top["disclaimer"].warn("missing. Say here that the data is fictional training data.")
    _check_languages(reader)
    listed = {item.string(""): item for item in top["placeholders"].items(_MOST)}
    used = set()
    for path, node, text in _strings(reader.root.node, ""):
        names = PLACEHOLDER.findall(text)
        used.update(names)
        problems = [
            f"the placeholder {quoted(name)} is not listed."
            + f' Add it to "placeholders", or correct it.{suggestion(name, set(listed) - {""})}'
            for name in names
            if name not in listed
        ]
        if text.upper().count("[[PLACEHOLDER") > len(names):
            problems.append("a placeholder is malformed. Write it as [[PLACEHOLDER:NAME]].")
        for problem in problems:
            reader.report.add("error", node.line, path, problem, node.origin)
    for name, item in listed.items():
        if name and name not in used:
            item.warn(f"no text uses the placeholder {quoted(name)}. Remove it.")


def _check_languages(reader: Reader) -> None:
    """One warning for each language, since an untranslated pack would have hundreds."""
    texts = sorted(reader.texts.values(), key=lambda pair: pair[0].node.line)
    for key, name, other in (("ar", "Arabic", "English"), ("en", "English", "Arabic")):
        if lacking := [value for value, text in texts if not getattr(text, key).strip()]:
            lines = ", ".join(dict.fromkeys(str(value.node.line) for value in lacking[1:21]))
            more = f" So do {len(lacking) - 1} more, from the lines {lines}." if lines else ""
            lacking[0].warn(f'it lacks its {name}, so the {other} is shown. Add "{key}".{more}')
    for value, text in texts:
        differing = set(PLACEHOLDER.findall(text.en)) ^ set(PLACEHOLDER.findall(text.ar))
        if text.en and text.ar and differing:
            value.warn(f"only one language has the placeholder {quoted(min(differing))}.")


def _strings(node: Node, path: str) -> Iterator[tuple[str, Node, str]]:
    if isinstance(node.value, str):
        yield path, node, node.value
    elif isinstance(node.value, list):
        for index, item in enumerate(node.value):
            yield from _strings(item, f"{path}[{index}]")
    elif isinstance(node.value, dict):
        for key, item in node.value.items():
            yield from _strings(item, f"{path}.{key[:60]}" if path else key[:60])
