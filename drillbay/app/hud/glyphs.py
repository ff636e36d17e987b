"""Makes the glyphs of all that an attempt may show, before its first frame."""

import string
from collections.abc import Iterator, Sequence
from itertools import islice

from drillbay.app.hud.facility import note_entry, phrases, rule_words
from drillbay.app.hud.keyboard import Layout
from drillbay.app.hud.team import phrases as team_phrases
from drillbay.app.hud.window import phrases as window_phrases
from drillbay.app.hud.words import Voice, own_texts, texts_in
from drillbay.formats.facility.procedure import Procedure
from drillbay.formats.pack import Pack
from drillbay.formats.scene import Text
from drillbay.formats.team import roles_of
from drillbay.ui.text import warm

_MOST_LABELS = 200
"""So many hold every letter that a layout is likely to use."""


def warm_glyphs(
    pack: Pack, say: Voice, trainee: str, controls: Sequence[tuple[Text, Text]], team: bool
) -> None:
    texts = [*own_texts(), *texts_in(tuple(controls))]
    texts += _facility_texts(pack, pack.procedure) if pack.procedure else texts_in(pack)
    if pack.mission:
        texts += texts_in(vars(window_phrases))
    if team:
        texts += texts_in((vars(team_phrases), vars(phrases), roles_of(pack), note_entry.MARKS))
        texts.append(Text("−"))
    if pack.mission or pack.procedure or team:
        texts.append(Text(string.ascii_letters + string.digits))
    keys = " ".join(key for layout in Layout for row in layout.value for key in row)
    warm([*map(say, texts), trainee, keys, string.punctuation + "°±·—…"], say.rtl)


def _facility_texts(pack: Pack, procedure: Procedure) -> Iterator[Text]:
    """Each type is looked through once, however many units and objects there are of it."""
    yield from (pack.title, note_entry.MARKS, *texts_in((vars(phrases), vars(rule_words))))
    told = procedure.steps, procedure.narratives, procedure.ticket, procedure.references
    yield from texts_in((*told, procedure.build))
    yield from (space.label for space in procedure.layout.spaces)
    units = pack.installation.units
    for kind in dict.fromkeys(unit.type for unit in units):
        yield kind.label
        for hotspot in kind.hotspots:
            yield from (hotspot.label, *(rule.message for rule in hotspot.requires))
    yield from islice((unit.label for unit in units if unit.label), _MOST_LABELS)
