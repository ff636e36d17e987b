"""The host's listening socket, and the limits on those who hold no seat."""

import asyncio
import socket
import ssl
from collections.abc import Awaitable, Callable

from drillbay.errors import UnusableError
from drillbay.team import limits
from drillbay.team.invite import Address
from drillbay.team.link import Link
from drillbay.team.network import Network

_PAUSE = 0.1  # s


def listen_at(address: Address) -> socket.socket:
    try:
        family, *_, place = socket.getaddrinfo(*address, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(place[:2], family=family)
    except (OSError, UnicodeError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
        raise UnusableError(
            f"--listen {address}: the host cannot listen there: {cause}. Give one of this "
            "computer's addresses, and a free port or none."
        ) from error
    listener.setblocking(False)
    return listener


class Door:
    def __init__(self, listener: socket.socket, context: ssl.SSLContext, network: Network) -> None:
        self._listener, self._context, self._network = listener, context, network
        self._strangers: dict[asyncio.Task[None], None] = {}
        """Oldest first."""

    async def serve(self, visit: Callable[[Link, str], Awaitable[None]]) -> None:
        """Gives `visit` each connection that has TLS, and the address that it comes from."""
        allowed = limits.Allowance(*limits.CONNECTIONS)
        while True:
            while not allowed.covers():
                await asyncio.sleep(_PAUSE)
            try:
                connection, peer = await asyncio.get_running_loop().sock_accept(self._listener)
            except OSError:  # It was reset while it waited, or there are no descriptors left.
                await asyncio.sleep(_PAUSE)
                continue
            # To turn the newest away would let idle connections keep a real guest out.
            if len(self._strangers) >= limits.MOST_STRANGERS:
                self._forget(oldest := next(iter(self._strangers)))
                oldest.cancel()
            task = self._network.start(self._secure(connection, str(peer[0]), visit))
            self._strangers[task] = None
            task.add_done_callback(self._forget)
            await asyncio.sleep(0)  # Cancelled before it starts, it would not close its socket.

    def seated(self) -> None:
        """The calling task's connection is a stranger's no longer."""
        self._forget(asyncio.current_task())

    def _forget(self, task: "asyncio.Task[None] | None") -> None:
        if task in self._strangers:
            del self._strangers[task]

    async def _secure(
        self, connection: socket.socket, peer: str, visit: Callable[[Link, str], Awaitable[None]]
    ) -> None:
        loop, reader = asyncio.get_running_loop(), asyncio.StreamReader()
        try:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            transport, protocol = await loop.connect_accepted_socket(
                lambda: asyncio.StreamReaderProtocol(reader),
                connection,
                ssl=self._context,
                ssl_handshake_timeout=limits.HANDSHAKE,
            )
        except OSError:
            connection.close()
            return
        link = Link(reader, asyncio.StreamWriter(transport, protocol, reader, loop), hosting=True)
        try:
            await visit(link, peer)
        finally:
            link.abort("it has closed")
