"""Hands-on procedure training in tethered VR.

The Python API is what `__all__` names. The modules under this package are internal.
"""

__version__ = "0.1.0"

__all__ = ["__version__"]
