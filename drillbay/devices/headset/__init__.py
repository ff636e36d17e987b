"""A tethered headset through OpenXR. `xr` is slow to import, so only using one imports it."""

from drillbay.devices.headset.display import Headset
from drillbay.devices.headset.options import HeadsetOptions
from drillbay.devices.headset.report import HeadsetReport, probe

__all__ = ["Headset", "HeadsetOptions", "HeadsetReport", "probe"]
