"""Hands-on procedure training in tethered VR.

The Python API is what `__all__` names, and `docs/api.md` is its manual. The modules under this
package are internal.
"""

import importlib
from typing import TYPE_CHECKING

__version__ = "0.1.0"

__all__ = [
    "Attempt",
    "Body",
    "Button",
    "Canvas",
    "Collider",
    "Component",
    "DrillbayError",
    "Equipment",
    "Flag",
    "Float",
    "Floats",
    "Goal",
    "Grabbable",
    "Grip",
    "Hand",
    "Hinge",
    "Input",
    "Int",
    "Line",
    "Link",
    "Pack",
    "Pilot",
    "Plugin",
    "Pointer",
    "Pose",
    "Simulation",
    "SnapZone",
    "Snapshot",
    "World",
    "__version__",
    "kernel",
    "load_pack",
    "read_attempt",
]

if TYPE_CHECKING:
    from drillbay.api.equipment import Equipment
    from drillbay.api.packs import load_pack
    from drillbay.api.plugin import Goal, Plugin, kernel
    from drillbay.api.simulation import Simulation, Snapshot
    from drillbay.autopilot.guest import Pilot
    from drillbay.components.body import Body
    from drillbay.components.collider import Collider
    from drillbay.components.grab import Grabbable, Grip
    from drillbay.components.hand import Hand
    from drillbay.components.hinge import Hinge
    from drillbay.components.input import Input
    from drillbay.components.line import Line
    from drillbay.components.pick import Button, Pointer
    from drillbay.components.pose import Pose
    from drillbay.components.snap import SnapZone
    from drillbay.ecs import Component, Flag, Float, Floats, Int, Link
    from drillbay.errors import DrillbayError
    from drillbay.formats.pack import Pack
    from drillbay.records.tables import Attempt, read_attempt
    from drillbay.render.canvas import Canvas
    from drillbay.sim.open_world import World
else:
    _HOMES = {
        "api.equipment": ("Equipment",),
        "api.packs": ("load_pack",),
        "api.plugin": ("Goal", "Plugin", "kernel"),
        "api.simulation": ("Simulation", "Snapshot"),
        "autopilot.guest": ("Pilot",),
        "components.body": ("Body",),
        "components.collider": ("Collider",),
        "components.grab": ("Grabbable", "Grip"),
        "components.hand": ("Hand",),
        "components.hinge": ("Hinge",),
        "components.input": ("Input",),
        "components.line": ("Line",),
        "components.pick": ("Button", "Pointer"),
        "components.pose": ("Pose",),
        "components.snap": ("SnapZone",),
        "ecs": ("Component", "Flag", "Float", "Floats", "Int", "Link"),
        "errors": ("DrillbayError",),
        "formats.pack": ("Pack",),
        "records.tables": ("Attempt", "read_attempt"),
        "render.canvas": ("Canvas",),
        "sim.open_world": ("World",),
    }

    def __getattr__(name: str) -> object:
        """Imports on first use, since numba alone would cost every command half a second."""
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(importlib.import_module(f"drillbay.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'drillbay' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)
