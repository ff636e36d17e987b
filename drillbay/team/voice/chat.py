"""One player's end of the conversation. It knows nothing of how packets travel."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from typing import Protocol

from drillbay.devices.audio import opus
from drillbay.devices.audio.microphone import Microphone
from drillbay.devices.audio.talk import Talker
from drillbay.kernels.vector import Vec
from drillbay.team.voice.jitter import JitterBuffer
from drillbay.team.voice.packet import read_packet
from drillbay.team.voice.sender import Sender

MOST_TALKERS = 32
"""Far more than a team, so that a host which makes up seats cannot fill the memory."""
_SPEAKING_SECONDS = 0.25
"""After a packet. It is longer than the network's jitter, so that a sign does not flicker."""
_RETRY_SECONDS = 2.0


class Output(Protocol):
    """A `Speaker`."""

    @property
    def output(self) -> str | None: ...

    def play_talk(self, talkers: Sequence[Talker]) -> None: ...


class Capture(Protocol):
    """A `Microphone`."""

    @property
    def on(self) -> bool: ...

    def start(self, hear: Callable[[bytes], None]) -> None: ...

    def stop(self) -> None: ...

    def close(self) -> None: ...


class _Teammate(JitterBuffer):
    def __init__(self, is_muted: Callable[[], bool]) -> None:
        super().__init__()
        self.position: Vec | None = None
        self.spoke = -math.inf
        self._is_muted = is_muted

    @property
    def muted(self) -> bool:
        return self._is_muted()


class VoiceChat:
    """All but `close` return at once. `receive` may be called from a thread of the network's."""

    def __init__(
        self,
        speaker: Callable[[], Output | None],
        log: Callable[[str], None],
        device: str | None = None,
        *,
        capture: Capture | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`speaker` gives the current one, or None where nobody listens. It and `log` are called
        from the microphone's thread too. `device` is a microphone's name, part of one, or its id.
        `capture` takes the microphone's place.
        """
        self.muted: set[int] = set()
        """The seats that this player does not want to hear."""
        self._speaker, self._clock = speaker, clock
        self._capture = capture or Microphone(device, self._output_name, log)
        self._sender: Sender | None = None
        self._number, self._last_on = 0, -math.inf
        self._teammates: dict[int, _Teammate] = {}
        """It is replaced and never changed, so that any thread may go through it."""
        self._playing_on: Output | None = None
        self._changing = threading.RLock()
        problem = opus.problem()
        self.available = problem is None
        """False without Opus, or once closed. All calls then do nothing."""
        if problem:
            log(f"No voice chat. {problem} {opus.MEND}")

    @property
    def microphone(self) -> bool:
        """Whether it is open. It is true from the asking, and turns false if the opening fails."""
        return self._capture.on

    @property
    def sending(self) -> bool:
        """Whether this player is being heard now."""
        return self.microphone and self._sender is not None and self._sender.sending

    @property
    def speaking(self) -> set[int]:
        """The seats that are being heard now."""
        since = self._clock() - _SPEAKING_SECONDS
        return {seat for seat, mate in self._teammates.items() if mate.spoke > since} - self.muted

    def set_microphone(self, on: bool) -> None:
        """It may be called in every frame. One that failed is tried at most every 2 s."""
        if not on:
            if self._sender:
                self._capture.stop()
                self._number, self._sender = self._sender.number + 1, None
            self._last_on = -math.inf
        elif self.microphone:
            self._last_on = self._clock()
        elif self.available and self._clock() >= self._last_on + _RETRY_SECONDS:
            self._sender = Sender(self._sender.number if self._sender else self._number)
            self._last_on = self._clock()
            self._capture.start(self._sender.hear)

    def outgoing(self) -> list[bytes]:
        """What has been said since the last call, in packets of 20 ms."""
        self._follow_speaker()
        return self._sender.take() if self._sender else []

    def receive(self, seat: int, packet: bytes) -> None:
        """Whatever is not a packet is dropped."""
        if not self.available or seat in self.muted or not (read := read_packet(packet)):
            return
        if mate := self._teammate(seat):
            mate.spoke = self._clock()
            if self._follow_speaker():
                mate.put(read)

    def place(self, seat: int, position: Sequence[float] | None) -> None:
        """Where that player's head is. One with no place is heard alike in both ears."""
        if mate := self._teammate(seat):
            if position is None:
                mate.position = None
            else:
                mate.position = float(position[0]), float(position[1]), float(position[2])

    def forget(self, seat: int) -> None:
        """Drops the sound and the place of one who left or rejoined. A muted seat stays muted."""
        with self._changing:
            self._hear({other: mate for other, mate in self._teammates.items() if other != seat})

    def close(self) -> None:
        self.set_microphone(False)
        with self._changing:
            self.available = False
            self._hear({})
        self._capture.close()

    def _teammate(self, seat: int) -> _Teammate | None:
        if seat not in self._teammates:
            with self._changing:
                if self.available and len(self._teammates) < MOST_TALKERS:
                    self._hear({seat: _Teammate(lambda: seat in self.muted), **self._teammates})
        return self._teammates.get(seat)

    def _hear(self, teammates: dict[int, _Teammate]) -> None:
        self._teammates = teammates
        if self._playing_on:
            self._playing_on.play_talk(tuple(teammates.values()))

    def _follow_speaker(self) -> Output | None:
        if (speaker := self._speaker()) is not self._playing_on:
            with self._changing:
                if self._playing_on:
                    self._playing_on.play_talk(())
                self._playing_on = speaker
                self._hear(self._teammates)
        return speaker

    def _output_name(self) -> str | None:
        speaker = self._speaker()
        return speaker.output if speaker else None
