"""The fabric of a building: its doorways, walls, floors and ceilings, and what is in the way."""
