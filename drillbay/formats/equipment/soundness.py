"""What can be wrong between the hotspots of one type."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from drillbay.formats.equipment.meanings import Meanings
from drillbay.formats.equipment.pieces import DEEPEST_RIDE
from drillbay.formats.equipment.types import EquipmentType, Hotspot, states_of
from drillbay.formats.fields import Fields, Value
from drillbay.formats.problems import quoted, suggestion

Written = Sequence[tuple[Hotspot, Fields]]


class Mention(NamedTuple):
    """A key that a type refers to, and perhaps a value of it."""

    place: Value
    key: str
    word: str | None = None
    given: bool = False
    """The key is given this value, as against being compared with it."""


def check_mentions(hotspots: Sequence[Hotspot], mentions: Sequence[Mention]) -> None:
    sharing: dict[str, list[Hotspot]] = {}
    for each in hotspots:
        sharing.setdefault(each.key, []).append(each)
    meanings, allowed = Meanings(hotspots), {key: states_of(each) for key, each in sharing.items()}
    for place, key, word, given in mentions:
        if key not in sharing:
            place.error(f"no hotspot has the key {quoted(key)}.{suggestion(key, sharing)}")
        elif word is not None and allowed[key] and meanings.of(key, word) not in allowed[key]:
            worked = any(each.is_control for each in sharing[key])
            if not (word or worked):  # A reading may be blank.
                continue
            states = ", ".join(map(quoted, allowed[key][:12]))
            complain = place.error if given and worked else place.warn
            complain(f"{quoted(word)} is no state of {quoted(key)}. Choose from {states}.")


def check_names(written: Written) -> None:
    keys, meant = {each.key for each, _ in written}, dict[tuple[str, str], str]()
    spellings: dict[str, str] = {}
    for each, fields in written:
        loose = unicodedata.normalize("NFKC", each.key).casefold().strip(" .")
        if (twin := spellings.setdefault(loose, each.key)) != each.key:
            fields["key"].warn(
                f"it is nearly the key {quoted(twin)}, and has a value of its own. To share one, "
                "spell them alike."
            )
        if each.key == "version":
            fields["key"].error(
                'a snapshot has a "version" of its own. Choose another key, and keep this name as '
                'its "property".'
            )
        shadowed = not each.part and each.alias in keys and each.alias != each.key
        first = each.alias if shadowed else meant.setdefault((each.part, each.alias), each.key)
        if each.alias and first != each.key:
            fields["property"].error(
                f"{quoted(each.alias)} already stands for the key {quoted(first)} here. Choose "
                'another name, or another "part".'
            )
        if each.whole and not each.pick_event:
            fields["pickEvent"].required("the event that picking the whole unit raises")
        if each.whole and not each.active_when:
            fields["activeWhen"].error("missing, so no other part could be used. Say when it acts.")


def check_followers(written: Written) -> None:
    sources: dict[str, str] = {}
    for each, fields in written:
        if each.follows and sources.setdefault(each.key, each.follows.key) != each.follows.key:
            first = quoted(sources[each.key])
            fields["follows"].error(f"{quoted(each.key)} already follows {first}. Remove one.")
    sound: set[str] = set()
    for each, fields in written:
        chain, key = dict[str, None](), each.key
        while key in sources and key not in chain and key not in sound:
            chain[key], key = None, sources[key]
        if key not in chain:
            sound.update(chain)
        elif key == each.key and each.follows:
            sound.update(chain)
            ring = " follows ".join(map(quoted, [*list(chain)[:6], key]))
            fields["follows"].error(f"a value cannot follow itself: {ring}. Remove one link.")


def check_covers(written: Written) -> None:
    """A key can be worked if one of its controls is in the open, or behind a key that can."""
    controls = [(each, fields) for each, fields in written if each.is_control]
    shut, behind = {each.key for each, _ in controls}, dict[str, list[str]]()
    for each, _ in controls:
        behind.setdefault(each.behind if each.behind in shut else "", []).append(each.key)
    opened = [""]
    for cover in opened:
        opened += behind.pop(cover, ())
    for each, fields in controls:
        if each.behind in behind and _is_in_a_ring(each.key, behind):
            fields["behind"].error(
                f"nobody could open {quoted(each.behind)}, which is itself behind this. Remove one "
                '"behind".'
            )
            return


def _is_in_a_ring(key: str, behind: Mapping[str, list[str]]) -> bool:
    reached, seen = list(behind.get(key, ())), set[str]()
    for each in reached:
        if each not in seen:
            seen.add(each)
            reached += behind.get(each, ())
    return key in seen


def check_riders(kind: EquipmentType, written: Written) -> None:
    moved = {"", *(part.binding.key for part in kind.moving)}
    moving = moved | {each.binding.key for each, _ in written if each.binding}
    keys = {each.key for each, _ in written}
    for each, fields in written:
        if each.carrier in keys and each.carrier not in moving:
            fields["ridesOn"].warn(f'{quoted(each.carrier)} moves nothing. Add a "stateBinding".')
    for _ in range(DEEPEST_RIDE):
        carried = (h for h, _ in written if h.carrier in moved or h.carrier not in moving)
        moved = moved | {each.binding.key for each in carried if each.binding}
    for each, fields in written:
        if each.carrier in moving and each.carrier not in moved:
            fields["ridesOn"].error(
                f"it would ride on itself, or on more than {DEEPEST_RIDE} pieces. Remove one "
                '"ridesOn".'
            )
            return
