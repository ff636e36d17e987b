"""Beds of regolith, the vessels that scoop them, and their lids."""

from collections.abc import Mapping
from dataclasses import replace

from drillbay.formats.bounds import object_box
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.ids import Ids
from drillbay.formats.problems import quoted
from drillbay.formats.scene import ObjectSpec, RegolithSpec, VesselSpec
from drillbay.formats.schema1.limits import SHARE, TOLERANCE
from drillbay.kernels.rotation import UPRIGHT, rotate
from drillbay.kernels.vector import Y

MOST_BEDS = 16
_BED = RegolithSpec((0.3, 0.05, 0.3))
_VESSEL = VesselSpec(0.01, 0.0, 0.05)
_PLACE = Span(-2.0, 2.0, "m")


def with_sampling(spec: ObjectSpec, fields: Fields, ids: Ids) -> ObjectSpec:
    bed, vessel = _read_bed(fields["regolith"]), _read_vessel(fields["vessel"], ids)
    if bed and (spec.grab or spec.dynamic or spec.joint or spec.motion):
        fields["regolith"].error("a bed never moves. Put it on a fixed object of its own.")
    elif bed and rotate(spec.orientation, Y)[1] < 1.0 - 1e-6:
        fields["regolith"].error('a bed is level. Keep its "rotation" to a turn about y.')
    if vessel and (spec.hinge or spec.joint or not (spec.grab or spec.dynamic)):
        fields["vessel"].error(
            'a vessel is a free body. Give it "grabbable" or "dynamic", and no "hinge" or "joint".'
        )
    if vessel and spec.shapes:
        low, high = object_box(replace(spec, orientation=UPRIGHT))
        if 2.0 * vessel.radius > min(high[0] - low[0], high[2] - low[2]) + 1e-6:
            fields["vessel"].error('the bore is wider than the object. Give a smaller "radius".')
    return replace(spec, regolith=bed, vessel=vessel)


def lid_of(fields: Fields) -> str:
    """The id that an object names as its lid, before that is checked."""
    vessel = fields["vessel"].node.value
    lid = vessel["lid"].value if isinstance(vessel, dict) and "lid" in vessel else None
    return lid if isinstance(lid, str) else ""


def check_sampling(specs: Mapping[str, ObjectSpec], written: Mapping[str, Fields]) -> None:
    """What can be judged only once every object has been read."""
    for id in [id for id, spec in specs.items() if spec.regolith][MOST_BEDS:][:1]:
        written[id]["regolith"].error(f"a pack may have {MOST_BEDS} beds. Remove the rest.")
    owners: dict[str, str] = {}
    parents = {spec.joint.parent for spec in specs.values() if spec.joint}
    for id, spec in specs.items():
        if spec.vessel is None:
            continue
        value, lid = written[id]["vessel"], specs.get(spec.vessel.lid or "")
        if id in parents or (lid and lid.id in parents):
            value.error('a vessel and its lid carry no joints. Give the joint another "parent".')
        if lid and (owner := owners.setdefault(lid.id, id)) != id:
            value.error(f"{quoted(lid.id)} is the lid of {quoted(owner)}. Give each its own lid.")
        elif lid and (problem := _lid_problem(lid)):
            value.error(f"{quoted(lid.id)} cannot be a lid: {problem}")


def _lid_problem(lid: ObjectSpec) -> str | None:
    if lid.vessel or lid.regolith:
        return "it is a vessel or a bed. Name a separate object."
    if lid.hinge or lid.joint or lid.motion:
        return 'it has to leave with the vessel. Remove its "hinge", "joint" or "animation".'
    if not (lid.grab or lid.dynamic or lid.mass):
        return 'it has no mass. Give it "grabbable", "dynamic" or a "mass".'
    if not any(shape.solid and shape.when != "snapped" for shape in lid.shapes):
        return 'it has no solid shape. Give it a "primitive" or "parts".'
    if any(shape.solid and shape.kind == "mesh" for shape in lid.shapes):
        return "a solid mesh never moves. Build it from other shapes."
    return None


def _read_bed(value: Value) -> RegolithSpec | None:
    if not isinstance(value.node.value, dict):
        value.expected('an object such as { "size": [0.3, 0.05, 0.2] }')
        return None
    fields = value.fields()
    size = fields["size"].required("the bed's [width, depth, length]")
    return RegolithSpec(
        size=size.vector(Span(0.01, 2.0, "m"), _BED.size),
        density=fields["density"].number(Span(10.0, 20_000.0, "kg/m^3"), _BED.density),
        pickup=fields["pickup"].number(SHARE, _BED.pickup),
    )


def _read_vessel(value: Value, ids: Ids) -> VesselSpec | None:
    if not isinstance(value.node.value, dict):
        value.expected('an object such as { "radius": 0.013, "bottom": -0.038, "mouth": 0.04 }')
        return None
    fields = value.fields()
    radius = fields["radius"].required("the radius of the bore")
    bottom = fields["bottom"].required("the y at which the bore starts").number(_PLACE, None)
    mouth = fields["mouth"].required("the y at which the bore opens").number(_PLACE, None)
    if bottom is None or mouth is None:
        bottom, mouth = _VESSEL.bottom, _VESSEL.mouth
    elif mouth - bottom < 0.001:
        fields["mouth"].error('the bore opens upward. Put this at least 1 mm above "bottom".')
        bottom, mouth = _VESSEL.bottom, _VESSEL.mouth
    for key in ("seat", "seal"):
        if fields[key].given and not fields["lid"].given:
            fields[key].warn('it has no effect. Name an object as the "lid".')
    seal = fields["seal"].fields()
    return VesselSpec(
        radius=radius.number(Span(0.003, 0.25, "m"), _VESSEL.radius),
        bottom=bottom,
        mouth=mouth,
        lid=ids.find(fields["lid"], "object") or None,
        seat=fields["seat"].vector(_PLACE, (0.0, mouth, 0.0)),
        seal_distance=seal["distance"].number(Span(0.0001, 0.5, "m"), _VESSEL.seal_distance),
        seal_angle=seal["angle"].number(TOLERANCE, _VESSEL.seal_angle),
        seal_force=seal["force"].number(Span(0.0, 10_000.0, "N"), _VESSEL.seal_force),
    )
