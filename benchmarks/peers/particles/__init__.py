"""Particles fly, are tested against the floor and a tray, and are removed where they land."""
