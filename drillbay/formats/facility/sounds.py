"""The sounds that a scenario can play."""

from dataclasses import dataclass, field

from drillbay.errors import UnusableError
from drillbay.formats.fields import Fields, Value
from drillbay.formats.model_files import ModelFiles
from drillbay.formats.problems import quoted
from drillbay.formats.sound_length import length_of

OWN = "org:"
"""An author's keys begin so, which leaves every other free for a built-in sound."""
MOST_SOUNDS = 100
LARGEST = 64 << 20  # bytes
LONGEST, LONGEST_TOGETHER = 300.0, 900.0
"""Seconds. A second takes 0.2 MB once it is decoded."""


@dataclass(frozen=True)
class Sound:
    key: str
    loops: bool
    seconds: float
    """Its length, or that of one round."""
    content: bytes = field(default=b"", repr=False)
    """An author's file. A built-in one is synthesised."""
    where: str = field(default="", compare=False)
    """The place that names the file."""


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
    sounds: dict[str, Sound | None] = {}
    for fields in value.records(MOST_SOUNDS):
        name = fields["key"].required(f'a name such as "{OWN}acme/siren"')
        key = name.string(None)
        sound = _read_sound(key or "", fields, files)
        if key in sounds:
            name.error(f"another sound has the key {quoted(key or '')}. Rename one of them.")
        elif key is not None:
            sounds[key] = sound
            if not key.startswith(OWN):
                name.error(f'your own keys begin with "{OWN}". Give {quoted(OWN + key)}.')
    total = sum(sound.seconds for sound in sounds.values() if sound)
    if total > LONGEST_TOGETHER:
        value.error(
            f"these last {total:.0f} s together, and the limit is {LONGEST_TOGETHER:.0f} s. "
            "Shorten them, or loop a part."
        )
    # One whose file is at fault keeps its key, so that its uses are not reported as well.
    return tuple(sound or Sound(key, False, 0.0) for key, sound in sounds.items())


def _read_sound(key: str, fields: Fields, files: ModelFiles) -> Sound | None:
    source, loops = (
        fields["src"].required("the path of a sound file"),
        fields["loop"].boolean(False),
    )
    if (src := source.string(None)) is None:
        return None
    try:
        content = files.sound(src)
    except UnusableError as error:
        source.error(str(error))
        return None
    try:
        return Sound(key, loops, _length(content), content, source.where)
    except UnusableError as error:
        source.error(f"{quoted(src)}: {error}")
        return None


def _length(content: bytes) -> float:
    if len(content) > LARGEST:
        raise UnusableError(f"it is larger than the limit of {LARGEST >> 20} MiB. Save it as FLAC.")
    if (seconds := length_of(content).seconds) > LONGEST:
        raise UnusableError(
            f"it lasts {seconds:.0f} s, and the limit is {LONGEST:.0f} s. Shorten it, or loop it."
        )
    return seconds
