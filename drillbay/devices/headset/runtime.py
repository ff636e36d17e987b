"""The OpenXR instance: which runtime this is, what it offers, and whether it has a headset."""

import ctypes
import os
from contextlib import suppress
from typing import Any

import xr

from drillbay.devices.headset import advice
from drillbay.devices.headset.advice import HeadsetError
from drillbay.devices.headset.calls import check, code_of

OPENGL = "XR_KHR_opengl_enable"
LOCAL_FLOOR = "XR_EXT_local_floor"
HAND_TRACKING = "XR_EXT_hand_tracking"
REFRESH_RATE = "XR_FB_display_refresh_rate"
AUDIO_GUID = "XR_OCULUS_audio_device_guid"
_WANTED = (OPENGL, LOCAL_FLOOR, HAND_TRACKING, REFRESH_RATE, AUDIO_GUID)

_API_VERSION = (1, 0, 34)  # SteamVR refuses 1.1
_AUDIO_NAME_SIZE = 128  # XR_MAX_AUDIO_DEVICE_STR_SIZE_OCULUS
# pyopenxr declares this one on Windows only, and passes its buffer by value.
_GET_AUDIO_GUID = ctypes.CFUNCTYPE(ctypes.c_int, xr.Instance, ctypes.POINTER(ctypes.c_wchar))


class Runtime:
    """Making one may block for as long as the runtime likes. It never touches OpenGL."""

    def __init__(self) -> None:
        # The loader would print several lines for each try at a runtime that is down.
        os.environ.setdefault("XR_LOADER_DEBUG", "none")
        listed = {
            extension.extension_name.decode()
            for extension in xr.enumerate_instance_extension_properties()
        }
        if OPENGL not in listed:
            raise HeadsetError("The active OpenXR runtime has no OpenGL.", advice.CHOOSE_RUNTIME)
        self.extensions = tuple(name for name in _WANTED if name in listed)
        about = xr.ApplicationInfo(
            application_name="drillbay",
            engine_name="drillbay",
            api_version=xr.Version(*_API_VERSION),
        )
        self.instance: Any = xr.create_instance(
            xr.InstanceCreateInfo(application_info=about, enabled_extension_names=self.extensions)
        )
        self.system: Any = None
        self.headset: str | None = None
        self.tracks_hands = False
        self.least_gl = (0, 0)
        try:
            self.name = _text(xr.get_instance_properties(self.instance).runtime_name)
        except xr.XrException:
            self.close()
            raise

    def find_headset(self) -> bool:
        """Whether one is connected now. If so, fills in what is known of it."""
        wanted = xr.SystemGetInfo(form_factor=xr.FormFactor.HEAD_MOUNTED_DISPLAY)
        try:
            self.system = xr.get_system(self.instance, wanted)
        except xr.FormFactorUnavailableError:
            return False
        hands = xr.SystemHandTrackingPropertiesEXT()
        properties = xr.SystemProperties(next=hands if HAND_TRACKING in self.extensions else None)
        check(xr.raw_functions.xrGetSystemProperties(self.instance, self.system, properties))
        self.headset = _text(properties.system_name)
        self.tracks_hands = bool(hands.supports_hand_tracking)
        needs = xr.get_opengl_graphics_requirements_khr(self.instance, self.system)
        least = needs.min_api_version_supported
        self.least_gl = least.major, least.minor
        return True

    def audio_device(self) -> str | None:
        """The Windows endpoint id of the headset's speakers, where the runtime tells it."""
        if AUDIO_GUID not in self.extensions:
            return None
        name = ctypes.create_unicode_buffer(_AUDIO_NAME_SIZE)
        with suppress(xr.XrException):
            ask = self.function("xrGetAudioOutputDeviceGuidOculus", _GET_AUDIO_GUID)
            check(ask(self.instance, name))
            return name.value or None
        return None

    def function(self, name: str, prototype: Any) -> Any:
        """One of an extension's functions."""
        return ctypes.cast(xr.get_instance_proc_addr(self.instance, name), prototype)

    def path(self, text: str) -> Any:
        return xr.string_to_path(self.instance, text)

    def close(self) -> None:
        """SteamVR on Linux may never return from this."""
        with suppress(xr.XrException):
            xr.destroy_instance(self.instance)


def explain(error: Any) -> HeadsetError:
    """Why no instance, or no headset, could be had."""
    code = code_of(error)
    if isinstance(error, xr.RuntimeUnavailableError):
        return HeadsetError(f"No OpenXR runtime is active ({code}).", advice.CHOOSE_RUNTIME)
    if isinstance(error, xr.FormFactorUnavailableError):
        return advice.no_headset("The OpenXR runtime")
    if isinstance(error, xr.ApiLayerNotPresentError):
        return HeadsetError(f"An OpenXR layer is missing ({code}).", "Unset XR_ENABLE_API_LAYERS.")
    return HeadsetError(f"The OpenXR runtime did not start ({code}).", advice.START_RUNTIME)


def _text(name: bytes) -> str:
    return name.decode(errors="replace").strip()
