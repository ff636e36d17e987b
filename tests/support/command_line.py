"""Runs `drillbay` as its users do, in this process or in a new one."""

import contextlib
import io
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from typing import Any

from drillbay.app.cli import main

COMMAND = (sys.executable, "-m", "drillbay")
NO_DEVICES = {"DISPLAY": "", "WAYLAND_DISPLAY": "", "XR_RUNTIME_JSON": os.devnull}
"""An environment with no headset and, on Linux, no window."""


@dataclass(frozen=True)
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self) -> dict[str, Any]:
        """Fails unless standard output is exactly one object."""
        printed = json.loads(self.out)
        assert isinstance(printed, dict)
        return printed


def drillbay(*words: object) -> Ran:
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = main([str(word) for word in words])
    return Ran(code, out.getvalue(), err.getvalue())


def drillbay_process(*words: object, **environment: str) -> Ran:
    ended = subprocess.run(
        [*COMMAND, *map(str, words)],
        env={**os.environ, **environment},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    assert "Traceback" not in ended.stderr, ended.stderr
    return Ran(ended.returncode, ended.stdout, ended.stderr)
