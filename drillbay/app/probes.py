"""Looks at one device. `doctor` runs each look in a process of its own, since drivers crash.

`python -m drillbay.app.probes NAME` prints what it finds as one JSON object.
"""

import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING

from drillbay.app.console import reserve_stdout, say
from drillbay.errors import DeviceError

if TYPE_CHECKING:
    import moderngl

_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swrast", "basic render", "gdi generic")


def is_software(renderer: str) -> bool:
    """Whether the GL_RENDERER of that name draws on the processor."""
    return any(name in renderer.lower() for name in _SOFTWARE_RENDERERS)


def _headset() -> dict[str, object]:
    from drillbay.devices.headset import probe

    return asdict(probe())


def _audio() -> dict[str, object]:
    from drillbay.devices.audio import probe

    return asdict(probe())


def _window() -> dict[str, object]:
    from drillbay.devices.window import Window

    return _graphics(Window("drillbay", (64, 64), visible=False).gl)


def _offscreen() -> dict[str, object]:
    from drillbay.render.offscreen import offscreen_context

    return _graphics(offscreen_context())


def _graphics(gl: "moderngl.Context") -> dict[str, object]:
    return {"renderer": gl.info["GL_RENDERER"], "version": gl.info["GL_VERSION"]}


PROBES: dict[str, Callable[[], dict[str, object]]] = {
    "headset": _headset,
    "audio": _audio,
    "window": _window,
    "offscreen": _offscreen,
}

if __name__ == "__main__":
    stdout = reserve_stdout()
    try:
        found = PROBES[sys.argv[1]]()
    except DeviceError as error:
        # Such a message is a cause, then a mend.
        problem, _, mend = str(error).partition(". ")
        found = {"problem": f"{problem}.", "mend": mend}
    say(json.dumps(found), stdout)
