"""A mission's critical rules."""

from typing import Literal

from drillbay.formats.fields import Fields, Value
from drillbay.formats.ids import Ids
from drillbay.formats.mission import PHASES, Critical
from drillbay.formats.problems import quoted
from drillbay.formats.scene import Text
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema1.limits import MOST_IN_LIST
from drillbay.formats.schema2.phases import Plan

_WHENS: tuple[Literal["interactBeforeFlag", "advanceWithoutFlag"], ...] = (
    "interactBeforeFlag",
    "advanceWithoutFlag",
)


def read_criticals(value: Value, plan: Plan, equipment: Equipment) -> tuple[Critical, ...]:
    """Those of the list, then those of wrong choices."""
    ids = Ids()
    listed = [_read(fields, ids, plan, equipment) for fields in value.records(MOST_IN_LIST)]
    return tuple(filter(None, (*listed, *(task.critical for task in plan.tasks.values()))))


def _read(fields: Fields, ids: Ids, plan: Plan, equipment: Equipment) -> Critical | None:
    id = ids.claim(fields["id"], "rule")
    label = fields["label"].text() or Text(id)
    when = fields["when"].required(" or ".join(_WHENS)).choice(_WHENS, None)
    if when is None:
        fields.all()
        return None
    flag = plan.find_flag(fields["flag"].required("the flag that lifts it"), "the rule never lifts")
    start = fields["fromPhase"].choice(PHASES, "")
    if when == "advanceWithoutFlag":
        phase = fields["phase"].required("the phase that needs the flag").choice(PHASES, "")
        setters = [PHASES.index(task.phase) for task in plan.tasks.values() if flag in task.flags]
        if phase in plan.written and setters and min(setters) > PHASES.index(phase):
            fields["flag"].error(f"only a later phase sets it, so nobody could leave {phase}.")
        return Critical(id, when, label, flag, phase=phase, from_phase=start)
    named = fields["targets"].required("the ids of what must be left alone")
    targets = equipment.ids.find_all(named, MOST_IN_LIST, "object", "button", "panel")
    state = fields["state"].switch(True) if fields["state"].given else None
    covered = []
    for target, place in targets.items():
        if target in equipment.panels:
            covered += [button.id for button in equipment.panels[target].buttons]
        elif target in equipment.objects:
            equipment.make_pickable(target)
            covered += equipment.installed.controls_of(target)
        if state is not None and target not in equipment.panels and not _toggles(target, equipment):
            place.warn(f'{quoted(target)} is no toggle, so it never has this rule\'s "state".')
    return Critical(id, when, label, flag, (*targets, *covered), from_phase=start, state=state)


def _toggles(id: str, equipment: Equipment) -> bool:
    if named := equipment.installed.installation.named(id):
        return any(each.is_control and each.is_two_state for each in named.hotspots)
    button = equipment.buttons.get(id)
    return (button.kind if button else equipment.objects[id].button) == "toggle"
