"""What a window's keys and a headset's buttons do in a replay."""

from drillbay.app.review.transport import Act
from drillbay.components.input import HandInput, Input
from drillbay.kernels.hand import PRESS_OFF, PRESS_ON

KEYS = {
    "space": Act.PLAY,
    "left": Act.BACK,
    "right": Act.AHEAD,
    ",": Act.FRAME_BACK,
    ".": Act.FRAME_AHEAD,
    "[": Act.STEP_BACK,
    "]": Act.STEP_AHEAD,
    "p": Act.MISTAKE_BACK,
    "n": Act.MISTAKE_AHEAD,
    "down": Act.SLOWER,
    "up": Act.FASTER,
    "f": Act.TRAINEE,
    "b": Act.HIDE,
}


class ControllerButtons:
    def __init__(self) -> None:
        self._down = {Act.PLAY, Act.MISTAKE_AHEAD, Act.BACK, Act.HIDE}
        """What is held from the start is no press."""

    def pressed(self, viewer: Input) -> list[Act]:
        left, was = viewer.left, self._down
        now = {
            Act.PLAY: left.primary,
            Act.MISTAKE_AHEAD: left.secondary,
            Act.BACK: _squeezes(left, Act.BACK in was),
            Act.HIDE: _squeezes(viewer.right, Act.HIDE in was),
        }
        self._down = {act for act, down in now.items() if down}
        # A simple controller's one button is both its trigger and its squeeze.
        pointing = any(hand.trigger > PRESS_OFF for hand in viewer.hands)
        return [act for act, down in now.items() if down and act not in was and not pointing]


def _squeezes(hand: HandInput, did: bool) -> bool:
    return not hand.tracked and hand.squeeze > (PRESS_OFF if did else PRESS_ON)
