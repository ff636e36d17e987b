"""Scaffold."""

from dataclasses import dataclass


@dataclass(frozen=True)
class StationSpec:
    pass
