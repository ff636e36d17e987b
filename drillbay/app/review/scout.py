"""Simulates an attempt ahead of its viewer in a second process, which holds up no frame.

`python -m drillbay.app.review.scout ATTEMPT` writes pickled keyframes to standard output.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Queue

from drillbay.records.attempt import read_attempt
from drillbay.records.keyframes import Keyframe, Keyframes
from drillbay.records.reopening import pack_of

_MOST_WAITING = 64
"""Keyframes. With no frames to take them, the scout then waits."""
_NICENESS = 5


class Scout:
    def __init__(self, path: Path) -> None:
        """Raises OSError if no process can be started."""
        self.ended = False
        """It has given all that it will, whether or not that is the whole attempt."""
        self._waiting: Queue[Keyframe | None] = Queue(_MOST_WAITING)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(path.absolute())],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        threading.Thread(target=self._listen, name="replay scout", daemon=True).start()

    def found(self) -> Iterator[Keyframe]:
        """Those that have come since the last call. It never waits."""
        for _ in range(self._waiting.qsize()):
            if (keyframe := self._waiting.get()) is None:
                self.ended = True
            else:
                yield keyframe

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        while not self.ended:
            self.ended = self._waiting.get() is None

    def _listen(self) -> None:
        assert self._process.stdout is not None
        try:
            with self._process.stdout as pipe, suppress(EOFError, pickle.UnpicklingError):
                while True:
                    self._waiting.put(pickle.load(pipe))
        finally:
            self._waiting.put(None)


def _scout(path: Path) -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    attempt = read_attempt(path)
    sim = attempt.header.simulation(pack_of(attempt, (), lambda warning: None))
    keyframes = Keyframes(sim.snapshot(), attempt.ticks)
    for inputs in attempt.team_inputs():
        sim.tick(*inputs)
        if keyframes.wants(sim.ticks):
            pickle.dump(keyframes.packed(sim.snapshot()), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _scout(Path(sys.argv[1]))
