"""A pack's zones, and which of them takes which object."""

from collections.abc import Mapping
from dataclasses import replace
from typing import get_args

from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.ids import Ids
from drillbay.formats.problems import quoted
from drillbay.formats.scene import Cue, ObjectSpec, ZoneSpec
from drillbay.formats.schema1 import limits
from drillbay.formats.schema1.objects import is_carried
from drillbay.formats.schema1.placement import read_orientation
from drillbay.kernels.vector import ZERO

CUES: tuple[Cue, ...] = get_args(Cue)

_RADIUS = Span(0.001, 20.0, "m")


def read_zone(fields: Fields, id: str) -> ZoneSpec:
    safety = fields["kind"].choice(("snap", "safety"), "snap") == "safety"
    zone = ZoneSpec(
        id=id,
        kind="safety" if safety else "snap",
        position=fields["position"].vector(limits.POSITION, ZERO),
        radius=fields["radius"].number(_RADIUS, 0.1 if safety else 0.07),
        label=fields["label"].text(),
        show_label=fields["showLabel"].boolean(safety),
        label_height=fields["labelHeight"].number(Span(-20.0, 20.0, "m"), 0.06),
        visible=fields["visible"].boolean(True),
    )
    if safety:
        return zone
    if fields["axis"].given and not fields["tolerance"].given:
        fields["axis"].warn('it has no effect. Add a "tolerance".')
    return replace(
        zone,
        orientation=read_orientation(fields["rotation"]),
        tolerance=fields["tolerance"].number(limits.TOLERANCE, None),
        axis=fields["axis"].direction(None),
        hold=fields["hold"].boolean(False),
        locks=fields["locks"].boolean(False),
        bands=_read_bands(fields["bands"]),
        cue=fields["cue"].choice(CUES, zone.cue),
    )


def _read_bands(value: Value) -> tuple[float, float] | None:
    bands = value.numbers(_RADIUS, "outer", "inner")
    if bands is None:
        return None
    if bands[0] < bands[1]:
        value.error("the outer band comes first. Swap the two numbers.")
    return bands[0], bands[1]


def with_snaps(
    objects: Mapping[str, ObjectSpec],
    zones: Mapping[str, ZoneSpec],
    written: Mapping[str, Fields],
    ids: Ids,
) -> dict[str, ObjectSpec]:
    """`objects` with `snaps_to`, in the order of the zones. `written` has the fields of both."""
    listed_by: dict[str, list[str]] = {id: [] for id in objects}
    open_zones = []
    for zone in zones.values():
        if zone.kind != "snap":
            continue
        accepts = written[zone.id]["accepts"]
        if not accepts.given:
            open_zones.append(zone.id)
        for id, item in ids.find_all(accepts, limits.MOST_OBJECTS, "object").items():
            listed_by[id].append(zone.id)
            if not is_carried(objects[id]):
                item.warn(f'{quoted(id)} can never snap here. Give it "grabbable": true.')

    order = {id: index for index, id in enumerate(zones)}
    result, pairs = dict(objects), 0
    lists: dict[tuple[str, ...], tuple[str, ...]] = {}  # Equal ones are kept once.
    for id, spec in objects.items():
        fields, snap_to = written[id], written[id]["snapTo"]
        named = ids.find_all(snap_to, limits.MOST_ZONES, "zone")
        named |= ids.find_all(fields["home"], 1, "zone") if spec.home else {}
        for zone_id, item in named.items():
            if zones[zone_id].kind != "snap":
                item.error(f"{quoted(zone_id)} is a safety zone. Name a snap zone.")
        if not is_carried(spec):
            if named:
                snap_to.warn('it has no effect. Add "grabbable": true.')
            continue
        takers = {*named, *listed_by[id], *(() if snap_to.given else open_zones)}
        pairs += len(takers)
        if pairs > limits.MOST_SNAP_PAIRS:
            fields.whole.stop(
                f"here the pack passes its limit of {limits.MOST_SNAP_PAIRS:,} pairs of an object "
                'and a zone that takes it. Give the zones "accepts" lists.'
            )
        in_order = tuple(sorted(takers, key=order.__getitem__))
        result[id] = replace(spec, snaps_to=lists.setdefault(in_order, in_order))
    return result
