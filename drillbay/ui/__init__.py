"""Spatial panels and text layout, with no GL."""
