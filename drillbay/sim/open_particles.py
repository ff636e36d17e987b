"""`World.particles`: the promised columns of the liquid's swarm."""

from collections.abc import Iterator, Mapping
from typing import Any

from numpy.typing import NDArray

from drillbay.ecs import Swarm
from drillbay.sim.promised import FIXED_PARTICLE_COLUMNS, MOVING_PARTICLE_COLUMNS

_NAMES = *MOVING_PARTICLE_COLUMNS, *FIXED_PARTICLE_COLUMNS


class OpenParticles(Mapping[str, NDArray[Any]]):
    """Each column is fetched when it is asked for, since the ages must be worked out."""

    def __init__(self, swarm: Swarm, may_write: bool) -> None:
        self._swarm, self._may_write = swarm, may_write

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in _NAMES:
            raise KeyError(name)
        column = self._swarm[name]
        column.flags.writeable = self._may_write and name in MOVING_PARTICLE_COLUMNS
        return column

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES)

    def __len__(self) -> int:
        return len(_NAMES)
