"""A pack's objects."""

from collections.abc import Mapping
from dataclasses import replace

from drillbay.formats.fields import Fields, Span
from drillbay.formats.ids import Ids
from drillbay.formats.scene import Marking, ObjectSpec, Shape, Text, ZoneSpec
from drillbay.formats.schema1 import mechanisms
from drillbay.formats.schema1.assets import Share, is_clip
from drillbay.formats.schema1.bodies import with_body
from drillbay.formats.schema1.limits import MOST_IN_LIST
from drillbay.formats.schema1.modelled import with_model
from drillbay.formats.schema1.parts import Parts
from drillbay.formats.schema1.placement import read_frame
from drillbay.formats.schema1.polyhedra import check_meshes
from drillbay.formats.schema1.shapes import PLAIN_CUBE
from drillbay.formats.schema1.vessels import with_sampling
from drillbay.kernels.rotation import UPRIGHT
from drillbay.kernels.vector import ZERO

_MARKING = Marking(Text())


def is_carried(spec: ObjectSpec) -> bool:
    return spec.grab is not None and spec.hinge is None and spec.joint is None


def read_object(
    fields: Fields,
    id: str,
    ids: Ids,
    parts: Parts,
    zones: Mapping[str, ZoneSpec],
    share: Share | None,
    is_lid: bool,
) -> ObjectSpec:
    """All but `snaps_to`, which depends on every zone, and a `button` that only a goal implies."""
    home = zones.get(ids.find(fields["home"], "zone"))
    start = (home.position, home.orientation or UPRIGHT) if home else (ZERO, UPRIGHT)
    position, orientation = read_frame(fields, start)
    hinge = mechanisms.read_hinge(fields["hinge"])
    tool = fields["tool"].boolean(False)
    carried = fields["grabbable"].boolean(tool and not hinge)
    grab = mechanisms.read_grab(fields["grab"])
    animation = fields["animation"]
    spec = ObjectSpec(
        id=id,
        shapes=parts.shapes_of(fields) or (() if share else _default_shapes(fields)),
        label=fields["label"].text(),
        position=position,
        orientation=orientation,
        markings=tuple(map(read_marking, fields["markings"].records(MOST_IN_LIST))),
        grab=grab if carried or hinge else None,
        tray=mechanisms.read_tray(fields["tray"]),
        tool=tool,
        button="button" if fields["pokeable"].boolean(False) else None,
        on=fields["state"].switch(False),
        home=home.id if home and carried else None,
        hinge=hinge,
        motion=None if is_clip(animation) else mechanisms.read_motion(animation),
        gauge=mechanisms.read_gauge(fields["gauge"], ids),
    )
    if share:
        spec = with_model(spec, fields, share, is_lid)
        spec = replace(spec, shapes=spec.shapes or (PLAIN_CUBE,))
    elif is_clip(animation) and not (fields["asset"].given or fields["node"].given):
        animation.error('only a model has clips. Give the object an "asset", or use "spin".')
    # Any object can be inspected, so this says nothing new.
    fields["inspectable"].boolean(True)
    _check(fields, spec, carried)
    spec = with_body(spec, fields, ids)
    check_meshes(spec, fields)
    return with_sampling(spec, fields, ids)


def _default_shapes(fields: Fields) -> tuple[Shape, ...]:
    if any(fields[key].given for key in ("markings", "gauge", "regolith")):
        return ()
    shaped = any(fields[key].given for key in ("asset", "node", "primitive", "parts"))
    # Only a mission's reader asks for a control, which then takes the cube's place.
    if not (shaped or "control" in fields.unknown()):
        fields.whole.warn('it has no "primitive" or "parts", so it is drawn as a 5 cm cube.')
    return (PLAIN_CUBE,)


def _check(fields: Fields, spec: ObjectSpec, carried: bool) -> None:
    if spec.hinge and carried:
        fields["grabbable"].error('a hinge stays in its place. Remove "grabbable" or "hinge".')
    if spec.hinge and spec.motion:
        fields["animation"].error('only hands turn a hinge. Remove "animation" or "hinge".')
    if spec.grab and not spec.shapes:
        fields.whole.error('a hand has nothing to take hold of. Give it a "primitive" or "parts".')
    if fields["grab"].given and not spec.grab:
        fields["grab"].warn('it has no effect. Add "grabbable": true, or a "hinge".')


def read_marking(fields: Fields) -> Marking:
    position, orientation = read_frame(fields)
    return Marking(
        text=fields["text"].required("the words to show").text(),
        position=position,
        orientation=orientation,
        height=fields["height"].number(Span(0.001, 2.0, "m"), _MARKING.height),
        width=fields["width"].number(Span(0.002, 20.0, "m"), _MARKING.width),
        color=fields["color"].color(_MARKING.color),
    )
