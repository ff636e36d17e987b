"""What `doctor` says about sound and voice chat."""

from dataclasses import dataclass

from drillbay.devices.audio import opus
from drillbay.devices.audio.hardware import MEND, MICROPHONE_MEND, find_microphones, find_outputs


@dataclass(frozen=True)
class VoiceReport:
    microphones: tuple[str, ...]
    opus: bool
    problem: str | None = None
    mend: str | None = None


@dataclass(frozen=True)
class AudioReport:
    devices: tuple[str, ...]
    problem: str | None = None
    mend: str | None = None
    voice: VoiceReport | None = None


def probe() -> AudioReport:
    """It opens no device and never raises."""
    try:
        names = tuple(output.name for output in find_outputs())
        voice = _voice(tuple(microphone.name for microphone in find_microphones()))
    except (ImportError, OSError) as error:
        mend = "Run: pip install --force-reinstall miniaudio"
        return AudioReport((), f"The sound library did not load: {error}", mend)
    if names:
        return AudioReport(names, voice=voice)
    return AudioReport((), "No sound output was found.", MEND, voice)


def _voice(microphones: tuple[str, ...]) -> VoiceReport:
    if problem := opus.problem():
        return VoiceReport(microphones, False, problem, opus.MEND)
    if not microphones:
        problem = "No microphone was found, so a team cannot hear you."
        return VoiceReport((), True, problem, MICROPHONE_MEND)
    return VoiceReport(microphones, True)
