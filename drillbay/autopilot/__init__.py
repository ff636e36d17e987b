"""Plays a pack with virtual hands, planned from its goals."""
