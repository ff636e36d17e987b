"""What a record calls a pack's steps, things and rooms, in both languages at once."""

from collections.abc import Mapping
from typing import Any

from drillbay.formats.equipment.pieces import owner_of
from drillbay.formats.pack import Pack
from drillbay.formats.scene import Language, Text
from drillbay.formats.schema2.wording import PLACEHOLDER
from drillbay.ui.direction import isolate

_STEP = Text("Step {}", "الخطوة {}")
_PART_OF = Text("{} ({})")


def say(text: Text, language: Language) -> str:
    """A placeholder is shown as the trainee saw it: its name in brackets, with a question mark."""
    words = text.get(language)
    return PLACEHOLDER.sub(lambda found: f"[{found[1]}?]", words) if "[[" in words else words


def fill(sentence: Text, *values: Text | str | int) -> Text:
    """Fills the gaps in one of our own sentences. Each value keeps its own direction."""

    def filled(language: Language) -> str:
        words = (say(each, language) if isinstance(each, Text) else str(each) for each in values)
        return sentence.get(language).format(*map(isolate, words))

    return Text(filled("en"), filled("ar"))


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


def fine_clock(seconds: float) -> str:
    whole, tenths = divmod(round(round(seconds, 1) * 10), 10)
    return f"{clock(whole)}.{tenths}"


class Names:
    def __init__(self, pack: Pack) -> None:
        self._installation, self._in_phases = pack.installation, pack.mission is not None
        keys = [task.key for task in pack.mission.tasks] if pack.mission else None
        self.steps = {
            keys[at] if keys else step.id: step.title or step.instruction or fill(_STEP, at + 1)
            for at, step in enumerate(pack.steps)
        }
        """Each title by its key, which in a mission is `PHASE:id`, in the pack's order."""
        scene = pack.scene
        self._labels = {spec.id: spec.label for spec in scene.objects}
        self._labels |= {zone.id: zone.label for zone in scene.zones}
        self._labels |= {each.id: each.label for panel in scene.panels for each in panel.buttons}
        self._rooms: dict[str, Text] = {}
        if pack.procedure:
            layout = pack.procedure.layout
            self._rooms = {space.zone: space.label or Text(space.id) for space in layout.spaces}
            self._rooms |= zip((zone.id for zone in layout.zones), layout.zone_labels, strict=True)

    def key(self, fields: Mapping[str, Any]) -> str:
        """Of the step that an event is about, or "" for none."""
        step = fields.get("step")
        key = f"{fields.get('phase')}:{step}" if self._in_phases else str(step)
        return key if key in self.steps else ""

    def step(self, key: str) -> Text:
        return self.steps.get(key, Text(key))

    def room(self, zone: str) -> Text:
        return self._rooms.get(zone) or Text(zone.removeprefix("zone-"))

    def thing(self, id: str) -> Text:
        """An object, a zone, a button, a unit, or a control with the unit that it is on."""
        unit, piece = owner_of(self._installation, id)
        if unit:
            name = unit.name or Text(unit.id)
            return fill(_PART_OF, piece.hotspot.label, name) if piece and piece.hotspot else name
        return self._labels.get(id) or Text(id)
