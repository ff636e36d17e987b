"""Plays a scenario in a facility."""
