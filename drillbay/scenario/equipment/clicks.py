"""A trainee's click on equipment, and what it means for a "work" goal of a step or a task."""

from typing import NamedTuple, Protocol

from drillbay.formats.equipment.values import Address
from drillbay.formats.pack import Goal
from drillbay.scenario.equipment.values import Values


class Click(NamedTuple):
    target: str
    address: Address | None = None
    """Of a control, and None for a reading or the body."""
    value: str | None = None
    """What it makes of the control, or would if it were not `blocked`."""
    blocked: bool = False


class Referee(Protocol):
    def permits(self, click: Click) -> bool:
        """Asked before anything happens."""

    def hear(self, click: Click) -> None:
        """Told once all its reactions have run."""


def is_about(goal: Goal, click: Click) -> bool:
    on_its_key = click.address is not None and click.address == goal.address
    return goal.kind == "work" and (on_its_key or click.target == goal.target)


def meets(goal: Goal, click: Click) -> bool:
    right = goal.value in (None, click.value) and goal.blocked == click.blocked
    return right and is_about(goal, click)


def stands(goal: Goal, values: Values) -> bool:
    """Whether it asks for a value that is so."""
    return (
        goal.kind == "work"
        and goal.address is not None
        and (goal.value is not None and values[goal.address] == goal.value)
    )
