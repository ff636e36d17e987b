"""The host's side of every connection. All that comes in is checked here, off the tick's thread."""

import asyncio
import secrets
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from drillbay.components.input import INPUT_SIZE
from drillbay.formats.team import PlayedBy
from drillbay.records.blocks import BlockReader
from drillbay.team import limits
from drillbay.team.certificate import host_context
from drillbay.team.door import Door, listen_at
from drillbay.team.greeting import Hello, Terms
from drillbay.team.invite import Address, Invite
from drillbay.team.link import Link, Lost, Outgoing
from drillbay.team.messages import Breach, Kind, Refusal, Said, opened
from drillbay.team.network import Network
from drillbay.team.news import Begun, Differs, Done, Left, Moved, News, Rejoined
from drillbay.team.roster import Roster, called
from drillbay.team.rows import checked_rows, unpack_rows
from drillbay.team.voice import MOST_PACKET_BYTES

_GLANCE = 0.05  # s


@dataclass
class _Guest:
    seat: int
    link: Link
    reader: BlockReader | None = None
    """Of its inputs, once it is ready."""
    rows: limits.Allowance = field(default_factory=lambda: limits.Allowance(*limits.ROWS))
    speech: limits.Allowance = field(
        default_factory=lambda: limits.Allowance(*limits.VOICE_PACKETS)
    )


class Server:
    """Its public methods are for the tick's thread, and only `close` waits."""

    def __init__(
        self, roster: Roster, terms: Terms, address: Address, log: Callable[[str], None]
    ) -> None:
        self.news: deque[News] = deque()
        self.heard: deque[tuple[int, bytes]] = deque(maxlen=limits.MOST_QUEUED)
        """Speech, after its speaker's seat."""
        self.seating = roster.seating
        self._roster, self._terms, self._parts, self._log = roster, terms, terms.parts(), log
        self._guests: dict[int, _Guest] = {}
        self._complaints, self._closing = limits.Allowance(*limits.COMPLAINTS), False
        context, fingerprint = host_context()
        self._listener = listen_at(address)
        bound = Address(*self._listener.getsockname()[:2])
        self.invite = Invite(bound, secrets.token_hex(16), fingerprint)
        self._network = Network()
        self._door = Door(self._listener, context, self._network)
        self._network.call(lambda: self._network.start(self._door.serve(self._visit)))

    def ready(self, played_by: PlayedBy) -> None:
        """The host has loaded."""
        self._network.call(self._ready, 0, played_by)

    def send(self, links: Iterable[Link], message: Outgoing) -> None:
        self._network.call(_send, tuple(links), message)

    def send_made(self, links: Iterable[Link], make: Callable[[], bytes]) -> None:
        """The network's thread makes it, in its turn."""
        to = tuple(links)
        self._network.call(lambda: _send(to, make()))

    def dismiss(self, link: Link, why: str) -> None:
        self._network.call(self._dismiss, link, why)

    def speak(self, packet: bytes) -> None:
        self._network.call(self._relay, 0, packet)

    def close(self) -> None:
        """Waits a little for the guests to read what they have been sent."""
        try:
            if not self._closing:
                self._network.wait_for(self._see_off())
        finally:
            self._network.close()
            self._listener.close()

    async def _see_off(self) -> None:
        self._closing = True
        for guest in self._guests.values():
            guest.link.finish()
        for _ in range(round(limits.PARTING / _GLANCE)):
            if self._guests:
                await asyncio.sleep(_GLANCE)

    async def _visit(self, link: Link, peer: str) -> None:
        try:
            async with asyncio.timeout(limits.HANDSHAKE):
                await link.open()
                hello = Hello.read(await link.receive(), self.invite.secret)
            seat = await self._admit(hello)
        except (Lost, TimeoutError):
            return
        except (Breach, Refusal) as error:
            self._complain(f"Refused a connection from {peer}: {error}")
            link.send(Kind.REFUSED.saying(why=str(error)))
        else:
            await self._attend(_Guest(seat, link))
        await link.part()

    async def _admit(self, hello: Hello) -> int:
        """One who comes back may find the seat held by a connection that is not yet known dead."""
        try:
            return self._roster.admit(hello)
        except Refusal:
            doubted = [self._guests[s] for s in self._roster.held_by(hello) if s in self._guests]
        await asyncio.gather(*map(self._doubt, doubted))
        return self._roster.admit(hello)

    async def _doubt(self, guest: _Guest) -> None:
        link, heard = guest.link, guest.link.bytes_in
        while self._guests.get(guest.seat) is guest and (link.lost or link.bytes_in == heard):
            if link.silent_beats >= limits.DOUBTED_BEATS:
                link.abort("it is silent, and its player is back")
            await asyncio.sleep(_GLANCE)

    async def _attend(self, guest: _Guest) -> None:
        seat, link = guest.seat, guest.link
        who, why = called(self._roster.member(seat)), "the host has closed"
        self._door.seated()
        self._guests[seat] = guest
        self._complain(f"{'Back' if self._roster.begun else 'Joined'}: {who}")
        try:
            link.send(self._terms.welcome(seat))
            link.send(self._parts)
            self._publish()
            while True:
                self._take(guest, *opened(await link.receive()))
        except Lost as lost:
            why = str(lost)
        except (Breach, Refusal) as error:
            why = f"refused: {error}"
            link.send(Kind.REFUSED.saying(why=str(error)))
        finally:
            del self._guests[seat]
            if self._roster.begun and guest.reader:
                self.news.append(Left(seat))
            self._roster.leave(seat)
            if not self._closing:
                self._complain(f"Left: {who}: {why}")
                self._publish()

    def _take(self, guest: _Guest, kind: Kind, payload: bytes) -> None:
        seat, playing = guest.seat, guest.reader if self._roster.begun else None
        match kind:
            case Kind.READY if guest.reader is None:
                self._ready(seat, Said.of(payload).choice("played_by", PlayedBy))
            case Kind.VOICE if len(payload) > MOST_PACKET_BYTES:
                raise Breach(f"a packet of speech is over {MOST_PACKET_BYTES} bytes")
            case Kind.VOICE:
                if guest.speech.covers():
                    self.heard.append((seat, payload))
                    self._relay(seat, payload)
            case Kind.ROWS | Kind.RESYNC | Kind.DONE if playing is None:
                raise Breach("it plays before the attempt has begun")
            case Kind.ROWS if playing:
                rows = checked_rows(unpack_rows(playing, payload), self._roster.member(seat).role)
                if not guest.rows.covers(len(rows)):
                    raise Breach("it sends too many inputs a second")
                self.news.append(Moved(seat, rows))
            case Kind.RESYNC:
                self.news.append(Differs(seat))
            case Kind.DONE:
                self.news.append(Done(seat))
            case _:
                raise Breach(f"it may not send {kind.name}")

    def _ready(self, seat: int, played_by: PlayedBy) -> None:
        self._roster.ready(seat, played_by)
        if guest := self._guests.get(seat):
            guest.reader = BlockReader(INPUT_SIZE)
            if self._roster.begun:
                self.news.append(Rejoined(seat, guest.link))
        team = self._roster.begin()
        self._publish()
        if team:
            self.news.append(Begun(team, {at: each.link for at, each in self._guests.items()}))

    def _publish(self) -> None:
        self.seating = self._roster.seating
        _send((guest.link for guest in self._guests.values()), self.seating.message())

    def _relay(self, seat: int, packet: bytes) -> None:
        message = Kind.VOICE.carrying(bytes([seat]) + packet)
        for guest in self._guests.values():
            if guest.seat != seat and guest.reader:
                guest.link.offer(message)

    def _dismiss(self, link: Link, why: str) -> None:
        link.send(Kind.REFUSED.saying(why=why))
        link.finish()
        asyncio.get_running_loop().call_later(limits.PARTING, link.abort, f"refused: {why}")

    def _complain(self, line: str) -> None:
        """Nobody outside can flood the terminal."""
        if self._complaints.covers():
            self._log(f"{line.rstrip('.')}.")


def _send(links: Iterable[Link], message: Outgoing) -> None:
    for link in links:
        link.send(message)
