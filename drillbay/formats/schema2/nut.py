"""The nut of a mission's `world.fx`."""

from drillbay.formats.effects import NutFx
from drillbay.formats.fields import Span, Value
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema2.goals import TURNS
from drillbay.formats.schema2.phases import Plan
from drillbay.kernels.vector import X

_SLIDE = Span(-1.0, 1.0, "m")


def read_nut(value: Value, plan: Plan, equipment: Equipment) -> NutFx | None:
    if not value.given:
        return None
    fields = value.fields()
    return NutFx(
        object=equipment.ids.find(fields["object"].required("the id of the nut"), "object"),
        axis=fields["axis"].direction(X),
        turns=fields["turns"].number(TURNS, 3.0),
        travel=fields["travel"].number(_SLIDE, 0.0),
        open_task=plan.find_task(fields["openTask"]),
        torque_task=plan.find_task(fields["torqueTask"]),
    )
