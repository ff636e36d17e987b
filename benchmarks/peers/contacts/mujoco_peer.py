"""MuJoCo with its default contacts. It lets nothing sleep unless asked to."""

import mujoco
import numpy as np

from benchmarks.peers.contacts.work import SETTLING_TICKS, Engine, Poses, Work, matches_with
from benchmarks.peers.match import Match

_OPTIONS = 'solver="CG" tolerance="1e-6"'
"""The fastest of its solvers in both cases. Its default, Newton's, is several times slower."""


class Mujoco(Engine):
    def __init__(self, work: Work) -> None:
        self._model = mujoco.MjModel.from_xml_string(work.mjcf(_OPTIONS))
        self._data, self._start = mujoco.MjData(self._model), mujoco.MjData(self._model)
        self._start.qpos[:] = work.start.ravel()
        mujoco.mj_step(self._model, self._start, SETTLING_TICKS)

    def reset(self) -> None:
        mujoco.mj_copyData(self._data, self._model, self._start)

    def run(self, ticks: int) -> None:
        step, model, data = mujoco.mj_step, self._model, self._data
        for _ in range(ticks):
            step(model, data)

    def toss(self, speed: float) -> None:
        self._data.qvel.reshape(-1, 6)[:, :3] = 0.0, speed, 0.0

    def poses(self) -> Poses:
        return np.array(self._data.qpos).reshape(-1, 7)


def matches(size: int | None) -> list[Match]:
    return matches_with(Mujoco, size)
