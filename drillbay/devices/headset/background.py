"""Runs a call that a runtime may never return from."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

_Result = TypeVar("_Result")

ANSWER_SECONDS = 5.0
"""How long a runtime has to answer at the start."""
TEARDOWN_SECONDS = 3.0


def in_background(job: Callable[[], _Result]) -> Future[_Result]:
    """Starts `job` on a daemon thread: Python would wait for an executor's thread at exit."""
    future: Future[_Result] = Future()

    def run() -> None:
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name="openxr", daemon=True).start()
    return future
