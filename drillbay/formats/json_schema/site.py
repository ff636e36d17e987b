"""What a layout and a facility scenario both have."""

from drillbay.formats.equipment.catalogue import builtin_types
from drillbay.formats.equipment.installation import AUDIO, CURRENT_ZONE, NARRATIVE, NARRATOR, PLAYER
from drillbay.formats.equipment.settings import MOST_SETTINGS
from drillbay.formats.facility.envelope import VERSION
from drillbay.formats.facility.procedure import PLAY, STOP, Narrative
from drillbay.formats.facility.pseudo_objects import SECONDS, STOP_MODES
from drillbay.formats.facility.rooms import PLACE
from drillbay.formats.facility.sounds import BUILTIN_SOUNDS, MOST_SOUNDS, OWN
from drillbay.formats.json_schema import terms as t
from drillbay.formats.json_schema.equipment import HEADING
from drillbay.formats.json_schema.equipment_types import INSTALLATION, PLACEMENT, PRESET, REACTION
from drillbay.formats.json_schema.terms import Keys, Schema


def place(about: str) -> Schema:
    return t.told(f"{about} (world m)", t.ref("place"))


def equipment_type(about: str) -> Schema:
    return t.suggested(about, builtin_types())


def sound_key(about: str) -> Schema:
    return t.suggested(about, (sound.key for sound in BUILTIN_SOUNDS), "string")


def _when(key: str, id: str, then: Keys) -> Schema:
    return {"if": {"properties": {key: {"const": id}}, "required": [key]}, "then": t.members(then)}


def _setting(keys: Keys, id: str, property: str, value: str, *rules: Schema) -> Schema:
    """What the three keys take depends on whether `id` names a pseudo-object."""
    sound: Keys = {
        property: sound_key("The key of a sound"),
        value: t.choice("Whether it starts or stops", (PLAY, STOP)),
    }
    narration: Keys = {
        property: t.choice("The narrator's one property", (NARRATIVE.key,)),
        value: t.told("The words, alone or with how long they stay", t.ref("narrative")),
    }
    narrated = {**_when(id, NARRATOR, narration), "else": t.members({value: keys[f"{value}!"]})}
    named: Keys = {
        f"{id}!": t.suggested("A unit, one of its parts, audio or narrator", (AUDIO, NARRATOR)),
        f"{value}!": {"description": keys[f"{value}!"]["description"]},
    }
    return {**t.record({**keys, **named}), "allOf": [_when(id, AUDIO, sound), narrated, *rules]}


_AXES: Keys = {
    "x!": t.number("Across the floor plan", PLACE),
    "y": t.number("Above the floor", PLACE, 0),
    "z!": t.number("Down the floor plan", PLACE),
}
_NARRATIVE: Keys = {
    "text!": t.text("The words. Empty text clears those before."),
    "stopMode": t.loose_choice("How long they stay", STOP_MODES, Narrative.stop, "[-_ ]?"),
    "seconds": t.number("How long timed ones stay", SECONDS),
}
_SOUND: Keys = {
    "key!": t.told(f"Its name, which begins with {OWN}", {"type": "string", "pattern": f"^{OWN}"}),
    "src!": t.string("The path of its file"),
    "loop": t.boolean("It repeats until it is stopped", False),
}
_REACTION: Keys = {
    **REACTION,
    "whenObjectId!": t.suggested("A unit, one of its parts, or player", (PLAYER,)),
}
_ZONE: Keys = {"whenProperty": t.choice("The player's one property", (CURRENT_ZONE.key,))}

ENVELOPE: Keys = {
    **{key: HEADING[key] for key in ("$schema", "id", "title", "plugins")},
    "version": t.told("Of the format", {"const": VERSION}, VERSION),
}
STANDING: Keys = {
    "id!": t.name("Unique among equipment and decorations"),
    "position!": place("The middle of its foot, or of a wall type's back"),
    "rotation": t.rotation("Its front is +Z. Its turn, as XYZ Euler angles"),
    "space": t.name("The space that it is in. Without it, the first that it stands in."),
}
UNIT: Keys = {
    **STANDING,
    **PLACEMENT,
    "type!": equipment_type("A built-in type, or one of the custom ones"),
}
FITTINGS: Keys = {
    **INSTALLATION,
    "preConditions": t.told(
        "How values start",
        t.listed(_setting(PRESET, "objectId", "property", "value"), MOST_SETTINGS),
    ),
    "stateReactions": t.told(
        "What one value does to another",
        t.listed(
            _setting(
                _REACTION,
                "thenObjectId",
                "thenProperty",
                "thenValue",
                _when("whenObjectId", PLAYER, _ZONE),
            ),
            MOST_SETTINGS,
        ),
    ),
    "sounds": t.records("Sound files of your own", _SOUND, MOST_SOUNDS),
}
DEFINITIONS: dict[str, Schema] = {
    "place": t.either(t.row(PLACE, 3), t.record(_AXES)),
    "narrative": t.either(t.record(_NARRATIVE), t.ref("text")),
}
