"""Which way each character runs: the Unicode bidirectional algorithm, made safe for any text."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from bidi import algorithm

_LRE, _RLE, _PDF, _LRM, _RLM = "\u202a", "\u202b", "\u202c", "\u200e", "\u200f"
_LRI, _RLI, _FSI, _PDI = "\u2066", "\u2067", "\u2068", "\u2069"
_ISOLATED = re.compile(f"([{_LRI}{_RLI}{_FSI}])([^{_LRI}-{_PDI}]*){_PDI}")
_ISOLATES = re.compile(f"[{_LRI}-{_PDI}]")
_STEERING = re.compile(f"[{_LRE}-\u202e{_LRI}-{_PDI}]")
_BRACKETS = {")": "(", "]": "[", "}": "{"}


def isolate(text: str) -> str:
    """Wraps a name or a figure so that it and the sentence round it cannot reorder each other."""
    return f"{_FSI}{plain(text)}{_PDI}"


def plain(text: str) -> str:
    """Without the characters that embed, override or isolate a direction."""
    return _STEERING.sub("", text)


def resolve(text: str, prefer_rtl: bool) -> tuple[str, list[int]]:
    """One paragraph's characters, less those that only steer, and the level of each.

    Odd levels run right to left. The paragraph runs the preferred way if any of its own letters do.
    """
    if text.isascii():
        return text, [0] * len(text)
    rtl = _runs_rtl(_ISOLATED.sub("", text), prefer_rtl)
    # python-bidi knows no isolates. An embedding between two of the paragraph's marks acts as one.
    mark = _RLM if rtl else _LRM
    text = _ISOLATES.sub("", _ISOLATED.sub(lambda found: mark + _embedded(found) + mark, text))
    storage = algorithm.get_empty_storage()
    storage["base_level"], storage["base_dir"] = int(rtl), "R" if rtl else "L"
    algorithm.get_embedding_levels(text, storage)
    characters = list(storage["chars"])
    for character in characters:
        character["type"] = character["type"] or "L"  # Unassigned code points have none.
    algorithm.explicit_embed_and_overrides(storage)
    algorithm.resolve_weak_types(storage)
    algorithm.resolve_neutral_types(storage, False)
    _pair_brackets(storage["chars"])
    algorithm.resolve_implicit_levels(storage, False)

    kept, levels = [], list[int]()
    for character in characters:
        if character["ch"] not in (_LRM, _RLM) and not _STEERING.match(character["ch"]):
            kept.append(character["ch"])
            # The algorithm skips joiners, but shaping needs them in their neighbour's run.
            levels.append(
                levels[-1] if levels and character["orig"] == "BN" else character["level"]
            )
    return "".join(kept), levels


def visual_order(levels: Sequence[int]) -> list[int]:
    """The indices of one line's runs from left to right (rule L2)."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        start = 0
        for end in range(len(order) + 1):
            if end == len(order) or levels[order[end]] < level:
                order[start:end] = order[start:end][::-1]
                start = end + 1
    return order


def _runs_rtl(text: str, prefer_rtl: bool) -> bool:
    kinds = set(map(unicodedata.bidirectional, text))
    return bool(kinds & {"R", "AL"}) and (prefer_rtl or "L" not in kinds)


def _embedded(found: re.Match[str]) -> str:
    opener, inner = found.groups()
    rtl = algorithm.get_base_level(inner) if opener == _FSI else opener == _RLI
    return f"{_RLE if rtl else _LRE}{inner}{_PDF}"


def _pair_brackets(characters: list[dict[str, Any]]) -> None:
    """A closing bracket runs as its opener does. It stands in for rule N0, which bidi lacks."""
    opened: list[dict[str, Any]] = []
    for character in characters:
        if character["ch"] in _BRACKETS.values():
            opened.append(character)
        elif opened and _BRACKETS.get(character["ch"]) == opened[-1]["ch"]:
            character["type"] = opened.pop()["type"]
