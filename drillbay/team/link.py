"""One websocket over TLS, at either end: whole messages, a bounded outbox and a heartbeat.

It drives the websockets protocol itself, so that every byte and frame counts against the limits,
pings included, and so that no proxy setting or redirect can lead it anywhere else.
"""

import asyncio
import logging
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeAlias

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import Event, State
from websockets.server import ServerProtocol
from websockets.uri import parse_uri

from drillbay.team import limits
from drillbay.team.messages import Breach, printable

Outgoing: TypeAlias = "bytes | tuple[bytes, ...] | Future[bytes]"
"""A message, many, or one that another thread is still making."""

_READ = 16 << 10  # bytes
_BUSY = 16  # messages that wait, behind which speech would come too late
_UNHEARD = logging.Logger("websockets", logging.CRITICAL)


class Lost(Exception):
    """The connection is over. Its text says why."""


class Link:
    """Use it on the network's thread only."""

    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, *, hosting: bool
    ) -> None:
        self.bytes_in = self.bytes_out = 0
        self.silent_beats = 0
        self.lost: str | None = None
        self._reader, self._writer = reader, writer
        self._protocol: ServerProtocol | ClientProtocol
        self._allowed: tuple[limits.Allowance, limits.Allowance] | None = None
        if hosting:
            # A browser always names an origin, so no web page can try the door.
            most = limits.LARGEST_FROM_GUEST
            self._protocol = ServerProtocol(origins=[None], max_size=most, logger=_UNHEARD)
            self._allowed = limits.Allowance(*limits.BYTES), limits.Allowance(*limits.FRAMES)
        else:
            uri, most = parse_uri("wss://drillbay/"), limits.LARGEST_FROM_HOST
            self._protocol = ClientProtocol(uri, max_size=most, logger=_UNHEARD)
        self._events: deque[Event] = deque()
        self._outbox: asyncio.Queue[Outgoing | None] = asyncio.Queue()
        self._tasks: list[asyncio.Task[None]] = []

    async def open(self) -> None:
        protocol = self._protocol
        if isinstance(protocol, ClientProtocol):
            protocol.send_request(protocol.connect())
            self._flush()
        first = await self._event()
        if isinstance(protocol, ServerProtocol) and isinstance(first, Request):
            protocol.send_response(protocol.accept(first))
            self._flush()
        if protocol.handshake_exc is not None:
            raise Lost("it does not speak drillbay's protocol")
        self._tasks = [asyncio.create_task(work) for work in (self._deliver(), self._beat())]

    def send(self, message: Outgoing) -> None:
        """It never waits. An end that does not keep up is dropped."""
        if self._outbox.qsize() >= limits.MOST_QUEUED:
            self.abort("it does not keep up with what is sent")
        if self.lost is None:
            self._outbox.put_nowait(message)

    def offer(self, message: bytes) -> None:
        """Sends what is worth nothing late, unless the line is busy."""
        if self._outbox.qsize() < _BUSY:
            self.send(message)

    async def receive(self) -> bytes:
        """Raises `Lost` or `Breach`."""
        while True:
            frame = await self._event()
            if not isinstance(frame, Frame) or frame.opcode in (Opcode.PING, Opcode.PONG):
                continue
            if frame.opcode == Opcode.CLOSE:
                told = self._protocol.close_rcvd
                raise Lost(printable(told.reason if told else "") or "it has closed")
            if frame.opcode != Opcode.BINARY or not frame.fin:
                raise Breach("a message is not one binary frame")
            return bytes(frame.data)

    def finish(self) -> None:
        """Closes after what is in the outbox. `receive` raises once the other end has it all."""
        self._outbox.put_nowait(None)

    async def part(self) -> None:
        """`finish`, for the task that receives. To close with bytes unread would reset the
        connection, and the other end could lose the last messages."""
        self.finish()
        # After a frame that it could not read, the parser would not know the answer if it came.
        patience = limits.BEAT if self._protocol.parser_exc else limits.PARTING
        with suppress(Lost, TimeoutError):
            async with asyncio.timeout(patience):
                while self._protocol.close_rcvd is None:
                    self._events.clear()
                    try:
                        await self._read()
                    except Breach:
                        await asyncio.sleep(limits.BEAT)
        self.abort("it has closed")

    def abort(self, why: str) -> None:
        self.lost = self.lost or why
        for task in self._tasks:
            task.cancel()
        self._writer.transport.abort()

    async def _event(self) -> Event:
        while not self._events:
            if self._protocol.handshake_exc is not None:
                raise Lost("it does not speak drillbay's protocol")
            if (fault := self._protocol.parser_exc) is not None:
                raise Breach(printable(str(fault)))
            await self._read()
        return self._events.popleft()

    async def _read(self) -> None:
        try:
            data = await self._reader.read(_READ)
        except OSError:
            data = b""
        if not data or self.lost:
            raise Lost(self.lost or "the connection broke")
        self.bytes_in, self.silent_beats = self.bytes_in + len(data), 0
        if self._allowed and not self._allowed[0].covers(len(data)):
            raise Breach("it sends too many bytes a second")
        self._protocol.receive_data(data)
        events = self._protocol.events_received()
        self._flush()
        if self._allowed and not self._allowed[1].covers(len(events)):
            raise Breach("it sends too many messages a second")
        self._events += events
        if len(data) == _READ:  # There may be much more, and the others must have their turn.
            await asyncio.sleep(0)

    def _flush(self) -> None:
        for data in filter(None, self._protocol.data_to_send()):
            if not self._writer.transport.is_closing():
                self.bytes_out += len(data)
                self._writer.write(data)

    async def _deliver(self) -> None:
        protocol = self._protocol
        with suppress(OSError):  # The task that receives finds the connection broken.
            while (next_out := await self._outbox.get()) is not None:
                if isinstance(next_out, Future):
                    # Other outboxes may hold it too, so it must outlive this one.
                    next_out = await asyncio.shield(asyncio.wrap_future(next_out))
                for message in next_out if isinstance(next_out, tuple) else (next_out,):
                    if protocol.state is State.OPEN:
                        protocol.send_binary(message)
                        self._flush()
                        await self._writer.drain()
            if protocol.state is State.OPEN:
                protocol.send_close(1000)
                self._flush()

    async def _beat(self) -> None:
        """It counts beats and not seconds, so that a pause of this end is not blamed on that."""
        while self.silent_beats < limits.SILENT_BEATS:
            await asyncio.sleep(limits.BEAT)
            self.silent_beats += 1
            if self._writer.transport.get_write_buffer_size() > limits.MOST_UNREAD:
                self.abort("it does not keep up with what is sent")
            elif self._protocol.state is State.OPEN:
                self._protocol.send_ping(b"")
                self._flush()
        self.abort(f"nothing has come from it for {limits.SILENT_BEATS * limits.BEAT:g} s")
