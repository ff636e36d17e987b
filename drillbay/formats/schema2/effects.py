"""A mission's `world.fx`."""

from drillbay.formats.effects import Effects, PressureFx
from drillbay.formats.fields import Fields
from drillbay.formats.fluid import FluidSpec
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema1.limits import SHARE
from drillbay.formats.schema2.engine import read_engine, read_xray
from drillbay.formats.schema2.fasteners import read_pin, read_wire
from drillbay.formats.schema2.leak import read_drips, read_liquid
from drillbay.formats.schema2.nut import read_nut
from drillbay.formats.schema2.phases import Plan


def read_effects(fx: Fields, plan: Plan, equipment: Equipment) -> tuple[Effects, FluidSpec | None]:
    leak = fx["leak"].fields()
    pressure = PressureFx(
        value=fx["pressure"].number(SHARE, PressureFx.value),
        isolated_flag=plan.find_flag(leak["pressureFlag"], "the line stays under pressure"),
        stop_task=plan.find_task(leak["stopTask"]),
        repaired_task=plan.find_task(leak["repairedTask"]),
        pressurised_task=plan.find_task(fx["pressurisedTask"]),
    )
    return Effects(
        nut=read_nut(fx["nut"], plan, equipment),
        wire=read_wire(fx["wire"], plan, equipment),
        pin=read_pin(fx["pin"], plan, equipment),
        drips=read_drips(fx["drips"], plan, equipment),
        pressure=pressure,
        engine=read_engine(fx["engine"], equipment),
        xray=read_xray(fx["xray"], equipment),
    ), read_liquid(fx, leak, equipment)
