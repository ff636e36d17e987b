"""The events of an attempt, as results, records and the trainee's display all read them.

`docs/results.md` lists the types and their fields. An event holds ids and numbers, never a
language's text, so an attempt is the same in every language.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Event:
    t: float
    """Simulated seconds."""
    type: str
    fields: Mapping[str, Any]
    """An event that makes a sound has `cue`, and `position` unless it comes from nowhere."""

    def as_dict(self) -> dict[str, Any]:
        return {"t": self.t, "type": self.type, **self.fields}

    def to_json(self) -> str:
        return json.dumps(self.as_dict(), allow_nan=False, separators=(",", ":"))

    @staticmethod
    def from_json(text: str) -> "Event":
        fields = json.loads(text)
        return Event(fields.pop("t"), fields.pop("type"), fields)
