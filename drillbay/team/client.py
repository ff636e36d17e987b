"""A guest's connection to the host."""

import asyncio
from collections import deque
from contextlib import suppress

from drillbay.errors import DeviceError
from drillbay.team import limits
from drillbay.team.certificate import fingerprint_of, guest_context
from drillbay.team.greeting import Hello, read_welcome, refusal_in
from drillbay.team.invite import Invite
from drillbay.team.link import Link, Lost
from drillbay.team.messages import Breach, Kind, Refusal, opened
from drillbay.team.network import Network
from drillbay.team.roster import Seating


class NoHost(DeviceError):
    """The host that the invite names is not at its address."""


class Client:
    """It connects at once, or raises `DeviceError`. After that, only `close` waits."""

    def __init__(self, invite: Invite, hello: Hello) -> None:
        self.address = invite.address
        self.heard: deque[tuple[int, bytes]] = deque(maxlen=limits.MOST_QUEUED)
        """Speech, after its speaker's seat."""
        self.ended: str | None = None
        """Why nothing more will come. `take` may still have some."""
        self._inbox: deque[tuple[Kind, bytes]] = deque()
        self._bytes_put = self._bytes_taken = 0
        self._network = Network()
        try:
            self._network.wait_for(self._connect(invite, hello))
        except BaseException:
            self._network.close()
            raise

    def take(self) -> tuple[Kind, bytes] | None:
        if not self._inbox:
            return None
        self._bytes_taken += len((message := self._inbox.popleft())[1]) + limits.OVERHEAD
        return message

    def send(self, message: bytes) -> None:
        self._network.call(self._link.send, message)

    def speak(self, packet: bytes) -> None:
        self._network.call(self._link.offer, Kind.VOICE.carrying(packet))

    def close(self) -> None:
        try:
            if self.ended is None:
                self._network.wait_for(self._part())
        finally:
            self._network.close()

    def explain(self, error: Lost | Breach | Refusal) -> str:
        host, cause = f"The host at {self.address}", str(error).rstrip(".")
        if isinstance(error, Refusal):
            return f"{host} refused: {cause}."
        if isinstance(error, Breach):
            return f"{host} cannot be followed: {cause}. Install the same release on both."
        return f"{host} is lost: {cause}. If it is still running, join again in the same way."

    async def _connect(self, invite: Invite, hello: Hello) -> None:
        link = self._link = await _reach(invite)
        try:
            try:
                async with asyncio.timeout(limits.HANDSHAKE):
                    await link.open()
            except TimeoutError:
                raise Lost("it does not answer") from None
            link.send(hello.message(invite.secret))
            self.seat, self.terms = await read_welcome(link.receive)
            while not hasattr(self, "seating"):
                self._sort(*opened(await link.receive()))
        except BaseException as error:
            link.abort("it has closed")
            if isinstance(error, Lost | Breach | Refusal):
                raise DeviceError(self.explain(error)) from None
            raise
        self._listening = self._network.start(self._listen())

    async def _listen(self) -> None:
        try:
            while True:
                self._sort(*opened(await self._link.receive()))
        except (Lost, Breach, Refusal) as error:
            self.ended = self.explain(error)
        finally:
            self._link.abort("it has closed")
            self.ended = self.ended or "The connection has been closed."

    def _sort(self, kind: Kind, payload: bytes) -> None:
        if kind == Kind.REFUSED:
            raise refusal_in(payload)
        if kind == Kind.SEATING:
            seating = Seating.read(payload)
            if self.seat >= len(seating.seats) or seating.seats[self.seat] is None:
                raise Breach("its roster lacks this player")
            self.seating: Seating = seating
        elif kind == Kind.VOICE and payload:
            self.heard.append((payload[0], payload[1:]))
        else:
            self._bytes_put += len(payload) + limits.OVERHEAD
            if self._bytes_put - self._bytes_taken > limits.MOST_UNREAD:
                raise Lost("this computer has fallen too far behind it")
            self._inbox.append((kind, payload))

    async def _part(self) -> None:
        self._link.finish()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._listening, limits.PARTING)


async def _reach(invite: Invite) -> Link:
    """Nothing is sent to a host whose certificate is not the invite's."""
    try:
        async with asyncio.timeout(limits.HANDSHAKE):
            reader, writer = await asyncio.open_connection(
                *invite.address, ssl=guest_context(), server_hostname=""
            )
    except (OSError, UnicodeError) as error:
        raise NoHost(
            f"There is no host at {invite.address}: {_cause(error)}. Check that `drillbay host` "
            "is running, that this is its invite, and that its --listen and firewall let you in."
        ) from None
    certificate = writer.get_extra_info("ssl_object").getpeercert(binary_form=True)
    if fingerprint_of(certificate or b"") != invite.fingerprint:
        writer.transport.abort()
        raise NoHost(
            f"The certificate at {invite.address} is not the one in the invite, so the secret "
            "was not sent. Each run has its own: ask for this run's invite."
        )
    return Link(reader, writer, hosting=False)


def _cause(error: Exception) -> str:
    if isinstance(error, ConnectionRefusedError):
        return "nothing listens there"
    if isinstance(error, TimeoutError):
        return "nothing answers"
    return getattr(error, "strerror", None) or str(error) or "the connection broke"
