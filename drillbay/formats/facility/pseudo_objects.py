"""Reads what is asked of `audio`, `narrator` and `player`."""

import re
from typing import get_args

from drillbay.formats.equipment.installation import (
    AUDIO,
    CURRENT_ZONE,
    NARRATIVE,
    NARRATOR,
    NO_ZONE,
    PLAYER,
    Setting,
)
from drillbay.formats.equipment.settings import PseudoReader
from drillbay.formats.equipment.values import Address
from drillbay.formats.facility.procedure import PLAY, STOP, Narrative, StopMode
from drillbay.formats.facility.sounds import BUILTIN_SOUNDS
from drillbay.formats.fields import Span, Value
from drillbay.formats.problems import quoted, suggestion

SECONDS = Span(0.0, 86_400.0, "s")
STOP_MODES: tuple[StopMode, ...] = get_args(StopMode)


class PseudoObjects:
    def __init__(self, zones: list[str]) -> None:
        self.zones = zones
        self.sounds = {sound.key: sound for sound in BUILTIN_SOUNDS}
        self.narratives: list[Narrative] = []

    @property
    def readers(self) -> dict[str, PseudoReader]:
        return {AUDIO: self._audio, NARRATOR: self._narrator, PLAYER: self._player}

    def zone(self, value: Value) -> str:
        id = value.required("the id of a zone").string(None)
        if id is not None and id not in self.zones:
            value.error(f"no zone {quoted(id)}.{suggestion(id, self.zones)}")
            return ""
        return id or ""

    def sound(self, value: Value) -> str:
        key = value.required("the key of a sound").string(None)
        if key is not None and key not in self.sounds:
            own = key.startswith("org:") and ' Add it to "sounds", with its file.'
            value.error(f"no sound {quoted(key)}.{own or suggestion(key, self.sounds)}")
            return ""
        return key or ""

    def _audio(self, property: Value, value: Value) -> Setting | None:
        key, order = self.sound(property), value.choice((PLAY, STOP), "")
        return Setting(Address(AUDIO, key), order) if key and order else None

    def _player(self, property: Value, value: Value) -> Setting | None:
        property.choice((CURRENT_ZONE.key,), None)
        zone = NO_ZONE if value.node.value == NO_ZONE else self.zone(value)
        return Setting(CURRENT_ZONE, zone) if zone else None

    def _narrator(self, property: Value, value: Value) -> Setting:
        property.choice((NARRATIVE.key,), None)
        written = value.node.value
        if isinstance(written, dict) and not written.keys() & {"en", "ar"}:
            fields = value.fields()
            stop = _stop_mode(fields["stopMode"])
            seconds = fields["seconds"]
            if stop == "timed":
                seconds.required("how long it shows")
            lasts = seconds.number(SECONDS, Narrative.seconds)
            text = fields["text"].required('the words, or "" to clear them').text()
            self.narratives.append(
                Narrative(text, stop, lasts if stop == "timed" else Narrative.seconds)
            )
        else:
            self.narratives.append(Narrative(value.text()))
        return Setting(NARRATIVE, str(len(self.narratives) - 1))


def _stop_mode(value: Value) -> StopMode:
    """However its words are joined."""
    letters = re.sub(r"[-_ ]", "", value.string("")).casefold()
    found = (mode for mode in STOP_MODES if mode.replace("_", "") == letters)
    return next(found, None) or value.choice(STOP_MODES, STOP_MODES[0])
