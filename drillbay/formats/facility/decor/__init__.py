"""Decorations: what is in a layout to be seen, and has no state."""
