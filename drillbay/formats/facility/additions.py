"""Reads the equipment that a scenario brings to its layout: temporary items and the toolbox."""

from collections import Counter

from drillbay.formats.equipment.catalogue import Catalogue
from drillbay.formats.equipment.installation import Unit
from drillbay.formats.equipment.placements import Placements
from drillbay.formats.facility.layout import Layout
from drillbay.formats.facility.layouts import MOST_ITEMS
from drillbay.formats.facility.rooms import Rooms
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.ids import Ids
from drillbay.formats.problems import quoted
from drillbay.kernels.rotation import UPRIGHT
from drillbay.kernels.vector import Vec, Y, along

MOST_ON_A_BELT = 24
_HIP = 0.95  # m


def read_units(top: Fields, layout: Layout, catalogue: Catalogue, spawn: Vec) -> tuple[Unit, ...]:
    """The layout's, and then the scenario's own."""
    placements, ids, rooms = (
        Placements(catalogue, layout.installation.units),
        Ids(),
        Rooms.of(layout),
    )
    for fields in top["scenarioEquipment"].records(MOST_ITEMS):
        key = "equipmentType" if fields["equipmentType"].given else "type"
        placements.read(fields, ids.claim(fields["id"], "equipment"), rooms.read_frame(fields), key)
    _read_toolbox(top["toolbox"], placements, catalogue, along(spawn, Y, _HIP))
    return placements.finish()


def _read_toolbox(value: Value, placements: Placements, catalogue: Catalogue, hip: Vec) -> None:
    counts = Counter[str]()
    for fields in value.records(MOST_ON_A_BELT):
        named = fields["equipmentType"].required("the type of a tool")
        count = fields["count"].integer(Span(0, MOST_ON_A_BELT), 1)
        if (name := named.string(None)) is None:
            continue
        if (kind := catalogue.get(name)) is None:
            named.error(catalogue.unknown(name))
            continue
        if not kind.fits_a_belt:
            named.error(
                f"{quoted(name)} does not go on a belt, which takes tools, PPE and lockout "
                'accessories. Place it in "scenarioEquipment".'
            )
        for _ in range(count):
            counts[name] += 1
            id = f"toolbox:{name}-{counts[name]}"
            placements.add(
                Unit(id, kind, (hip, UPRIGHT), tool_category=kind.tool_category, on_belt=True),
                named,
            )
    if counts.total() > MOST_ON_A_BELT:
        value.error(f"it holds {counts.total()} items, and a belt takes {MOST_ON_A_BELT}.")
