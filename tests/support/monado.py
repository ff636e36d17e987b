"""A private Monado, whose head and hands follow the packets of its remote driver.

That driver listens on every interface, so the service only ever runs in a network namespace of
its own. DRILLBAY_MONADO_WRAPPER may name a program that runs its arguments where Monado is
installed; without it, Monado is this machine's own.
"""

import json
import os
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TypeVar

from PIL import Image, ImageGrab

from drillbay.components.input import Input
from tests.support.gl import require
from tests.support.xvfb import xvfb

PATIENCE = 180.0
"""Seconds before anything awaited counts as hung. A cold start compiles the kernels."""
SCREEN = (960, 540)
"""The size of the compositor's window."""
_PORT, _PACKET, _HEAD, _CONTROLLERS = 4242, 376, 104, (136, 256)
_MANIFESTS = [f"{prefix}/share/openxr/1/openxr_monado.json" for prefix in ("/usr", "/usr/local")]
_LAYERS = ("XR_APILAYER_LUNARG_core_validation", "XR_APILAYER_KHRONOS_best_practices_validation")
_Found = TypeVar("_Found")


def until(look: Callable[[], _Found | None], what: str) -> _Found:
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found


def packet(player: Input, curl: float = 0.0) -> bytes:
    """The driver's packet for poses in the play space. A `tracked` hand bends by `curl`."""
    data = bytearray(_PACKET)
    data[:8] = b"mndrmt3\0"
    struct.pack_into("<7f", data, _HEAD, *player.head.orientation, *player.head.position)
    for start, hand in zip(_CONTROLLERS, player.hands, strict=True):
        struct.pack_into("<7f", data, start, *hand.grip.orientation, *hand.grip.position)
        struct.pack_into("<7f", data, start + 52, *[curl] * 5, hand.trigger, hand.squeeze)
        struct.pack_into("<2f", data, start + 84, *hand.stick)
        bare, held = hand.valid and hand.tracked, hand.valid and not hand.tracked
        buttons = hand.menu, hand.primary, hand.secondary
        struct.pack_into("???x?x?", data, start + 104, bare, held, *buttons)
    return bytes(data)


class Monado:
    def __init__(self, folder: Path, display: str, eye_percent: int, hz: int) -> None:
        self.folder, self._display = folder, display
        self._service: subprocess.Popen[bytes] | None = None
        self._last = b""
        (folder / "monado").mkdir()
        remote = {"version": 0, "port": _PORT, "view_count": 2}
        (folder / "monado/config_v0.json").write_text(
            json.dumps({"active": "remote", "remote": remote})
        )
        self._environment = {
            **{name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"},
            "DISPLAY": display,
            "XDG_RUNTIME_DIR": str(folder),
            "XDG_CONFIG_HOME": str(folder),
            "XR_RUNTIME_JSON": _manifest() or "",
            "XRT_NO_STDIN": "1",
            "XRT_COMPOSITOR_FORCE_XCB": "1",
            "XRT_COMPOSITOR_DEFAULT_FRAMERATE": str(hz),
            "XRT_COMPOSITOR_SCALE_PERCENTAGE": str(eye_percent),
        }

    def start(self) -> None:
        """Starts the service, again after `kill`, with the head and hands where they were."""
        for stale in ("monado_comp_ipc", "monado.pid"):
            (self.folder / stale).unlink(missing_ok=True)
        log = self.folder / "monado.log"
        ours, theirs = socket.socketpair()
        launcher = Path(__file__).with_name("private_network.py")
        private = [*_unshare(), sys.executable, "-I", str(launcher), str(theirs.fileno())]
        with ours, log.open("wb") as output:
            with theirs:
                self._service = service = subprocess.Popen(
                    [*private, *_wrapper(), "monado-service"],
                    env=self._environment,
                    pass_fds=[theirs.fileno()],
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                )
            _, handed, _, _ = socket.recv_fds(ours, 1, 1)
        assert handed, log.read_text()
        self._driver = socket.socket(fileno=handed[0])

        def started() -> bool:
            said = log.read_text()
            assert service.poll() is None, said
            return "service has started" in said and "Listening on port" in said

        until(started, "Monado to start")
        until(lambda: self._driver.connect_ex(("127.0.0.1", _PORT)) == 0, "the remote driver")
        self._driver.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._driver.recv(2 * _PACKET, socket.MSG_WAITALL)
        self._driver.sendall(self._last)

    def kill(self) -> None:
        if self._service is not None:
            self._service.kill()
            self._service.wait()
            self._service = None
            if hasattr(self, "_driver"):
                self._driver.close()

    def send(self, player: Input, curl: float = 0.0) -> None:
        self._last = packet(player, curl)
        self._driver.sendall(self._last)

    def client(self, *arguments: str) -> tuple[list[str], dict[str, str]]:
        """The command and environment that run Python against it, with Khronos validation on."""
        validation = {
            "XR_ENABLE_API_LAYERS": os.pathsep.join(_LAYERS),
            "XR_CORE_VALIDATION_EXPORT_TYPE": "text",
            "XR_CORE_VALIDATION_FILE_NAME": str(self.folder / "validation.log"),
        }
        return [*_wrapper(), sys.executable, *arguments], {**self._environment, **validation}

    def validation_messages(self) -> str:
        log = self.folder / "validation.log"
        return log.read_text() if log.exists() else ""

    def picture(self) -> Image.Image:
        """The screen, on which the compositor shows the eyes side by side."""
        return ImageGrab.grab(xdisplay=self._display)


@contextmanager
def monado(eye_percent: int = 10, hz: int = 15) -> Iterator[Monado]:
    require(sys.platform == "linux", "the Monado tests run on Linux only")
    require(shutil.which("Xvfb") is not None, "the Monado tests need Xvfb")
    require(_manifest() is not None, "Monado is not installed: see docs/headset.md")
    require(bool(_unshare()), "`unshare --net` is refused, and Monado must not face the network")
    # pytest's own folders can be too long for the path of a Unix socket.
    with tempfile.TemporaryDirectory() as folder, xvfb(SCREEN) as display:
        service = Monado(Path(folder), display, eye_percent, hz)
        try:
            service.start()
            yield service
        finally:
            service.kill()


def _wrapper() -> list[str]:
    wrapper = os.environ.get("DRILLBAY_MONADO_WRAPPER")
    return [wrapper] if wrapper else []


def _succeeds(*command: str) -> bool:
    found = shutil.which(command[0]) is not None
    return found and subprocess.run(command, capture_output=True).returncode == 0


@cache
def _manifest() -> str | None:
    script = 'command -v monado-service && test -f "$0"'
    return next((m for m in _MANIFESTS if _succeeds(*_wrapper(), "sh", "-c", script, m)), None)


@cache
def _unshare() -> tuple[str, ...]:
    """A user namespace needs no root, and denies Monado the real-time priority that it asks for."""
    ways = (("unshare", "--user", "--map-root-user", "--net"), ("unshare", "--net"))
    return next((way for way in ways if _succeeds(*way, *_wrapper(), "true")), ())
