"""How many things a pack may hold, and the ranges that keep absurd numbers from the physics."""

from drillbay.formats.fields import Span

MOST_OBJECTS = MOST_ZONES = 5000
MOST_PANELS, MOST_BUTTONS = 100, 48
MOST_LINES = 100
MOST_STEPS = MOST_QUESTIONS = 1000
MOST_OPTIONS = 8
MOST_ASSEMBLIES = 1000
MOST_PARTS, MOST_PACK_PARTS = 5000, 50_000
"""Of one object and of all together, with every `repeat` and `use` counted out."""
POINTS_PER_PART = 16
"""A lathe, a prism or a tube counts as one part for each so many of its points, and a hull or a
mesh for each so many of its points or triangles."""
DEEPEST_GROUP = 16
MOST_POINTS, MOST_HOLES = 256, 32
MOST_MESH_POINTS = MOST_TRIANGLES = 50_000
MOST_SNAP_PAIRS = 2_000_000
MOST_IN_LIST = 100
"""Of any other list."""

POSITION = Span(-100.0, 100.0, "m")
ANGLE = Span(-1000.0, 1000.0, "rad")
SIZE = Span(0.0001, 100.0, "m")
MASS = Span(0.001, 1000.0, "kg")
SHARE = Span(0.0, 1.0)
TOLERANCE = Span(0.001, 3.1416, "rad")
PRESSURE = Span(0.0001, 10_000.0, "bar")
POINTS = Span(0.0, 1_000_000.0)
