"""The headset, the desktop and sound."""
