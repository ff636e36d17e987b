"""The menu button: a press pauses or resumes, and in a facility a long one toggles the HUD."""

from collections.abc import Hashable

from drillbay.app.hud.choices import Screen, Switch
from drillbay.components.input import Input

HOLD_SECONDS = 0.7


class MenuButton:
    def __init__(self, holds: bool) -> None:
        """`holds` is whether a long press means anything."""
        self._holds, self._down = holds, False
        self._paused_at: float | None = None

    def keys(self, player: Input, screen: Screen, now: float) -> list[Hashable]:
        """It pauses at once, since nobody can tell yet whether the press will be long."""
        was, self._down = self._down, player.left.menu or player.right.menu
        if not self._down:
            return []
        if not was:
            if screen is Screen.LOBBY:
                self._paused_at = None
                return [Screen.PAUSE]
            self._paused_at = now if screen is Screen.NONE and self._holds else None
            return [Screen.PAUSE if screen is Screen.NONE else Screen.NONE]
        if self._paused_at is not None and now - self._paused_at >= HOLD_SECONDS:
            self._paused_at = None
            return [Screen.NONE, Switch.HIDDEN]
        return []
