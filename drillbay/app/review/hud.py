"""The trainee's cards, with the viewer's controls listed in place of the trainee's."""

from collections.abc import Callable, Sequence
from typing import Any

from drillbay.app.hud import Hud
from drillbay.app.hud.controls import ControllerLabels
from drillbay.app.hud.words import Voice
from drillbay.app.review import phrases
from drillbay.app.review.faces import GAP, HEIGHT
from drillbay.components.input import Input
from drillbay.formats.scene import Text
from drillbay.kernels.rotation import Frame
from drillbay.ui.panel import Panel


class ReviewHud(Hud):
    def __init__(
        self, *usual: Any, controls: Sequence[tuple[Text, Text]], walks: bool, **named: Any
    ) -> None:
        named |= {"controls": controls and phrases.KEYS, "walks": walks}
        super().__init__(*usual, **named)
        self.foot = 0.0
        """In a window: the pixels that the list of keys takes, under the bar."""
        if self._labels:
            self._labels = _ViewersLabels(self._say, walks, lambda: self.now or 0.0)
        if self._strip:
            self.foot = self._strip.height
            self._strip.height += GAP + HEIGHT  # A facility's panels then stand over the bar.
            self._board = self._open_board()


class _ViewersLabels(ControllerLabels):
    """They owe nothing to the attempt's clock, nor to what the trainee holds."""

    def __init__(self, say: Voice, walks: bool, display_time: Callable[[], float]) -> None:
        super().__init__(say, phrases.CONTROLLERS[walks])
        self._display_time = display_time

    def panels(self, player: Input, head: Frame, busy: Sequence[bool], now: float) -> list[Panel]:
        return super().panels(player, head, (False, False), self._display_time())
