"""The drill in a window, worked by mouse and keyboard."""

from drillbay.devices.desktop.display import Desktop
from drillbay.devices.desktop.legend import CONTROLS, controls_for

__all__ = ["CONTROLS", "Desktop", "controls_for"]
