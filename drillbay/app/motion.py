"""Whether the computer's user has asked for less animation."""

import ctypes
import sys

_SPI_GETCLIENTAREAANIMATION = 0x1042
"""Windows' "Animation effects", from which browsers take `prefers-reduced-motion`."""


def prefers_reduced_motion() -> bool:
    """Other systems keep the setting where only another program can read it."""
    animates = ctypes.c_int(1)
    if sys.platform == "win32":
        ask = ctypes.windll.user32.SystemParametersInfoW
        ask(_SPI_GETCLIENTAREAANIMATION, 0, ctypes.byref(animates), 0)
    return not animates.value
