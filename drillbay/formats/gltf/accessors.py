"""Arrays out of accessors: interleaved, sparse, normalised, or compressed by meshopt."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drillbay.formats.gltf.container import Container
from drillbay.formats.gltf.document import Entry
from drillbay.formats.gltf.limits import FARTHEST, MOST_NUMBERS

MESHOPT = ("EXT_meshopt_compression", "KHR_meshopt_compression")
_UNSIGNED = {5121: "u1", 5123: "<u2", 5125: "<u4"}
_COMPONENTS = {5120: "i1", 5122: "<i2", 5126: "<f4", **_UNSIGNED}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
"""Smaller matrices have no use in what is read here."""


class Accessors:
    def __init__(self, container: Container) -> None:
        self._container, self._numbers = container, 0
        self._read: dict[str, NDArray[Any]] = {}
        self._views: dict[str, memoryview] = {}

    def floats(self, owner: Entry, key: str, *widths: int) -> NDArray[np.float32]:
        """A row for each element of the accessor that `key` names."""
        accessor = owner.follow(key, "accessors")
        return as_floats(self._array(accessor, widths), accessor)

    def integers(self, owner: Entry, key: str, width: int) -> NDArray[np.int64]:
        accessor = owner.follow(key, "accessors")
        accessor.choice("componentType", _UNSIGNED)
        return self._array(accessor, (width,)).astype(np.int64)

    def view(self, owner: Entry) -> memoryview:
        view = owner.follow("bufferView", "bufferViews")
        if view.path not in self._views:
            packed = next(filter(None, map(view.extension, MESHOPT)), None)
            content = self._unpacked(packed, view) if packed else self._container.span(view)
            self._views[view.path] = content
        return self._views[view.path]

    def spend(self, numbers: int, entry: Entry) -> None:
        """Comes before any work that a small file could make large."""
        self._numbers += numbers
        if self._numbers > MOST_NUMBERS:
            entry.refuse(f"the model holds more than the limit of {MOST_NUMBERS:,} numbers.")

    def _array(self, accessor: Entry, widths: Collection[int]) -> NDArray[Any]:
        allowed = {name: width for name, width in _WIDTHS.items() if width in widths}
        shape = accessor.integer("count", least=1), accessor.choice("type", allowed)
        self.spend(shape[0] * shape[1], accessor)
        if accessor.path not in self._read:
            dtype = np.dtype(accessor.choice("componentType", _COMPONENTS))
            given = "bufferView" in accessor
            array = self._stored(accessor, dtype, shape) if given else np.zeros(shape, dtype)
            if sparse := accessor.entry("sparse"):
                self._patch(array, sparse)
            self._read[accessor.path] = array
        return self._read[accessor.path]

    def _stored(self, owner: Entry, dtype: np.dtype[Any], shape: tuple[int, int]) -> NDArray[Any]:
        content, element = self.view(owner), shape[1] * dtype.itemsize
        view = owner.follow("bufferView", "bufferViews")
        start, stride = owner.integer("byteOffset", 0), view.integer("byteStride", 0) or element
        if stride < element or start + stride * (shape[0] - 1) + element > len(content):
            owner.refuse(f"its {shape[0]:,} elements do not fit in {view.path}. Export it again.")
        return np.ndarray(shape, dtype, content, start, (stride, dtype.itemsize)).copy()

    def _patch(self, array: NDArray[Any], sparse: Entry) -> None:
        count, indices = sparse.integer("count", least=1), sparse.entry("indices")
        dtype = np.dtype(indices.choice("componentType", _UNSIGNED))
        places = self._stored(indices, dtype, (count, 1))[:, 0]
        if places.max() >= len(array):
            indices.refuse(f"it names element {places.max()} of {len(array)}. Export it again.")
        array[places] = self._stored(sparse.entry("values"), array.dtype, (count, array.shape[1]))

    def _unpacked(self, packed: Entry, view: Entry) -> memoryview:
        try:
            import meshopt
        except ImportError:
            if "uri" in view.follow("buffer", "buffers"):
                return self._container.span(view)
            packed.refuse(
                'reading it needs an extra. Run `pip install "drillbay[meshopt]"`, or export the '
                "model without meshopt compression."
            )
        count, size = packed.integer("count", least=1), packed.integer("byteStride", least=1)
        self.spend(count * size // 4, packed)
        how: Any = packed.text("mode", None), packed.text("filter", "NONE")
        content = bytes(self._container.span(packed))
        try:
            return memoryview(meshopt.decode_gltf_buffer(content, count, size, *how).tobytes())
        except Exception as error:  # It documents no narrower kind.
            packed.refuse(f"it cannot be decoded ({error}). Export the model again.")


def as_floats(array: NDArray[Any], accessor: Entry) -> NDArray[np.float32]:
    if array.dtype.kind == "f":
        with np.errstate(invalid="ignore"):
            if not np.abs(array).max(initial=0.0) <= FARTHEST:
                accessor.refuse(f"it holds a NaN, or a number past {FARTHEST:g}. Export it again.")
    elif accessor.flag("normalized"):
        array = np.maximum(array / np.iinfo(array.dtype).max, -1.0)
    return array.astype(np.float32, copy=False)
