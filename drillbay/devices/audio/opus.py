"""The Opus codec, for frames of 20 ms of one channel of 16-bit samples."""

import ctypes
from functools import cache
from typing import Any

from drillbay.devices.audio.cues import RATE

FRAME = RATE // 50  # samples
SAMPLE_BYTES = 2
FRAME_BYTES = FRAME * SAMPLE_BYTES
MOST_CODED_BYTES = 126
"""About twice the mean, which leaves room for the start of a word."""
MEND = "Run: pip install --force-reinstall opuslib-next-bundled"
_BITRATE = 24_000  # bit/s: full-band speech
_COMPLEXITY = 5  # of 10


def problem() -> str | None:
    """Why nothing else here may be used, or None."""
    try:
        Encoder(), Decoder()
    except Exception as error:  # The binding raises types of its own, from its import.
        return f"The Opus library did not load ({error})."
    return None


def is_frame(coded: bytes) -> bool:
    """Whether its header promises one frame. It can still fail to decode."""
    count = _holding_the_gil("opus_packet_get_nb_samples", ctypes.c_char_p, *[ctypes.c_int32] * 2)
    return 0 < len(coded) <= MOST_CODED_BYTES and count(coded, len(coded), RATE) == FRAME


class Encoder:
    def __init__(self) -> None:
        import opuslib_next

        self._encode = opuslib_next.api.encoder.encode
        self._opus = opuslib_next.Encoder(RATE, 1, "voip")
        self._opus.bitrate, self._opus.complexity = _BITRATE, _COMPLEXITY

    def encode(self, frame: bytes) -> bytes:
        """Other threads run meanwhile."""
        assert len(frame) == FRAME_BYTES  # The library reads that many, whatever it is given.
        return bytes(self._encode(self._opus.encoder_state, frame, FRAME, MOST_CODED_BYTES))


class Decoder:
    def __init__(self) -> None:
        import opuslib_next

        self._opus = opuslib_next.Decoder(RATE, 1)
        self._frame = ctypes.create_string_buffer(FRAME_BYTES)
        pointer, number = ctypes.c_void_p, ctypes.c_int32
        self._decode = _holding_the_gil(
            "opus_decode", pointer, ctypes.c_char_p, number, pointer, number, number
        )

    def decode(self, coded: bytes) -> bytes:
        """Always one frame. For no bytes or damaged ones, it is a guess from those before."""
        for attempt in (coded, b""):
            state = self._opus.decoder_state
            if self._decode(state, attempt, len(attempt), self._frame, FRAME, 0) == FRAME:
                return self._frame.raw
        return bytes(FRAME_BYTES)

    def reset(self) -> None:
        """Forgets the frames before."""
        init = _holding_the_gil("opus_decoder_init", ctypes.c_void_p, *[ctypes.c_int32] * 2)
        init(self._opus.decoder_state, RATE, 1)


@cache
def _holding_the_gil(name: str, *arguments: Any) -> Any:
    """The binding's own calls give up the GIL, and a busy frame loop then keeps it for 5 ms."""
    from opuslib_next.api import libopus

    return ctypes.PYFUNCTYPE(ctypes.c_int, *arguments)((name, libopus))
