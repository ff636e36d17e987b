"""The words that a report shares with the trainee's display, which lends them to it."""

from collections.abc import Mapping
from dataclasses import dataclass

from drillbay.formats.scene import Text


@dataclass(frozen=True)
class Terms:
    outcomes: Mapping[str, Text]
    marks: Mapping[str, Text]
    parts: Mapping[str, Text]
    conditions: Mapping[str, Text]
    robot_failures: Mapping[str, Text]
    ticket_labels: Mapping[str, Text]
    """Of its categories and priorities."""
    ticket: Text
    due: Text
    pass_mark: Text
    not_assessed: Text
    unmet: Text
    critical: Text
    partial: Text
    boundary: Text

    def mark(self, name: str) -> Text:
        return self.marks.get(name, Text(name))

    def part(self, name: str) -> Text:
        return self.parts.get(name, Text(name))
