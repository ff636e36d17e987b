"""Sound: synthesised cues, placed round the listener's head and played through miniaudio."""

from drillbay.devices.audio.report import AudioReport, probe
from drillbay.devices.audio.speaker import Speaker, open_speaker

__all__ = ["AudioReport", "Speaker", "open_speaker", "probe"]
