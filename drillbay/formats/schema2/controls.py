"""The `control` of a mission's objects."""

from dataclasses import replace

from drillbay.formats.control_shapes import body_of
from drillbay.formats.fields import Fields
from drillbay.formats.scene import Text
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema1.limits import SHARE
from drillbay.formats.schema1.shapes import PLAIN_CUBE
from drillbay.formats.station import ControlKind, ControlSpec

_WORDS: dict[ControlKind, tuple[Text, Text]] = {
    "rotary": (Text("ON", "تشغيل"), Text("OFF", "إيقاف")),
    "breaker": (Text("CLOSED", "موصول"), Text("OPEN", "مفصول")),
    "valve": (Text("OPEN", "مفتوح"), Text("SHUT", "مغلق")),
    "gauge": (Text(), Text()),
}
"""For on and for off, unless the pack has its own."""


def read_controls(equipment: Equipment) -> dict[str, ControlSpec]:
    """Gives each of their objects its shapes and its toggle."""
    written = [(id, each) for id, each in equipment.written.items() if each["control"].given]
    return {id: _read(id, fields, equipment) for id, fields in written}


def _read(id: str, owner: Fields, equipment: Equipment) -> ControlSpec:
    spec, fields = equipment.objects[id], owner["control"].fields()
    kind = fields["type"].choice(_WORDS, None) or "rotary"
    if spec.grab or spec.dynamic or spec.joint or spec.motion:
        owner["control"].error(
            'a control stays in its place. Remove "control", or what makes this object move.'
        )
    label, plate = fields["label"].text() or spec.label, fields["plate"].boolean(True)
    equipment.objects[id] = replace(
        spec,
        shapes=(*body_of(kind, plate), *(s for s in spec.shapes if s is not PLAIN_CUBE)),
        label=spec.label or label,
        button=spec.button if kind == "gauge" else "toggle",
        on=fields["state"].switch(spec.on),
    )
    if kind == "gauge":
        equipment.gauges.add(id)
    on, off = _WORDS[kind]
    return ControlSpec(
        id=id,
        kind=kind,
        label=label,
        on=fields["on"].text() or on,
        off=fields["off"].text() or off,
        value=fields["value"].number(SHARE, 0.0),
        plate=plate,
        labels=fields["labels"].boolean(True),
    )
