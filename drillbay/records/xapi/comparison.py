"""Whether a store's copy of a statement is ours, by section 2.3.1 of xAPI's data part."""

import json
import math
from datetime import datetime
from typing import Any

_COMPARED = ("actor", "verb", "object", "result", "context")
_NOT_PART_OF_IT = ("definition", "display", "objectType")
_SINGLE_PRECISION = 1e-6
"""A store need keep a number only as a 32-bit float."""


def same_statement(ours: dict[str, Any], theirs: dict[str, Any]) -> bool:
    try:
        times = [datetime.fromisoformat(each["timestamp"]) for each in (ours, theirs)]
        return times[0] == times[1] and all(
            _equal(_essence(ours.get(key)), _essence(theirs.get(key))) for key in _COMPARED
        )
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError):
        return False


def _essence(value: Any) -> Any:
    if isinstance(value, list):
        return [_essence(each) for each in value]
    if not isinstance(value, dict):
        return value
    essence = {
        key: each if key == "extensions" else _essence(each)
        for key, each in value.items()
        if key not in _NOT_PART_OF_IT
    }
    if "member" in essence:
        essence["member"] = sorted(json.dumps(each, sort_keys=True) for each in essence["member"])
    return essence


def _equal(a: Any, b: Any) -> bool:
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(_equal(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(_equal, a, b))
    if isinstance(a, int | float) and isinstance(b, int | float):
        return math.isclose(a, b, rel_tol=_SINGLE_PRECISION)
    return bool(a == b)
