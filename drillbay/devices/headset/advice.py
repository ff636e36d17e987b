"""What to tell someone whose headset will not start."""

import sys

from drillbay.errors import DeviceError

if sys.platform == "win32":
    CHOOSE_RUNTIME = (
        "Install and start Meta Link or SteamVR, and make it the active OpenXR runtime"
        " in its settings."
    )
    USE_DISCRETE_GPU = (
        "On a laptop with two GPUs, open Settings > System > Display > Graphics, add"
        f" {getattr(sys, '_base_executable', sys.executable)} and choose High performance."
    )
else:
    CHOOSE_RUNTIME = (
        "Install and start WiVRn, SteamVR or Monado, and make it the active OpenXR runtime"
        " or name its manifest in XR_RUNTIME_JSON."
    )
    USE_DISCRETE_GPU = (
        "On a laptop with two GPUs, run with DRI_PRIME=1 (AMD, Intel) or with"
        " __NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia (NVIDIA)."
    )
START_RUNTIME = "Start the headset's PC software, connect the headset to it, and try again."
CONNECT_HEADSET = "Connect the headset, put it on and start its link to this PC."


class HeadsetError(DeviceError):
    def __init__(self, problem: str, mend: str) -> None:
        super().__init__(f"{problem} {mend}")
        self.problem, self.mend = problem, mend


def import_failure(error: Exception) -> HeadsetError:
    return HeadsetError(
        f"OpenXR cannot be loaded ({str(error) or type(error).__name__}).",
        "A headset needs Windows or Linux, with the GPU maker's OpenGL driver installed.",
    )


def no_answer() -> HeadsetError:
    return HeadsetError("The OpenXR runtime has not answered.", START_RUNTIME)


def no_headset(runtime: str) -> HeadsetError:
    return HeadsetError(f"{runtime} has no headset.", CONNECT_HEADSET)
