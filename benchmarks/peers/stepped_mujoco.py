"""What every job's MuJoCo side shares."""

import mujoco
import numpy as np
from numpy.typing import ArrayLike, NDArray


def words(numbers: ArrayLike) -> str:
    """As an attribute of MJCF takes them."""
    return " ".join(map(str, np.ravel(numbers).tolist()))


class SteppedMujoco:
    """A model of free bodies. A subclass fills in `_start`."""

    def __init__(self, mjcf: str) -> None:
        self._model = mujoco.MjModel.from_xml_string(mjcf)
        self._data, self._start = mujoco.MjData(self._model), mujoco.MjData(self._model)

    def reset(self) -> None:
        mujoco.mj_copyData(self._data, self._model, self._start)

    def run(self, ticks: int) -> None:
        step, model, data = mujoco.mj_step, self._model, self._data
        for _ in range(ticks):
            step(model, data)

    def poses(self) -> NDArray[np.float64]:
        """For each body, a position and a quaternion with w first."""
        return np.array(self._data.qpos).reshape(-1, 7)
