"""Attempt files, replay and exports."""
