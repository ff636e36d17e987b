"""Tells the runtime's own components from those of plugins."""

import importlib
import pkgutil

from drillbay import components
from drillbay.ecs import Component


def is_builtin_component(name: str) -> bool:
    for module in pkgutil.iter_modules(components.__path__, f"{components.__name__}."):
        found = getattr(importlib.import_module(module.name), name, None)
        if isinstance(found, type) and issubclass(found, Component):
            return True
    return False
