"""Builds a world from a description, then ticks, snapshots and hashes it."""
