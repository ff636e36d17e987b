"""One hand's joints, through XR_EXT_hand_tracking."""

from typing import Any

import numpy as np
import xr

from drillbay.components.input import HandInput
from drillbay.devices.headset.bare_hand import BareHand
from drillbay.devices.headset.calls import POSE_VALID, check, read_pose
from drillbay.devices.headset.runtime import Runtime
from drillbay.kernels.hand import JOINTS, PALM
from drillbay.kernels.rotation import Frame

_JOINT = np.dtype(
    [("flags", "u8"), ("orientation", "f4", 4), ("position", "f4", 3), ("radius", "f4")]
)
"""XrHandJointLocationEXT."""


class HandTracker:
    def __init__(self, runtime: Runtime, session: Any, side: int) -> None:
        which = (xr.HandEXT.LEFT, xr.HandEXT.RIGHT)[side]
        self._handle = xr.create_hand_tracker_ext(
            session, xr.HandTrackerCreateInfoEXT(which, xr.HandJointSetEXT.DEFAULT)
        )
        self._locate = runtime.function("xrLocateHandJointsEXT", xr.PFN_xrLocateHandJointsEXT)
        self._where = xr.HandJointsLocateInfoEXT()
        joints = (xr.HandJointLocationEXT * JOINTS)()
        self._found = xr.HandJointLocationsEXT(joint_locations=joints)
        table = np.frombuffer(memoryview(joints).cast("B"), _JOINT)
        self._flags, self._positions = table["flags"], table["position"]
        self._palm = joints[PALM].pose
        self._hand = BareHand(side)

    def read(self, hand: HandInput, head: Frame, space: Any, time: int) -> None:
        """Fills in a blank `hand` if every joint is known."""
        self._where.base_space, self._where.time = space, time
        check(self._locate(self._handle, self._where, self._found))
        known = (
            self._found.is_active
            and np.bitwise_and.reduce(self._flags) & POSE_VALID == POSE_VALID
            and np.isfinite(self._positions).all()
        )
        palm = read_pose(self._palm) if known else None
        if palm is None:
            self._hand.lose()
        else:
            hand.joints = self._positions
            self._hand.complete(hand, palm, head, time * 1e-9)
