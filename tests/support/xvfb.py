"""A private X server. Import `x_display` into a conftest to use it as a fixture."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

import pytest

from tests.support.gl import require


@contextmanager
def xvfb(size: tuple[int, int] = (1280, 800)) -> Iterator[str]:
    """Runs Xvfb on a free display with no TCP port, and gives that display's name."""
    reading, writing = os.pipe()
    screen = ["-screen", "0", f"{size[0]}x{size[1]}x24"]
    server = subprocess.Popen(
        # Without -noreset the server refuses clients for a moment after its last one leaves.
        ["Xvfb", "-displayfd", str(writing), "-nolisten", "tcp", "-noreset", *screen],
        pass_fds=[writing],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        os.close(writing)
        with os.fdopen(reading) as announced:
            number = announced.readline().strip()
        require(bool(number), "Xvfb did not start")
        yield f":{number}"
    finally:
        server.terminate()
        server.wait()


@pytest.fixture
def x_display(monkeypatch: pytest.MonkeyPatch) -> Iterator[str]:
    """Points DISPLAY at a new Xvfb. Close every window before the test ends."""
    require(shutil.which("Xvfb") is not None, "window tests need Xvfb (Debian: apt install xvfb)")
    with xvfb() as display:
        monkeypatch.setenv("DISPLAY", display)
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        monkeypatch.setenv("XDG_SESSION_TYPE", "x11")
        yield display
