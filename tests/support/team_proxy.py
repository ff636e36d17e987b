"""A TCP proxy on loopback that delays what passes, and can fall silent as a pulled cable does."""

import asyncio
import random
from contextlib import suppress
from dataclasses import replace

from drillbay.team.invite import Address
from drillbay.team.network import Network


class Proxy:
    def __init__(self, target, delay=0.0, jitter=0.0):
        """Each way takes `delay` seconds, and up to `jitter` more or less. Order is kept."""
        self.silent = False
        self.carried = 0
        self._target, self._delay, self._jitter = target, delay, jitter
        self._random, self._network = random.Random(0), Network()
        self._server = self._network.wait_for(asyncio.start_server(self._serve, "127.0.0.1", 0))
        self.address = Address(*self._server.sockets[0].getsockname())

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._network.call(self._server.close)
        self._network.close()

    def reroute(self, invite):
        return replace(invite, address=self.address)

    async def _serve(self, near_reader, near_writer):
        writers = [near_writer]
        try:
            far_reader, far_writer = await asyncio.open_connection(*self._target)
            writers.append(far_writer)
            await asyncio.gather(
                self._carry(near_reader, far_writer), self._carry(far_reader, near_writer)
            )
        finally:
            for writer in writers:
                writer.transport.abort()

    async def _carry(self, reader, writer):
        loop, flying = asyncio.get_running_loop(), asyncio.Queue()

        async def deliver():
            while True:
                due, data = await flying.get()
                await asyncio.sleep(due - loop.time())
                if not data:
                    return writer.close()
                self.carried += len(data)
                writer.write(data)

        delivering, data = self._network.start(deliver()), True
        while data:
            data = b""
            with suppress(OSError):
                data = await reader.read(1 << 16)
            while self.silent:
                await asyncio.sleep(0.05)
            delay = self._delay + self._random.uniform(-self._jitter, self._jitter)
            flying.put_nowait((loop.time() + delay, data))
        await delivering
