"""`drillbay run --desktop` as a process of its own, worked by xdotool on a private X server."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager

from tests.support.gl import require

_PATIENCE = 240.0  # s: a first run compiles its kernels, and draws in software
_KEYSYMS = {"space": "space", "shift": "Shift_L"}


def xdotool(*arguments):
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60).stdout.strip()


class DesktopRun:
    def __init__(self, process, folder):
        self.process, self.folder = process, folder
        self.until(lambda: (folder / "attempt.drill").exists(), "the attempt to start")
        self.window = self.until(lambda: xdotool("search", "--name", "^drillbay$"), "a window")
        xdotool("windowfocus", "--sync", self.window)

    def play(self, gestures):
        """Sends a `Desk`'s gestures in one burst, far quicker than the frames."""
        words = []
        for kind, value in gestures:
            if kind == "move":
                words += ["mousemove", "--window", self.window, *value]
            elif kind == "button":
                words += ["mousedown" if value else "mouseup", 1]
            else:
                key, down = value
                keysym = key if len(key) == 1 else _KEYSYMS.get(key, key.title())
                words += ["keydown" if down else "keyup", keysym]
        xdotool(*words)

    def events(self, *kinds, attempt="attempt.drill"):
        uri = (self.folder / attempt).as_uri() + "?mode=ro"
        try:
            with closing(sqlite3.connect(uri, uri=True)) as db:
                rows = db.execute("SELECT event FROM events ORDER BY number").fetchall()
        except sqlite3.OperationalError:  # It is still being made.
            return []
        events = (json.loads(text) for (text,) in rows)
        return [event for event in events if not kinds or event["type"] in kinds]

    def log(self):
        return (self.folder / "log").read_text(encoding="utf-8")

    def until(self, condition, what):
        deadline = time.monotonic() + _PATIENCE
        while not (result := condition()):
            waiting = self.process.poll() is None and time.monotonic() < deadline
            assert waiting, f"gave up on {what}\n{self.log()}\n{self.events()[-6:]}"
            time.sleep(0.1)
        return result

    def finish(self):
        """Ends it as Ctrl+C does, and gives its result."""
        self.process.send_signal(signal.SIGINT)
        output, _ = self.process.communicate(timeout=_PATIENCE)
        assert "Traceback" not in self.log(), self.log()
        return json.loads(output)


@contextmanager
def desktop_run(pack, folder, size, *options):
    """DISPLAY must name the private server."""
    require(shutil.which("xdotool") is not None, "this needs xdotool (Debian: apt install xdotool)")
    command = [sys.executable, "-m", "drillbay", "run", str(pack), "--desktop", "--json"]
    command += ["--window", "{}x{}".format(*size), "--msaa", "1"]
    command += ["--record", str(folder / "attempt.drill"), *map(str, options)]
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log) as process,
    ):
        try:
            yield DesktopRun(process, folder)
        finally:
            process.kill()
