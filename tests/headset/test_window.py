import subprocess
import sys

import pytest

from drillbay.devices.window import Window
from drillbay.errors import DeviceError


def test_a_window_opens_after_an_offscreen_context(x_display):
    """In a process of its own, since the failure ends it."""
    script = (
        "from drillbay.render.offscreen import offscreen_context; offscreen_context().release()\n"
        "from drillbay.devices.window import Window; print(Window('test', (64, 48)).size)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "(64, 48)\n"


def test_an_opengl_that_the_driver_lacks_is_a_device_error(x_display):
    with pytest.raises(DeviceError, match=r"no OpenGL 9\.9 window.*driver"):
        Window("test", (64, 48), version=(9, 9))
