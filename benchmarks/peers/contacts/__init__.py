"""Boxes and capsules that are awake, resting apart and piled."""
