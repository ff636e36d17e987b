"""A mission's `world.fx`."""

from drillbay.formats.effects import Effects, NutFx, PressureFx
from drillbay.formats.fields import Fields
from drillbay.formats.fluid import FluidSpec
from drillbay.formats.mission import SAFETY_GATES
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema1.limits import SHARE
from drillbay.formats.schema2.catcher import read_catcher
from drillbay.formats.schema2.engine import read_engine, read_xray
from drillbay.formats.schema2.fasteners import read_pin, read_wire
from drillbay.formats.schema2.leak import read_drips, read_leak, read_liquid
from drillbay.formats.schema2.nut import read_nut
from drillbay.formats.schema2.phases import Plan


def read_effects(fx: Fields, plan: Plan, equipment: Equipment) -> tuple[Effects, FluidSpec | None]:
    leak, nut = fx["leak"].fields(), read_nut(fx["nut"], plan, equipment)
    aimed = read_leak(leak, read_catcher(fx["catcher"], plan, equipment), equipment)
    drips = read_drips(fx["drips"], plan, equipment)
    effects = Effects(
        nut=nut,
        wire=read_wire(fx["wire"], plan, equipment),
        pin=read_pin(fx["pin"], plan, equipment),
        leak=aimed.leak if aimed else None,
        drips=drips,
        pressure=_read_pressure(fx, leak, plan, nut),
        engine=read_engine(fx["engine"], equipment),
        xray=read_xray(fx["xray"], equipment),
    )
    return effects, read_liquid(fx["floorSlope"], aimed, effects, equipment)


def _read_pressure(fx: Fields, leak: Fields, plan: Plan, nut: NutFx | None) -> PressureFx:
    if not any(fx[key].given for key in ("leak", "pressure", "pressurisedTask")):
        return PressureFx()
    flag = plan.find_flag(leak["pressureFlag"], "the line stays under pressure")
    repaired = leak["repairedTask"]
    return PressureFx(
        value=fx["pressure"].number(SHARE, PressureFx.value),
        isolated_flag=flag or SAFETY_GATES[0],
        stop_task=plan.find_task(leak["stopTask"]),
        repaired_task=plan.find_task(repaired) if repaired.given else _usual_repair(plan, nut),
        pressurised_task=plan.find_task(fx["pressurisedTask"]),
    )


def _usual_repair(plan: Plan, nut: NutFx | None) -> str:
    """What flags the repair, or else torques the nut, or else is the corrective action's last."""
    tasks = plan.tasks.values()
    flagged = (task.key for task in tasks if "repairComplete" in task.flags)
    needed = [task.key for task in tasks if task.phase == "CORRECTIVE_ACTION" and not task.optional]
    return next(filter(None, (*flagged, nut.torque_task if nut else "", *needed[-1:])), "")
