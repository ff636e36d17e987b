"""The sounds that a scenario can play."""

from dataclasses import dataclass, field

from drillbay.formats.fields import Value
from drillbay.formats.model_files import ModelFiles


@dataclass(frozen=True)
class Sound:
    key: str
    loops: bool
    seconds: float
    """Its length, or that of one round."""
    content: bytes = field(default=b"", repr=False)
    """An author's file. A built-in one is synthesised."""


BUILTIN_SOUNDS = (
    Sound("fire-alarm-t3", True, 4.0),
    Sound("evac-siren", True, 4.0),
    Sound("industrial-horn", True, 3.0),
    Sound("telephone-ring", False, 3.0),
    Sound("doorbell", False, 2.0),
    Sound("timer-expiry", False, 1.5),
)


def read_sounds(value: Value, files: ModelFiles) -> tuple[Sound, ...]:
    """The author's own, from a file's `sounds`."""
    return ()
