"""Lists sound outputs and microphones without opening any, and picks one by name or by id."""

import ctypes
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

BACKENDS = ("WASAPI", "DSOUND", "WINMM", "COREAUDIO", "PULSEAUDIO", "ALSA")
"""miniaudio's names, in order of preference. JACK is left out: it prints when it has no server."""
MEND = "Connect speakers or a headset, and enable them in the system's sound settings."
MICROPHONE_MEND = "Connect a microphone, and allow it in the system's sound and privacy settings."


@dataclass(frozen=True)
class Device:
    name: str
    endpoint: str
    """The system's id. On Windows it is "{0.0.0.00000000}.{GUID}", as OpenXR gives it."""
    backend: str
    raw_id: bytes
    """miniaudio's `ma_device_id`."""

    def handle(self) -> Any:
        """What miniaudio opens it by."""
        from miniaudio import ffi

        handle = ffi.new("ma_device_id *")
        ffi.memmove(handle, self.raw_id, len(self.raw_id))
        return handle


def find_outputs(backends: Sequence[str] = BACKENDS) -> list[Device]:
    """The outputs of the first backend that has any."""
    return _find(backends, capture=False)


def find_microphones(backends: Sequence[str] = BACKENDS) -> list[Device]:
    """The microphones of the first backend that has any."""
    return _find(backends, capture=True)


def choose(devices: Sequence[Device], wanted: str) -> Device | None:
    """The device with that whole name or id, or else the first with it in its name or id."""
    key = wanted.strip().casefold()
    whole = [o for o in devices if key in (o.name.casefold(), o.endpoint.casefold())]
    named = [o for o in devices if key in o.name.casefold()]
    # Some Meta runtimes give a device path, "\\?\SWD#MMDEVAPI#{endpoint}#{interface class}".
    by_id = [o for o in devices if o.endpoint and _overlap(key, o.endpoint.casefold())]
    return next(iter(whole + named + by_id), None)


def beside(microphones: Sequence[Device], output: str) -> Device | None:
    """The only microphone of the hardware that has that output. A sound card has several."""
    # Windows names both "Kind (Hardware)". Elsewhere one name begins with the other.
    hardware = re.search(r"\(.+\)$", output)
    same = [
        found
        for found in microphones
        if found.name.startswith(output) or (hardware and found.name.endswith(hardware[0]))
    ]
    return same[0] if len(same) == 1 else None


def endpoint_of(backend: str, raw_id: bytes) -> str:
    """The text in miniaudio's union of ids, for the backends that keep text there."""
    encodings = {"WASAPI": "utf-16-le", "PULSEAUDIO": "utf-8", "ALSA": "utf-8"}
    if backend not in encodings:
        return ""
    return raw_id.decode(encodings[backend], "replace").partition("\0")[0]


def _overlap(key: str, endpoint: str) -> bool:
    return key in endpoint or (endpoint.startswith("{") and endpoint in key)


def _find(backends: Sequence[str], capture: bool) -> list[Device]:
    _quieten_alsa()
    for backend in backends:
        # ALSA always lists a device that discards or makes samples as fast as it can, and
        # PulseAudio lists what each output plays as if it were a microphone.
        if found := [
            device
            for device in _list(backend, capture)
            if device.endpoint != "null" and not (capture and device.endpoint.endswith(".monitor"))
        ]:
            return found
    return []


def _list(backend: str, capture: bool) -> list[Device]:
    # `miniaudio.Devices` opens each device for its formats, and gives up on all if one is busy.
    from miniaudio import Backend, ffi, lib

    context = ffi.new("ma_context *")
    chosen = ffi.new("ma_backend[]", [Backend[backend].value])
    if lib.ma_context_init(chosen, 1, ffi.NULL, context) != lib.MA_SUCCESS:
        return []
    try:
        infos, count = ffi.new("ma_device_info **"), ffi.new("ma_uint32 *")
        asked = (
            (ffi.NULL, ffi.NULL, infos, count) if capture else (infos, count, ffi.NULL, ffi.NULL)
        )
        if lib.ma_context_get_devices(context, *asked) != lib.MA_SUCCESS:
            return []
        devices = []
        for info in (infos[0][index] for index in range(count[0])):
            raw_id = bytes(ffi.buffer(ffi.addressof(info.id)))
            name = ffi.string(info.name).decode(errors="replace")
            devices.append(Device(name, endpoint_of(backend, raw_id), backend, raw_id))
        return devices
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
