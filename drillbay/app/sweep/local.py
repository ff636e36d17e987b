"""Runs a sweep in processes of this computer. One that dies costs only its own run."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any

from drillbay.app.sweep.grid import Point
from drillbay.app.sweep.job import Row, Study, crashed, play

_MOST_WORKERS = 60  # Windows waits on at most 63 handles.


def run_locally(
    study: Study, points: Sequence[Point], workers: int | None
) -> Generator[tuple[Point, Row], None, None]:
    """Yields the runs as they finish. Closing it ends the workers at once."""
    waiting = deque(points)
    count = min(workers or _cores(), len(points), _MOST_WORKERS)
    crew = [_Worker(study) for _ in range(count)]
    try:
        while waiting or any(worker.point for worker in crew):
            for worker in crew:
                if waiting and not worker.point:
                    worker.give(waiting.popleft())
            ready = wait([worker.pipe for worker in crew if worker.point])
            for worker in crew:
                if worker.point and worker.pipe in ready:
                    yield worker.point, worker.take()
    finally:
        for worker in crew:
            worker.end()


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


class _Worker:
    """The standard library's pools lose every run, or hang, when one process dies."""

    def __init__(self, study: Study) -> None:
        self.point: Point | None = None
        self.pipe: Any = None
        self._study = study
        self._process: Any = None

    def give(self, point: Point) -> None:
        if self._process is None:
            # As on Windows, where there is no fork.
            context = multiprocessing.get_context("spawn")
            self.pipe, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, self._study), daemon=True)
            process.start()
            theirs.close()
            self._process = process
        self.point = point
        with suppress(OSError):  # It has died, which `take` reports.
            self.pipe.send(point)

    def take(self) -> Row:
        self.point = None
        try:
            row: Row = self.pipe.recv()
        except (EOFError, OSError):
            self._process.join(5.0)
            row = crashed(f"its process died, with code {self._process.exitcode}.")
            self.end()
        return row

    def end(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.join()
            self.pipe.close()
            self._process = None


def _serve(pipe: Any, study: Study) -> None:
    # Ctrl-C reaches every process of a terminal, and is the sweep's own to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(play(study, pipe.recv()))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
