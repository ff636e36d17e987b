"""The thread that does all the waiting for sockets, so that no frame does."""

import asyncio
import concurrent.futures
import logging
import threading
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

_Result = TypeVar("_Result")
_GLANCE = 0.1  # s: on Windows, Ctrl-C cannot end a wait for a lock
_THREAD = "team"


class Network:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        # asyncio would print a traceback for each broken connection. Their readers report them.
        self._loop.set_exception_handler(lambda loop, context: None)
        logging.getLogger("asyncio").addFilter(_from_elsewhere)
        self._tasks: set[asyncio.Task[Any]] = set()
        self._thread = threading.Thread(target=self._loop.run_forever, name=_THREAD, daemon=True)
        self._thread.start()

    def call(self, function: Callable[..., object], *arguments: object) -> None:
        """From any thread. Calls are made in their order, and it waits for none."""
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(function, *arguments)

    def start(self, work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        """From the network's thread."""
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def wait_for(self, work: Coroutine[Any, Any, _Result]) -> _Result:
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        while not future.done():
            concurrent.futures.wait([future], _GLANCE)
        return future.result()

    def close(self) -> None:
        if not self._loop.is_closed():
            self.wait_for(_cancel_others())
            self.call(self._loop.stop)
            self._thread.join()
            self._loop.close()


def _from_elsewhere(record: logging.LogRecord) -> bool:
    """asyncio warns of each write to a broken connection, until TLS has learnt of the break."""
    return record.threadName != _THREAD


async def _cancel_others() -> None:
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    await asyncio.gather(*others, return_exceptions=True)
    await asyncio.sleep(0)  # Transports close their sockets a turn later.
