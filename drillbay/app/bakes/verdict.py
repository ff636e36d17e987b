"""Judges whether a bake still holds: for a pack as it is now, and under today's solver."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from drillbay.app.bakes.baking import simulate
from drillbay.app.console import log
from drillbay.app.reply import JUDGED_AGAINST, Reply
from drillbay.errors import UnusableError
from drillbay.formats.loading import load_pack, load_source
from drillbay.formats.pack import Pack
from drillbay.records.bake.assembly import differing_parts, fidelity_of, reviewed
from drillbay.records.bake.contents import Bake
from drillbay.records.bake.identity import invalidations

_NAMED = 4  # changed places for each cause


def verify(bake: Bake, against: str | None, overrides: Sequence[str], again: bool) -> Reply:
    """With `again`, and if nothing invalidates it, it also simulates the bake's own pack."""
    baked, now = _packs(bake, against, overrides)
    causes = invalidations(bake.record, baked, now)
    objections = [_in_words(cause) for cause in causes]
    if causes and against and (made_with := bake.record["overrides"]):
        objections.append(f"It was baked with these values set: {' '.join(made_with)}")
    said = f"it still holds for {against or 'its pack with these values'}"
    if not bake.approved:
        said += ", though it is not approved"
    if again and not causes:
        same = "simulating it again gives the same bake"
        said = f"{same}, and {said}" if against or overrides else same
        if parts := _resimulated(bake, baked or bake.pack()):
            objections.append(f"Simulating it again gives another {', '.join(parts)}.")
    data = {"verified": not objections, "invalidated_by": causes}
    if not objections:
        return Reply(data, f"verified: {said}")
    error = "\n".join([f"{bake.name}: not verified.", *objections])
    return Reply(data, "not verified", error, JUDGED_AGAINST)


def _packs(bake: Bake, against: str | None, overrides: Sequence[str]) -> tuple[Pack | None, Pack]:
    if against is None:
        own, source = bake.pack(), bake.source
        changed = replace(source, overrides=(*source.overrides, *overrides))
        return own, load_source(changed).pack if overrides else own
    loaded = load_pack(against, overrides)
    for warning in loaded.warnings:
        log(str(warning))
    with suppress(UnusableError):
        return bake.pack(), loaded.pack
    return None, loaded.pack


def _resimulated(bake: Bake, pack: Pack) -> list[str]:
    again, runs = simulate(bake.name, pack, bake.record["deterministic_seed"], fidelity_of(bake))
    parts = differing_parts(bake, again)
    if bake.approved and not reviewed(again, runs, ()).approved:
        parts.append("approval")
    return parts


def _in_words(cause: dict[str, Any]) -> str:
    changed = cause["changed"]
    more = f" and {len(changed) - _NAMED} more" if len(changed) > _NAMED else ""
    places = f": {', '.join(changed[:_NAMED])}{more}" if changed else ""
    return f"Invalidated by {cause['cause']}{places}. Make a new bake."
