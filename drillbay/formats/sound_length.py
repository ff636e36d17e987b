"""How long a WAV, FLAC, MP3 or Ogg Vorbis file plays, from its headers alone.

A step can wait for a sound to end, so this feeds the simulation. It counts whole samples and
estimates nothing, as libraries of tags do for an MP3, in ways that change between their releases.
"""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from drillbay.errors import UnusableError

_AGAIN = "Export it again as WAV, FLAC, MP3 or Ogg Vorbis."
_DAMAGED = f"it is damaged or cut short. {_AGAIN}"

_PLAIN_WAV, _ADPCM_WAV, _EXTENSIBLE_WAV = (1, 3, 6, 7), (2, 0x11), 0xFFFE
_UNSIZED = (0x7FFFF000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF)
"""What programs give as the size of a WAV's samples when they write to a pipe."""

# Layer III of MPEG-1, then of MPEG-2 and 2.5: ISO/IEC 11172-3 and 13818-3.
_KILOBITS = (
    (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0),
    (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0),
)
_RATES, _SLOWER = (44_100, 48_000, 32_000, 0), {3: 1, 2: 2, 0: 4}
_MOST_STRAY = 1 << 18  # bytes of an MP3 that are in no frame, after which no more is looked for
_SLOWEST, _FASTEST = 4_000, 192_000  # samples a second


class Length(NamedTuple):
    samples: int
    rate: int

    @property
    def seconds(self) -> float:
        return self.samples / self.rate


def length_of(content: bytes) -> Length:
    """The content decides the format, whatever the file's name. Raises `UnusableError`."""
    try:
        body = _after_tags(content)
        read = {b"RIFF": _wav, b"RF64": _wav, b"fLaC": _flac, b"OggS": _ogg}.get(body[:4], _mp3)
        samples, rate = read(body)
    except (struct.error, IndexError):
        raise UnusableError(_DAMAGED) from None
    if samples <= 0:
        raise UnusableError(f"it holds no sound, or does not say how much. {_AGAIN}")
    if not _SLOWEST <= rate <= _FASTEST:
        raise UnusableError(f"it has {rate} samples a second. Export it again with 48000.")
    return Length(samples, rate)


def _after_tags(content: bytes) -> bytes:
    start = 0
    while content.startswith(b"ID3", start):
        size = sum(content[start + 9 - place] << 7 * place for place in range(4))
        start += 10 + size + (10 if content[start + 5] & 0x10 else 0)
    return content[start:]


def _wav(content: bytes) -> tuple[int, int]:
    start, form = 12, b""
    while True:
        name, size = struct.unpack_from("<4sI", content, start)
        start += 8
        if name == b"data":
            break
        if name == b"fmt ":
            form = content[start : start + size]
        if not name.isascii() or not name.decode().isprintable():
            raise UnusableError(_DAMAGED)
        start += size + size % 2
    coding, channels, rate, _, block = struct.unpack_from("<HHIIH", form)
    if coding == _EXTENSIBLE_WAV:
        (coding,) = struct.unpack_from("<H", form, 24)
    if coding not in (*_PLAIN_WAV, *_ADPCM_WAV):
        raise UnusableError(
            "this WAV is compressed in a way that cannot be played. Save it as PCM."
        )
    left = len(content) - start
    if not (block and channels) or (size > left and size not in _UNSIZED):
        raise UnusableError(_DAMAGED)
    each = struct.unpack_from("<H", form, 18)[0] if coding in _ADPCM_WAV else 1
    return min(size, left) // block * each, rate


def _flac(content: bytes) -> tuple[int, int]:
    (packed,) = struct.unpack_from(">Q", content, 18)
    return packed & (1 << 36) - 1, packed >> 44


def _ogg(content: bytes) -> tuple[int, int]:
    first = 27 + content[26]
    if not content.startswith(b"\x01vorbis", first):
        raise UnusableError(f"this Ogg file is not Vorbis, but Opus or another codec. {_AGAIN}")
    start = ended = samples = 0
    while not ended:
        mark, flags, position, count = struct.unpack_from("<4sxBq12xB", content, start)
        start += 27 + count + sum(content[start + 27 : start + 27 + count])
        if mark != b"OggS" or start > len(content):
            raise UnusableError(_DAMAGED)
        ended, samples = flags & 4 or start == len(content), max(samples, position)
    return samples, struct.unpack_from("<I", content, first + 12)[0]


def _mp3(content: bytes) -> tuple[int, int]:
    frames = list(_frames(content))
    if len(frames) < 2:
        raise UnusableError(f"it is no sound that can be played. {_AGAIN}")
    start, size, each, rate = frames[0]
    first = content[start : start + size]
    tag = max(first.find(b"Xing", 0, 42), first.find(b"Info", 0, 42))
    if tag < 0:
        return len(frames) * each, rate
    # That frame is no sound. It tells how many follow, and how much silence the encoder added.
    flags, promised = struct.unpack_from(">II", first, tag + 4)
    if flags & 1 and promised > len(frames):
        raise UnusableError(_DAMAGED)
    lame = tag + 8 + sum(size for bit, size in enumerate((4, 4, 100, 4)) if flags >> bit & 1)
    added = int.from_bytes(first[lame + 21 : lame + 24], "big") if any(first[lame:][:1]) else 0
    return (len(frames) - 1) * each - (added >> 12) - (added & 0xFFF), rate


def _frames(content: bytes) -> Iterator[tuple[int, int, int, int]]:
    """Where each starts, its bytes, its samples and their rate."""
    start, last_end, framed = 0, -1, 0
    while (start := content.find(b"\xff", start, framed + _MOST_STRAY)) >= 0:
        frame = _frame(content, start)
        # Any bytes can look like one header, so a run must begin with two.
        if frame and (start == last_end or _frame(content, start + frame[0])):
            yield start, *frame
            start = last_end = start + frame[0]
            framed += frame[0]
        else:
            start += 1


def _frame(content: bytes, start: int) -> tuple[int, int, int] | None:
    header = int.from_bytes(content[start : start + 4], "big")
    slower = _SLOWER.get(header >> 19 & 3)
    if header & 0xFFE60000 != 0xFFE20000 or not slower:
        return None
    bits, rate = 1000 * _KILOBITS[slower > 1][header >> 12 & 15], _RATES[header >> 10 & 3] // slower
    samples = 576 if slower > 1 else 1152
    size = samples // 8 * bits // rate + (header >> 9 & 1) if bits and rate else 0
    return (size, samples, rate) if size and start + size <= len(content) else None
