"""The notes being typed. Each arrives a byte of UTF-8 a tick, as an `Input` holds only numbers."""

import re

import numpy as np

from drillbay.ecs import PoolKind, World
from drillbay.formats.team import MOST_PLAYERS

LONGEST_NOTE = 500
"""Characters."""
BACKSPACE, CANCEL = 0x08, 0x18
"""As in ASCII: they take back the last character, and the whole draft."""
_DRAFTS = tuple(
    PoolKind(f"note{seat or ''}", np.dtype("u1"), bound=False) for seat in range(MOST_PLAYERS)
)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Drafts:
    def __init__(self, world: World, seats: int) -> None:
        self._pools = [world.pool(kind) for kind in _DRAFTS[:seats]]

    def type(self, seat: int, byte: int) -> None:
        draft = self._pools[seat]
        if byte == BACKSPACE:
            draft.replace(list(draft.used.tobytes().decode(errors="ignore")[:-1].encode()))
        elif byte == CANCEL:
            draft.replace([])
        elif 0 <= byte <= 0xFF and len(draft) < 4 * LONGEST_NOTE:
            draft.extend([byte])

    def take(self, seat: int) -> str:
        """The note as it stands, which is then begun afresh."""
        draft = self._pools[seat]
        text = _CONTROLS.sub("", draft.used.tobytes().decode(errors="ignore")).strip()
        draft.replace([])
        return text[:LONGEST_NOTE]
