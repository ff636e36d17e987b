"""Has every kernel ready before the first frame, so that no later frame is late."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from drillbay.app.console import log
from drillbay.app.interrupts import on_interrupt
from drillbay.formats.pack import Pack
from drillbay.sim.warmup import OnProgress, warm_up


def load_kernels(pack: Pack | None = None) -> None:
    """Loads the compiled kernels, or compiles them. A sequence's are left out without one."""
    with compile_progress() as show:
        warm_up(show, pack)


@contextmanager
def compile_progress() -> Iterator[OnProgress]:
    """Shows a line of progress for what is compiled inside it. Ctrl-C stops it between kernels."""
    interrupted = threading.Event()
    # LLVM calls back into Python, where an exception would be printed and then lost.
    with progress_line("the physics") as show, on_interrupt(interrupted.set):

        def show_or_stop(done: int, total: int, name: str) -> None:
            if interrupted.is_set():
                raise KeyboardInterrupt
            show(done, total, name)

        yield show_or_stop
        if interrupted.is_set():
            raise KeyboardInterrupt


@contextmanager
def progress_line(what: str) -> Iterator[OnProgress]:
    rewrite = sys.stderr is not None and sys.stderr.isatty()
    compiled, ending = False, ""

    def show(done: int, total: int, name: str) -> None:
        nonlocal compiled
        if not compiled:
            log(f"Compiling {what} for this computer. Later starts will not need to.")
        compiled = True
        line = f"  compiling {min(done + 1, total)} of {total}: {name}"
        log(f"\r{line:<60}" if rewrite else line, end="" if rewrite else "\n")

    try:
        yield show
        ending = "  compiled"
    finally:
        if compiled and rewrite:
            log(f"\r{ending:<60}")
