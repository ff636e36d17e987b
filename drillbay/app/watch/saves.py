"""Notices when any of a pack's files has been saved, however the editor goes about it."""

import threading
from pathlib import Path
from typing import NamedTuple

POLL = 0.15  # s
_PATIENCE = 8
"""Polls for which a file may be missing, empty or locked before that is taken to be meant."""


class _Stamp(NamedTuple):
    size: int
    modified: int
    changed: int
    inode: int
    """A file that is renamed into place may bring the size and the times of the last."""


class Saves:
    """It polls by path, which works on any disk and outlives a rename.

    A thread does that, since a network drive can take longer than a frame to answer.
    """

    def __init__(self) -> None:
        self.pending = threading.Event()
        """Set once a file has changed and come to rest, until the next `begin_reading`."""
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._read: dict[Path, _Stamp | None] = {}
        self._needed: set[Path] = set()
        self._thread = threading.Thread(target=self._poll, name="pack watcher", daemon=True)
        self._thread.start()

    @property
    def any_file(self) -> bool:
        return bool(self._read)

    def begin_reading(self) -> None:
        with self._lock:
            self._read, self._needed = _stamps(self._read), set()
            self.pending.clear()

    def note(self, path: Path) -> None:
        """Call it before the file is read, so that a save during the reading is not missed."""
        with self._lock:
            self._needed.add(path)
            self._read = {path: _stamp(path)} | self._read

    def drop_unneeded(self) -> None:
        """Only a whole reading shows which files the pack no longer has."""
        with self._lock:
            self._read = {path: self._read[path] for path in self._needed}

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _poll(self) -> None:
        last, still = self._read, 0
        while not self._closed.wait(POLL):
            with self._lock:
                now = _stamps(self._read)
                last, still = now, still + 1 if now == last else 0
                changed = [path for path in now if now[path] != self._read[path]]
                if changed and still and (still >= _PATIENCE or all(map(_is_written, changed))):
                    self.pending.set()


def _stamps(paths: dict[Path, _Stamp | None]) -> dict[Path, _Stamp | None]:
    return {path: _stamp(path) for path in paths}


def _stamp(path: Path) -> _Stamp | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return _Stamp(status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)


def _is_written(path: Path) -> bool:
    """Editors remove or empty a file first, and on Windows hold it until they have done."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return bool(file.read(1))
    except OSError:
        return False
