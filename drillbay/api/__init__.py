"""The parts of the Python API that join several packages. `drillbay.__all__` names all of it."""
