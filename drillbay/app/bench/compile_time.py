"""The time that this process spends on compiling kernels, or on loading them from the cache."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from numba.core import event

from drillbay.kernels.jit import KERNELS


class CompileTime:
    def __init__(self) -> None:
        self._timer = event.TimingListener()

    @contextmanager
    def counting(self) -> Iterator[None]:
        """numba holds one lock while it does either, whoever asks and whenever."""
        with event.install_listener("numba:compiler_lock", self._timer):
            yield

    @property
    def seconds(self) -> float:
        return float(self._timer.duration) if self._timer.done else 0.0

    def figures(self) -> dict[str, Any]:
        return {
            "seconds": round(self.seconds, 2),
            "loaded": sum(sum(kernel.stats.cache_hits.values()) for kernel in KERNELS),
            "compiled": sum(sum(kernel.stats.cache_misses.values()) for kernel in KERNELS),
        }
