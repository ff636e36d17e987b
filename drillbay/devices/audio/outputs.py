"""Finds the machine's sound outputs, and picks one by name or by id."""

import ctypes
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

BACKENDS = ("WASAPI", "DSOUND", "WINMM", "COREAUDIO", "PULSEAUDIO", "ALSA")
"""miniaudio's names, in order of preference. JACK is left out: it prints when it has no server."""
MEND = "Connect speakers or a headset, and enable them in the system's sound settings."


@dataclass(frozen=True)
class Output:
    name: str
    endpoint: str
    """The system's id. On Windows it is "{0.0.0.00000000}.{GUID}", as OpenXR gives it."""
    backend: str
    raw_id: bytes
    """miniaudio's `ma_device_id`."""


@dataclass(frozen=True)
class AudioReport:
    devices: tuple[str, ...]
    problem: str | None = None
    mend: str | None = None


def probe() -> AudioReport:
    """What `doctor` says about sound. It plays nothing and never raises."""
    try:
        names = tuple(output.name for output in find_outputs())
    except (ImportError, OSError) as error:
        mend = "Run: pip install --force-reinstall miniaudio"
        return AudioReport((), f"The sound library did not load: {error}", mend)
    return AudioReport(names) if names else AudioReport((), "No sound output was found.", MEND)


def find_outputs(backends: Sequence[str] = BACKENDS) -> list[Output]:
    """The outputs of the first backend that has any."""
    _quieten_alsa()
    for backend in backends:
        # ALSA always lists a sink that discards what it is given, as fast as it is given.
        if found := [output for output in _list(backend) if output.endpoint != "null"]:
            return found
    return []


def choose(outputs: Sequence[Output], wanted: str) -> Output | None:
    """The output with that whole name or id, or else the first with it in its name or id."""
    key = wanted.strip().casefold()
    whole = [o for o in outputs if key in (o.name.casefold(), o.endpoint.casefold())]
    named = [o for o in outputs if key in o.name.casefold()]
    # Some Meta runtimes give a device path, "\\?\SWD#MMDEVAPI#{endpoint}#{interface class}".
    by_id = [o for o in outputs if o.endpoint and _overlap(key, o.endpoint.casefold())]
    return next(iter(whole + named + by_id), None)


def endpoint_of(backend: str, raw_id: bytes) -> str:
    """The text in miniaudio's union of ids, for the backends that keep text there."""
    encodings = {"WASAPI": "utf-16-le", "PULSEAUDIO": "utf-8", "ALSA": "utf-8"}
    if backend not in encodings:
        return ""
    return raw_id.decode(encodings[backend], "replace").partition("\0")[0]


def _overlap(key: str, endpoint: str) -> bool:
    return key in endpoint or (endpoint.startswith("{") and endpoint in key)


def _list(backend: str) -> list[Output]:
    # `miniaudio.Devices` opens each output for its formats, and gives up on all if one is busy.
    from miniaudio import Backend, ffi, lib

    context = ffi.new("ma_context *")
    chosen = ffi.new("ma_backend[]", [Backend[backend].value])
    if lib.ma_context_init(chosen, 1, ffi.NULL, context) != lib.MA_SUCCESS:
        return []
    try:
        infos, count = ffi.new("ma_device_info **"), ffi.new("ma_uint32 *")
        if lib.ma_context_get_devices(context, infos, count, ffi.NULL, ffi.NULL) != lib.MA_SUCCESS:
            return []
        outputs = []
        for info in (infos[0][index] for index in range(count[0])):
            raw_id = bytes(ffi.buffer(ffi.addressof(info.id)))
            name = ffi.string(info.name).decode(errors="replace")
            outputs.append(Output(name, endpoint_of(backend, raw_id), backend, raw_id))
        return outputs
    finally:
        lib.ma_context_uninit(context)


@cache
def _quieten_alsa() -> Any:
    """Stops ALSA printing dozens of lines about each missing card. The cache keeps it loaded."""
    if not sys.platform.startswith("linux"):
        return None
    try:
        alsa = ctypes.CDLL("libasound.so.2")
    except OSError:
        return None
    # Any C function with no effect will do. A Python callback could outlive the interpreter.
    alsa.snd_lib_error_set_handler(alsa.snd_asoundlib_version)
    return alsa
