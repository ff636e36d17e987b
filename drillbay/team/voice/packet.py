"""One packet: a sequence number in two bytes, big end first, and then 20 ms of Opus."""

from typing import NamedTuple

from drillbay.devices.audio import opus

_HEADER = 2  # bytes
_NUMBERS = 1 << 8 * _HEADER
MOST_PACKET_BYTES = _HEADER + opus.MOST_CODED_BYTES


class Packet(NamedTuple):
    number: int
    """It counts the frames of silence that were not sent too, so it tells the time."""
    coded: bytes

    def __bytes__(self) -> bytes:
        return (self.number % _NUMBERS).to_bytes(_HEADER, "big") + self.coded

    def frames_after(self, earlier: int) -> int:
        """Negative if this one is the earlier. Numbers wrap every 22 minutes."""
        return (self.number - earlier + _NUMBERS // 2) % _NUMBERS - _NUMBERS // 2


def read_packet(data: bytes) -> Packet | None:
    if len(data) > MOST_PACKET_BYTES or not opus.is_frame(coded := bytes(data[_HEADER:])):
        return None
    return Packet(int.from_bytes(data[:_HEADER], "big"), coded)
