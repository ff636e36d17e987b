"""One kernel gathers each cell's four fluxes into a second map. Another dries it when due."""

# Warp reads the annotations, and its kernels are not Python.
# mypy: disable-error-code="valid-type, untyped-decorator, no-untyped-def, misc"

from benchmarks.peers.film.job import LIBRARY_AIM, Depths, Model, Outcome, match
from benchmarks.peers.match import Match
from benchmarks.peers.quiet_warp import wp


def matches(size: int | None) -> list[Match]:
    return match(size, _Warp, LIBRARY_AIM)


@wp.func
def _flux(uphill: float, downhill: float, edge: float, share: float, creep: float) -> int:
    levelling = share * (wp.max(uphill, edge) - wp.max(downhill, edge))
    return int(levelling + creep * wp.max(uphill - 0.5 * edge, 0.0))


@wp.kernel
def _flow(
    before: wp.array2d[int],
    after: wp.array2d[int],
    edge: float,
    share: float,
    creep_x: float,
    creep_z: float,
):
    """The rim stays dry, so what flows onto it is gone."""
    row, column = wp.tid()
    j, i = row + 1, column + 1
    depth = float(before[j, i])
    gain = _flux(float(before[j, i - 1]), depth, edge, share, creep_x)
    gain += _flux(float(before[j - 1, i]), depth, edge, share, creep_z)
    loss = _flux(depth, float(before[j, i + 1]), edge, share, creep_x)
    loss += _flux(depth, float(before[j + 1, i]), edge, share, creep_z)
    after[j, i] = before[j, i] + gain - loss


@wp.kernel
def _dry(grid: wp.array2d[int], depth: int, total: wp.array[wp.int64]):
    j, i = wp.tid()
    taken = wp.min(grid[j, i], depth)
    grid[j, i] = grid[j, i] - taken
    wp.atomic_add(total, 0, wp.int64(taken))


class _Warp:
    def __init__(self, start: Depths, model: Model) -> None:
        self._start, self._model, cells = start, model, len(start) - 2
        self._grids = [wp.array(start, int, device="cpu") for _ in range(2)]
        self._evaporated = wp.zeros(1, wp.int64, device="cpu")
        # Recorded launches skip the packing of arguments at each tick.
        self._flows = [
            wp.launch(_flow, (cells, cells), [*grids, *model[:4]], device="cpu", record_cmd=True)
            for grids in (self._grids, self._grids[::-1])
        ]

    def reset(self) -> None:
        self._now, self._due = 0, 0.0
        self._grids[0].assign(self._start)
        self._evaporated.zero_()

    def run(self, ticks: int) -> None:
        for _ in range(ticks):
            self._flows[self._now].launch()
            self._now, self._due = 1 - self._now, self._due + self._model.drying
            if self._due >= self._model.drying_step:
                inputs = [self._grids[self._now], int(self._due), self._evaporated]
                wp.launch(_dry, self._start.shape, inputs, device="cpu")
                self._due %= 1.0

    def result(self) -> Outcome:
        depths, evaporated = self._grids[self._now].numpy(), int(self._evaporated.numpy()[0])
        beyond = int(self._start.sum(dtype="i8") - depths.sum(dtype="i8")) - evaporated
        return Outcome(depths[1:-1, 1:-1], beyond, evaporated)
