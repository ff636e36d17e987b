"""`drillbay doctor`."""

import json
import os
import platform
import subprocess
import sys
import textwrap
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from drillbay import __version__
from drillbay.app.probes import PROBES, is_software
from drillbay.app.reply import Reply
from drillbay.errors import DeviceError
from drillbay.records.places import attempts_folder

_PATIENCE = 40.0  # s for one probe
_GRAPHICS_MEND = "Install the GPU maker's current driver."
_MENDS = {
    "headset": "Restart the headset's software (Meta Horizon Link or SteamVR), or update it.",
    "audio": "Restart the system's sound service, or update the sound driver.",
    "window": _GRAPHICS_MEND,
    "offscreen": _GRAPHICS_MEND,
}


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool
    found: str | None
    problem: str | None = None
    mend: str | None = None

    def __str__(self) -> str:
        state = "ok" if self.ok and not self.problem else "warning" if self.ok else "missing"
        said = [self.found, self.problem, self.mend and f"Mend: {self.mend}"]
        lines = [line for text in said if text for line in _wrapped(text)]
        return f"{self.name:<9}{state:<9}" + f"\n{'':18}".join(lines)


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    with ThreadPoolExecutor(len(PROBES)) as pool:
        found = dict(zip(PROBES, pool.map(_probe, PROBES), strict=True))
    runtime, headset = _openxr(found["headset"])
    window = _window(found["window"])
    gpu = _gpu(found["window"] if window.ok else found["offscreen"])
    checks = [runtime, headset, gpu, window, _audio(found["audio"])]
    checks += [_voice(found["audio"]), _attempts()]
    # A headset draws through a window's context too.
    displays = [kind for kind, ok in (("vr", headset.ok), ("desktop", True)) if ok and window.ok]
    system = f"Python {platform.python_version()} on {platform.platform()}"
    lines = [f"drillbay {__version__}, {system}", *map(str, checks)]
    if displays:
        lines.append(f"`drillbay run` will use {'the headset' if headset.ok else 'a window'}.")
    reply = Reply(
        {
            "version": __version__,
            "system": system,
            "checks": [asdict(check) for check in checks],
            "displays": displays,
        },
        "\n".join(lines),
    )
    if displays:
        return reply
    cause = f"There is no way to show a drill, so only headless runs work. {window.mend}"
    return reply.failing(cause, DeviceError.exit_code)


def _probe(name: str) -> dict[str, Any]:
    command = [sys.executable, "-P", "-m", "drillbay.app.probes", name]
    try:
        ended = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE, check=False
        )
        output = ended.stdout
        last_words = ended.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        problem = f"The check crashed with exit code {ended.returncode}. {last_words}".strip()
    except subprocess.TimeoutExpired as late:
        output, problem = late.stdout or b"", f"The driver gave no answer in {_PATIENCE:g} s."
    except OSError as error:
        output, problem = b"", f"The check did not start: {error}."
    try:
        # A driver that answers, and then crashes or hangs on the way out, has still answered.
        return dict(json.loads(output))
    except ValueError:
        return {"problem": problem, "mend": _MENDS[name]}


def _openxr(found: dict[str, Any]) -> tuple[Check, Check]:
    runtime, headset = found.get("runtime"), found.get("headset")
    trouble = found.get("problem"), found.get("mend")
    if runtime is None:
        unknown = "It cannot be looked for without a runtime.", "Mend the runtime first."
        return Check("runtime", False, None, *trouble), Check("headset", False, None, *unknown)
    return Check("runtime", True, runtime), Check("headset", headset is not None, headset, *trouble)


def _window(found: dict[str, Any]) -> Check:
    if "renderer" in found:
        return Check("window", True, "One opens, with OpenGL.")
    return Check("window", False, None, found["problem"], found["mend"])


def _gpu(found: dict[str, Any]) -> Check:
    if "renderer" not in found:
        return Check("gpu", False, None, found["problem"], found["mend"])
    name = f"{found['renderer']}, OpenGL {found['version']}"
    if is_software(found["renderer"]):
        problem = "This is software rendering, which is too slow for a headset."
        return Check("gpu", True, name, problem, _GRAPHICS_MEND)
    return Check("gpu", True, name)


def _audio(found: dict[str, Any]) -> Check:
    names = "; ".join(found.get("devices", ())) or None
    return Check("audio", names is not None, names, found.get("problem"), found.get("mend"))


def _voice(found: dict[str, Any]) -> Check:
    if not (voice := found.get("voice")):
        return Check(
            "voice", False, None, "It cannot be checked without sound.", "Mend audio first."
        )
    names = "; ".join(voice["microphones"])
    said = [
        *(["Opus loads."] if voice["opus"] else []),
        *([f"Microphones: {names}"] if names else []),
    ]
    return Check("voice", voice["opus"], " ".join(said) or None, voice["problem"], voice["mend"])


def _attempts() -> Check:
    folder = attempts_folder().absolute()
    nearest = next((p for p in (folder, *folder.parents) if os.path.lexists(p)), Path())
    if os.access(nearest, os.W_OK) and nearest.is_dir():
        return Check("attempts", True, str(folder))
    mend = "Set DRILLBAY_DATA to a folder that you can write to."
    return Check("attempts", False, str(folder), "This folder cannot be written.", mend)


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, 80, break_long_words=False, break_on_hyphens=False)
