"""Components: a class declares columns, and an instance is a view of one entity's row.

Every column is 8 bytes wide, so a record has no padding and its bytes can be hashed.
"""

from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

_Value = TypeVar("_Value")


class Column(Generic[_Value]):
    """One field of a component. `meaning` gives its unit and frame."""

    kind: ClassVar[str]
    shape: tuple[int, ...] = ()

    def __init__(self, meaning: str, default: ArrayLike = 0) -> None:
        self.meaning = meaning
        self.default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, view: "Component", owner: type | None = None) -> _Value:
        return self._read(view.storage.array[self.name][view.row])

    def __set__(self, view: "Component", value: ArrayLike) -> None:
        view.storage.array[self.name][view.row] = value

    def _read(self, stored: Any) -> _Value:
        raise NotImplementedError


class Float(Column[float]):
    kind = "<f8"

    def _read(self, stored: Any) -> float:
        return float(stored)


class Int(Column[int]):
    kind = "<i8"

    def _read(self, stored: Any) -> int:
        return int(stored)


class Flag(Column[bool]):
    kind = "<i8"

    def _read(self, stored: Any) -> bool:
        return bool(stored)


class Link(Int):
    """Another entity's row, or -1 for none."""

    def __init__(self, meaning: str) -> None:
        super().__init__(meaning, -1)


class _Array(Column[NDArray[Any]]):
    def __init__(self, shape: int | tuple[int, ...], meaning: str, default: ArrayLike = 0) -> None:
        super().__init__(meaning, default)
        self.shape = (shape,) if isinstance(shape, int) else shape

    def _read(self, stored: Any) -> NDArray[Any]:
        return np.asarray(stored)


class Floats(_Array):
    kind = "<f8"


class Ints(_Array):
    kind = "<i8"


class Storage:
    """Holds a table, so that views outlive its growth."""

    __slots__ = ("array",)

    def __init__(self, array: NDArray[np.void]) -> None:
        self.array = array


class _Closed(type):
    """Gives each class empty slots, so that writing to a misspelt column is an error."""

    def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any]) -> "_Closed":
        return super().__new__(cls, name, bases, {"__slots__": (), **members})


class Component(metaclass=_Closed):
    """Subclass it and declare columns. The world makes the instances."""

    __slots__ = ("row", "storage")

    dtype: ClassVar[np.dtype[np.void]]
    blank: ClassVar[NDArray[np.void]]
    """One record that holds the defaults."""

    present = Flag("the entity has this component: kernels check it before following a link", 1)

    def __init_subclass__(cls) -> None:
        columns = columns_of(cls)
        cls.dtype = np.dtype([(c.name, c.kind, c.shape) for c in columns], align=True)
        cls.blank = np.zeros(1, cls.dtype)
        for column in columns:
            cls.blank[column.name] = column.default

    def __init__(self, storage: Storage, row: int) -> None:
        self.storage = storage
        self.row = row

    @property
    def record(self) -> np.void:
        """This row as kernels' helpers take it."""
        record: np.void = self.storage.array[self.row]
        return record


def columns_of(component: type) -> list[Column[Any]]:
    """`present` comes first."""
    fields = (field for base in reversed(component.__mro__) for field in vars(base).values())
    return [field for field in fields if isinstance(field, Column)]
