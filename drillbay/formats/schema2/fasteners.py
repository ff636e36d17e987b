"""The lockwire and the pin of a mission's `world.fx`."""

from drillbay.formats.effects import PinFx, WireFx
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema2.phases import Plan
from drillbay.kernels.vector import ZERO

_SLIDE = Span(-1.0, 1.0, "m")


def read_wire(value: Value, plan: Plan, equipment: Equipment) -> WireFx | None:
    if not value.given:
        return None
    fields = value.fields()
    return WireFx(read_object(fields, equipment), plan.find_task(fields["cutTask"]))


def read_pin(value: Value, plan: Plan, equipment: Equipment) -> PinFx | None:
    if not value.given:
        return None
    fields = value.fields()
    task, remove = (plan.find_task(fields[key]) for key in ("task", "removeTask"))
    return PinFx(read_object(fields, equipment), task, remove, fields["depth"].vector(_SLIDE, ZERO))


def read_object(fields: Fields, equipment: Equipment) -> str:
    return equipment.ids.find(fields["object"].required("the id of an object"), "object")
