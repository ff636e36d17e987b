"""Typed values out of a model's JSON. The first wrong one refuses the file, by its path."""

from collections.abc import Mapping, Sequence
from typing import Any, NoReturn, TypeVar

from drillbay.formats.gltf.limits import FARTHEST, MOST_ITEMS
from drillbay.formats.problems import Report

_Meaning = TypeVar("_Meaning")
_EXPORT = "Export the model again."


class Entry:
    """One JSON object, which is empty where the file has none."""

    def __init__(self, data: object, path: str, report: Report, root: "Entry | None") -> None:
        self.path, self.report, self.root = path, report, root or self
        if not isinstance(data, dict):
            self.refuse(f"expected an object. {_EXPORT}")
        self.data: dict[str, Any] = data

    def __bool__(self) -> bool:
        return bool(self.data)

    def __contains__(self, key: str) -> bool:
        return key in self.data

    def refuse(self, message: str, key: str = "") -> NoReturn:
        self.report.stop(0, self._at(key), message)

    def warn(self, message: str, key: str = "") -> None:
        self.report.add("warning", 0, self._at(key), message)

    def entry(self, key: str) -> "Entry":
        return Entry(self.data.get(key, {}), self._at(key), self.report, self.root)

    def extension(self, name: str) -> "Entry":
        return self.entry("extensions").entry(name)

    def entries(self, key: str) -> list["Entry"]:
        return [
            Entry(item, f"{self._at(key)}[{at}]", self.report, self.root)
            for at, item in enumerate(self.items(key))
        ]

    def items(self, key: str) -> list[Any]:
        items = self.data.get(key, [])
        if not isinstance(items, list):
            self.refuse(f"expected a list. {_EXPORT}", key)
        if len(items) > MOST_ITEMS:
            self.refuse(f"it has {len(items):,} items, and the limit is {MOST_ITEMS:,}.", key)
        return items

    def integer(self, key: str, default: int | None = None, least: int = 0) -> int:
        return self._whole(self.data.get(key, default), key, least)

    def index(self, key: str, table: str) -> int:
        """Of an item in one of the file's own lists."""
        return self._within(self.data.get(key), key, table)

    def indices(self, key: str, table: str) -> list[int]:
        return [self._within(item, key, table) for item in self.items(key)]

    def follow(self, key: str, table: str) -> "Entry":
        at = self.index(key, table)
        return Entry(self.root.data[table][at], f"{table}[{at}]", self.report, self.root)

    def number(self, key: str, default: float) -> float:
        return self._finite(self.data.get(key, default), key)

    def numbers(self, key: str, default: Sequence[float]) -> tuple[float, ...]:
        items = self.items(key) if key in self else default
        if len(items) != len(default):
            self.refuse(f"expected {len(default)} numbers, found {len(items)}. {_EXPORT}", key)
        return tuple(self._finite(item, key) for item in items)

    def flag(self, key: str) -> bool:
        value = self.data.get(key, False)
        if not isinstance(value, bool):
            self.refuse(f"expected true or false. {_EXPORT}", key)
        return value

    def text(self, key: str, default: str | None = "") -> str:
        value = self.data.get(key, default)
        if not isinstance(value, str):
            self.refuse(f"expected text. {_EXPORT}", key)
        return value.encode(errors="replace").decode()

    def choice(
        self, key: str, meanings: Mapping[Any, _Meaning], default: object = None
    ) -> _Meaning:
        value = self.data.get(key, default)
        if not isinstance(value, str | int | float) or value not in meanings:
            self.refuse(f"expected one of {', '.join(map(str, meanings))}. {_EXPORT}", key)
        return meanings[value]

    def _within(self, value: object, key: str, table: str) -> int:
        at, count = self._whole(value, key, 0), len(self.root.items(table))
        if at >= count:
            self.refuse(f'it names item {at} of "{table}", which has {count}. {_EXPORT}', key)
        return at

    def _whole(self, value: object, key: str, least: int) -> int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or not least <= value < 1 << 53:
            self.refuse(f"expected a whole number of {least} or more. {_EXPORT}", key)
        return value

    def _finite(self, value: Any, key: str) -> float:
        if type(value) not in (int, float) or not abs(value) <= FARTHEST:
            self.refuse(f"expected a number within {FARTHEST:g}. {_EXPORT}", key)
        return float(value)

    def _at(self, key: str) -> str:
        return ".".join(filter(None, (self.path, key[:60])))
