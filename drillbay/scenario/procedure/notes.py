"""A note for the ticket. It arrives a byte of UTF-8 a tick, as an `Input` holds only numbers."""

import re

import numpy as np

from drillbay.ecs import PoolKind, World
from drillbay.scenario.log import Log

LONGEST_NOTE = 500
"""Characters."""
BACKSPACE, CANCEL = 0x08, 0x18
"""As in ASCII: they take back the last character, and the whole draft."""
_DRAFT = PoolKind("note", np.dtype("u1"), bound=False)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def type_byte(world: World, byte: int) -> None:
    draft = world.pool(_DRAFT)
    if byte == BACKSPACE:
        draft.replace(list(draft.used.tobytes().decode(errors="ignore")[:-1].encode()))
    elif byte == CANCEL:
        draft.replace([])
    elif 0 <= byte <= 0xFF and len(draft) < 4 * LONGEST_NOTE:
        draft.extend([byte])


def add_note(world: World, log: Log) -> None:
    draft = world.pool(_DRAFT)
    if text := _CONTROLS.sub("", draft.used.tobytes().decode(errors="ignore")).strip():
        log.write("noteAdded", **log.progress.place, text=text[:LONGEST_NOTE], cue="tap")
    draft.replace([])
