"""One kernel flies, tests and lists the spent particles. A second swaps them out."""

# Warp reads the annotations, and its kernels are not Python.
# mypy: disable-error-code="valid-type, untyped-decorator, no-untyped-def, no-any-return"

from typing import Any

from benchmarks.peers.match import Match
from benchmarks.peers.particles.job import COLUMNS, Columns, Outcome, Setting, match
from benchmarks.peers.quiet_warp import wp


def matches(size: int | None) -> list[Match]:
    return match(size, _Warp, aim=5.0)


@wp.struct
class _Setting:
    dt: float
    gravity: float
    oldest: float
    floor: float
    bottom: float
    rim: float
    tray_x: float
    tray_z: float
    half_x: float
    half_z: float


@wp.func
def _over(at: _Setting, place: wp.vec3) -> bool:
    return wp.abs(place[0] - at.tray_x) <= at.half_x and wp.abs(place[2] - at.tray_z) <= at.half_z


@wp.kernel
def _fly(
    at: _Setting,
    places: wp.array[wp.vec3],
    velocities: wp.array[wp.vec3],
    ages: wp.array[float],
    volumes: wp.array[wp.float64],
    totals: wp.array[wp.float64],
    spent: wp.array[int],
    spent_count: wp.array[int],
):
    i = wp.tid()
    start = places[i]
    velocity = velocities[i]
    age = ages[i] + at.dt
    gain = wp.vec3(0.0, at.gravity * at.dt, 0.0)
    end = start + (velocity + 0.5 * gain) * at.dt
    places[i] = end
    velocities[i] = velocity + gain
    ages[i] = age
    if end[1] > at.rim and age <= at.oldest:
        return
    if age <= at.oldest:
        entry = start
        if start[1] > at.rim:
            entry = wp.lerp(start, end, (start[1] - at.rim) / (start[1] - end[1]))
        entered = _over(at, entry) and start[1] >= at.bottom
        if entered and (end[1] <= at.bottom or not _over(at, end)):
            wp.atomic_add(totals, 1, volumes[i])
        elif end[1] <= at.floor:
            wp.atomic_add(totals, 0, volumes[i])
        else:
            return
    spent[wp.atomic_add(spent_count, 0, 1)] = i


@wp.kernel
def _swap_out(
    places: wp.array[wp.vec3],
    velocities: wp.array[wp.vec3],
    ages: wp.array[float],
    volumes: wp.array[wp.float64],
    slots: wp.array[int],
    spent: wp.array[int],
    spent_count: wp.array[int],
    count: wp.array[int],
):
    """One thread. The CPU runs a kernel's threads in order, so `spent` rises."""
    for k in range(spent_count[0]):
        hole, last = spent[spent_count[0] - 1 - k], count[0] - 1 - k
        places[hole] = places[last]
        velocities[hole] = velocities[last]
        ages[hole] = ages[last]
        volumes[hole] = volumes[last]
        slots[hole] = slots[last]
    count[0] = count[0] - spent_count[0]
    spent_count[0] = 0


class _Warp:
    def __init__(self, start: Columns, setting: Setting) -> None:
        def zeros(length: int, dtype: Any) -> Any:
            return wp.zeros(length, dtype, device="cpu")

        at, most = _Setting(), len(start["x"])
        for name, value in setting._asdict().items():
            setattr(at, name, value)
        state = [zeros(most, dtype) for dtype in (wp.vec3, wp.vec3, float, wp.float64)]
        slots, totals, count = zeros(most, int), zeros(2, wp.float64), zeros(1, int)
        spent = zeros(most, int), zeros(1, int)
        # Recorded launches skip the packing of arguments at each tick.
        options = {"device": "cpu", "record_cmd": True}
        self._fly = wp.launch(_fly, most, [at, *state, totals, *spent], **options)
        self._swap_out = wp.launch(_swap_out, 1, [*state, slots, *spent, count], **options)
        places, velocities, *others = (array.numpy() for array in (*state, slots))
        self._columns = dict(zip(COLUMNS, (*places.T, *velocities.T, *others), strict=True))
        self._start, self._totals, self._count = start, totals.numpy(), count.numpy()
        self._kept_alive = spent

    def reset(self) -> None:
        for name, column in self._columns.items():
            column[:] = self._start[name]
        self._count[0], self._totals[:] = len(self._start["x"]), 0.0

    def run(self, ticks: int) -> None:
        for _ in range(ticks):
            self._fly.set_dim(int(self._count[0]))
            self._fly.launch()
            self._swap_out.launch()

    def result(self) -> Outcome:
        alive = {name: column[: self._count[0]] for name, column in self._columns.items()}
        return Outcome(alive, *self._totals.tolist())
