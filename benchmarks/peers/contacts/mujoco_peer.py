"""MuJoCo with its default contacts. It lets nothing sleep unless asked to."""

import mujoco

from benchmarks.peers.contacts.work import SETTLING_TICKS, Engine, Work, matches_with
from benchmarks.peers.match import Match
from benchmarks.peers.stepped_mujoco import SteppedMujoco

_OPTIONS = 'solver="CG" tolerance="1e-6"'
"""The fastest of its solvers in both cases. Its default, Newton's, is several times slower."""


class Mujoco(SteppedMujoco, Engine):
    def __init__(self, work: Work) -> None:
        super().__init__(work.mjcf(_OPTIONS))
        self._start.qpos[:] = work.start.ravel()
        mujoco.mj_step(self._model, self._start, SETTLING_TICKS)

    def toss(self, speed: float) -> None:
        self._data.qvel.reshape(-1, 6)[:, :3] = 0.0, speed, 0.0


def matches(size: int | None) -> list[Match]:
    return matches_with(Mujoco, size)
