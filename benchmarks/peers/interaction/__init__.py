"""Two hands among many parts and zones: the whole tick."""
