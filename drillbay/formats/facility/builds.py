"""A scenario that asks for a layout to be built: its steps, and the rules that grade them."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from drillbay.formats.facility.layout import Item
from drillbay.formats.scene import Text

Primitive: TypeAlias = Literal[
    "item_count", "spatial", "coverage", "spacing", "connectivity", "sequence"
]
PassMode: TypeAlias = Literal["all", "at_least", "weighted"]


@dataclass(frozen=True)
class Filter:
    """An item must meet each part that is given."""

    equipment: str = ""
    decoration: str = ""
    tag: str = ""
    space: str = ""
    sign: str = ""

    def matches(self, item: Item) -> bool:
        return (
            (not self.equipment or (item.type == self.equipment and not item.decoration))
            and (not self.decoration or (item.type == self.decoration and item.decoration))
            and (not self.tag or self.tag in item.tags)
            and self.space in ("", item.space)
            and self.sign in ("", item.sign)
        )

    def __str__(self) -> str:
        what = f"{self.sign} sign" if self.sign else self.equipment or self.decoration or "item"
        tagged = f" tagged {self.tag}" if self.tag else ""
        return f"{what}{tagged}{f' in {self.space}' if self.space else ''}"


@dataclass(frozen=True)
class BuildRule:
    id: str
    primitive: Primitive
    filters: tuple[Filter, ...]
    """One to count or to space out; a subject and a target; or those of a path, in order."""
    weight: float = 1.0
    mandatory: bool = False
    least: int = 0
    most: int | None = None
    distance: float = 0.0
    """m: how near or how far apart, or a connector's tolerance."""
    mode: Literal["within", "none_within", "any", "each"] = "within"
    style: str = ""


@dataclass(frozen=True)
class BuildStep:
    id: str
    title: Text
    description: Text
    rules: tuple[BuildRule, ...]
    mode: PassMode
    threshold: float


@dataclass(frozen=True)
class Build:
    id: str
    title: Text
    steps: tuple[BuildStep, ...]
