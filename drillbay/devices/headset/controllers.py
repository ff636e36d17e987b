"""Controllers: their actions, poses, buttons and haptics."""

import ctypes
import math
from contextlib import suppress
from typing import Any

import xr

from drillbay.components.input import HandInput
from drillbay.devices.headset.calls import Locator, check
from drillbay.devices.headset.profiles import PROFILES
from drillbay.devices.headset.runtime import Runtime

_HANDS = ("/user/hand/left", "/user/hand/right")
_Type = xr.ActionType
_ACTIONS = {
    "grip": ("Hand", _Type.POSE_INPUT),
    "aim": ("Pointer", _Type.POSE_INPUT),
    "squeeze": ("Grab", _Type.FLOAT_INPUT),
    "trigger": ("Point and use", _Type.FLOAT_INPUT),
    "stick": ("Move and turn", _Type.VECTOR2F_INPUT),
    "primary": ("A or X", _Type.BOOLEAN_INPUT),
    "secondary": ("B or Y", _Type.BOOLEAN_INPUT),
    "menu": ("Pause menu", _Type.BOOLEAN_INPUT),
    "buzz": ("Vibration", _Type.VIBRATION_OUTPUT),
}
"""With the names that a runtime's rebinding screen shows."""


class Controllers:
    def __init__(self, runtime: Runtime, session: Any) -> None:
        self._runtime, self._session = runtime, session
        self._hands = hands = [runtime.path(hand) for hand in _HANDS]
        action_set = xr.create_action_set(
            runtime.instance,
            xr.ActionSetCreateInfo(action_set_name="drill", localized_action_set_name="Drill"),
        )
        actions = {
            name: xr.create_action(
                action_set,
                xr.ActionCreateInfo(
                    action_name=name,
                    action_type=kind,
                    subaction_paths=hands,
                    localized_action_name=label,
                ),
            )
            for name, (label, kind) in _ACTIONS.items()
        }
        _suggest_bindings(runtime, actions)
        xr.attach_session_action_sets(
            session, xr.SessionActionSetsAttachInfo(action_sets=[action_set])
        )
        self._spaces = [
            [
                xr.create_action_space(session, xr.ActionSpaceCreateInfo(actions[name], hand))
                for name in ("grip", "aim")
            ]
            for hand in hands
        ]
        self._asks = [
            {name: xr.ActionStateGetInfo(action, hand) for name, action in actions.items()}
            for hand in hands
        ]
        self._sync = xr.ActionsSyncInfo(
            active_action_sets=[xr.ActiveActionSet(action_set, xr.NULL_PATH)]
        )
        self._pose, self._amount = xr.ActionStatePose(), xr.ActionStateFloat()
        self._stick, self._button = xr.ActionStateVector2f(), xr.ActionStateBoolean()
        self._locate = Locator()
        self._buzzers = [xr.HapticActionInfo(actions["buzz"], hand) for hand in hands]
        self._buzz = xr.HapticVibration(frequency=xr.FREQUENCY_UNSPECIFIED)
        self._any_buzz = ctypes.cast(
            ctypes.pointer(self._buzz), ctypes.POINTER(xr.HapticBaseHeader)
        )

    def sync(self) -> bool:
        """Takes this frame's state. False if another application has the input."""
        result = check(xr.raw_functions.xrSyncActions(self._session, self._sync))
        return bool(result != xr.Result.SESSION_NOT_FOCUSED)

    def read(self, side: int, hand: HandInput, space: Any, time: int) -> bool:
        """Fills in a blank `hand`, and returns whether this side's controller is active."""
        raw, session, asks = xr.raw_functions, self._session, self._asks[side]
        check(raw.xrGetActionStatePose(session, asks["grip"], self._pose))
        if not self._pose.is_active:
            return False
        grip, aim = (self._locate(pose, space, time) for pose in self._spaces[side])
        if grip is not None and aim is not None:
            hand.grip.frame, hand.aim.frame, hand.valid = grip, aim, True
        hand.squeeze, hand.trigger = self._pulled(asks["squeeze"]), self._pulled(asks["trigger"])
        check(raw.xrGetActionStateVector2f(session, asks["stick"], self._stick))
        stick = self._stick.current_state
        if math.isfinite(stick.x + stick.y):
            hand.stick = stick.x, stick.y
        hand.primary = self._pressed(asks["primary"])
        hand.secondary = self._pressed(asks["secondary"])
        hand.menu = self._pressed(asks["menu"])
        return True

    def vibrate(self, side: int, amplitude: float, nanoseconds: int) -> None:
        self._buzz.amplitude, self._buzz.duration = amplitude, nanoseconds
        # The result is dropped: no buzz is worth a frame, and the next call meets a real loss.
        xr.raw_functions.xrApplyHapticFeedback(self._session, self._buzzers[side], self._any_buzz)

    def kinds(self) -> list[str]:
        """The names of the profiles that the runtime has chosen."""
        chosen = {
            xr.get_current_interaction_profile(self._session, hand).interaction_profile
            for hand in self._hands
        }
        return [each.name for each in PROFILES if self._runtime.path(each.path).value in chosen]

    def _pulled(self, ask: Any) -> float:
        check(xr.raw_functions.xrGetActionStateFloat(self._session, ask, self._amount))
        amount: float = self._amount.current_state
        return amount if math.isfinite(amount) else 0.0

    def _pressed(self, ask: Any) -> bool:
        check(xr.raw_functions.xrGetActionStateBoolean(self._session, ask, self._button))
        return bool(self._button.current_state)


def _suggest_bindings(runtime: Runtime, actions: dict[str, Any]) -> None:
    for profile in PROFILES:
        bindings = [
            xr.ActionSuggestedBinding(actions[name], runtime.path(f"{hand}/{control}"))
            for name, controls in profile.controls.items()
            for hand, control in zip(_HANDS, controls, strict=True)
            if control is not None
        ]
        suggestion = xr.InteractionProfileSuggestedBinding(
            interaction_profile=runtime.path(profile.path), suggested_bindings=bindings
        )
        # A runtime that does not know one profile still works with the others.
        with suppress(xr.PathUnsupportedError):
            xr.suggest_interaction_profile_bindings(runtime.instance, suggestion)
