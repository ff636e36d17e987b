"""Voice chat: the microphone into packets, and others' packets into the mixer."""

from drillbay.team.voice.chat import VoiceChat
from drillbay.team.voice.packet import MOST_PACKET_BYTES

__all__ = ["MOST_PACKET_BYTES", "VoiceChat"]
