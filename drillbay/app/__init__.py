"""The frame loop, the wiring and the command line."""
