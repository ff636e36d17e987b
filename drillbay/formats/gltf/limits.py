"""What a model may hold, and the smaller budget that a Quest draws with ease."""

LARGEST_FILE = 256 << 20
"""Bytes, of a model with the files that it names."""
LARGEST_JSON = 32 << 20
MOST_NUMBERS = 100_000_000
"""In all of its accessors, once decoded."""
MOST_ITEMS = 50_000
"""Of nodes, or of any other list."""
MOST_DRAWS = 20_000
MOST_TRIANGLES = 2_000_000
MOST_VERTICES = 3 * MOST_TRIANGLES
"""Drawn in the default scene, with every copy and every morph target counted."""
LARGEST_IMAGE, MOST_PIXELS = 8192, 1 << 28
FARTHEST = 1e9
"""Of any number, so that products of them stay finite."""

QUEST_TRIANGLES, QUEST_IMAGE, QUEST_MATERIALS = 150_000, 2048, 8
