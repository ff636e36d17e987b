"""Joins voice chat to the connection, the menus and the speaker."""

from collections import deque
from collections.abc import Callable
from typing import Protocol

from drillbay.app.console import log
from drillbay.app.team_status import TeamStatus
from drillbay.sim.simulation import Simulation
from drillbay.team.voice.chat import Output, VoiceChat


class Line(Protocol):
    """A `Server` or a `Client`."""

    heard: deque[tuple[int, bytes]]

    def speak(self, packet: bytes) -> None: ...


class Talk:
    def __init__(
        self,
        line: Line,
        status: TeamStatus,
        speaker: Callable[[], Output | None],
        device: str | None = None,
    ) -> None:
        self._line, self._status, self._chat = line, status, VoiceChat(speaker, log, device)
        self._present: set[int] = set()

    def update(self, sim: Simulation) -> None:
        """Call it once a frame."""
        chat, status, line = self._chat, self._status, self._line
        chat.set_microphone(status.microphone)
        status.microphone, chat.muted = chat.microphone, status.muted
        for packet in chat.outgoing():
            line.speak(packet)
        present = {seat for seat, member in enumerate(status.seats) if member}
        present -= status.away | status.loading | {status.seat}
        for seat in self._present - present:
            chat.forget(seat)
        self._present = present
        for _ in range(len(line.heard)):
            seat, packet = line.heard.popleft()
            if seat in present:
                chat.receive(seat, packet)
        speaking = chat.speaking
        for seat in speaking:
            given = sim.inputs[seat]
            chat.place(seat, given.head.frame[0] if given.head_valid else None)
        status.speaking = speaking | ({status.seat} if chat.sending else set())

    def close(self) -> None:
        self._chat.close()
