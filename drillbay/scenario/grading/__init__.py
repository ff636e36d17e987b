"""Grades a layout that somebody has built, by a scenario's rules."""
