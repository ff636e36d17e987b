"""Ralph, an independent model and store. It has GPL parts and old pins, so it runs apart.

DRILLBAY_RALPH_PYTHON names a Python that has `.ci/ralph-requirements.txt` installed.
"""

import json
import os
import subprocess
from pathlib import Path

from tests.support.gl import require

_INSIDE = Path(__file__).with_name("inside_ralph.py")


def _command(*words):
    python = os.environ.get("DRILLBAY_RALPH_PYTHON", "")
    require(bool(python), "DRILLBAY_RALPH_PYTHON names no Python that has Ralph")
    return [python, "-I", str(_INSIDE), *map(str, words)]


def _environment(folder):
    own = {name: value for name, value in os.environ.items() if not name.startswith("RALPH_")}
    return own | {
        "RALPH_APP_DIR": str(folder),
        "RALPH_RUNSERVER_BACKEND": "fs",
        "RALPH_BACKENDS__LRS__FS__DEFAULT_DIRECTORY_PATH": str(folder),
    }


def objections(statements, folder):
    """For each statement, what Ralph's model has against it, or None."""
    ran = subprocess.run(
        _command("judge"),
        input=json.dumps(statements).encode(),
        env=_environment(folder),
        cwd=folder,
        capture_output=True,
    )
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout)


class Server:
    def __init__(self, folder, username, password):
        self._folder, self._login, self._port, self._process = folder, (username, password), 0, None

    @property
    def address(self):
        return f"http://127.0.0.1:{self._port}/xAPI"

    @property
    def statements(self):
        lines = (self._folder / "fs_lrs.jsonl").read_text("utf-8").splitlines()
        return [json.loads(line) for line in lines]

    def start(self, dies_after=0):
        """On the same port each time. It may die once it has stored a batch, before it answers."""
        self._process = subprocess.Popen(
            _command("serve", self._port, dies_after, *self._login),
            env=_environment(self._folder),
            cwd=self._folder,
            stdout=subprocess.PIPE,
        )
        self._port = int(self._process.stdout.readline())

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.communicate()
            self._process = None
