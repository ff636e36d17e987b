"""Bakes: a robot's sequence, simulated at three rates, checked and stored for good."""
