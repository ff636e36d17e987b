"""Generated facility scenarios, for the autopilot to play.

`python -m tests.support.odd_facilities FIRST LAST` plays those seeds over random layouts, and
`python -m tests.support.odd_facilities datacenter` goes over every object id of that layout.
Each prints the scenarios that are not passed cleanly.
"""

import math
import sys
from functools import cache
from random import Random

from drillbay.autopilot.pilot import Autopilot
from drillbay.components.input import TICK_RATE
from drillbay.formats.equipment.catalogue import Catalogue, builtin_types
from drillbay.sim.simulation import Simulation
from tests.support.facilities import BOX, CABINET, load_facility, step

TOOLBOX = [
    {"equipmentType": "loto_padlock", "count": 8},
    {"equipmentType": "multimeter"},
    {"equipmentType": "screwdriver"},
    {"equipmentType": "hard_hat"},
]
_TOOLED = ("lockout", "electrical_test")
_SLIPS = ("proceduralError", "stepFailed", "stepSkipped", "blocked", "reactionLoop")
_BAY = 7.0  # m of a random room for each unit


def play(pack, difficulty="guided", seconds=3600, each_tick=None):
    sim = Simulation(pack, difficulty=difficulty)
    pilot = Autopilot(sim)
    while sim.ticks < seconds * TICK_RATE and (given := pilot.next()) is not None:
        sim.tick(given)
        if each_tick:
            each_tick(sim)
    return sim, pilot.stuck


def faults(pack):
    """All that a clean pass does not have."""
    sim, stuck = play(pack)
    slips = [event.as_dict() for event in sim.events if event.type in _SLIPS]
    passed = sim.progress.result.outcome == "passed"
    return [*([] if passed else [stuck or sim.progress.result]), *slips]


def tasks_for(pack, id, random):
    """Each is a type and its configuration: one for every validation type that suits the object."""
    named = pack.installation.named(id)
    if any(each.active_when or each.visible_when for each in named.hotspots if named.part):
        return []  # It may not be there.
    found = [("observation", {"targetId": id, "minDurationSeconds": 0.3})]
    found += [(kind, {"targetId": id}) for kind in ("object_interaction", "button_press")]
    for hotspot in named.hotspots:
        aim = {"targetId": id, "hotspotKey": hotspot.key}
        if hotspot.is_control and not (hotspot.momentary or hotspot.whole):
            found += _worked(aim, hotspot, random)
        if (tool := hotspot.tool) and tool.category in _TOOLED:
            value = random.choice(hotspot.states) if tool.reads else tool.value
            found.append(
                ("tool_use", aim | {"toolCategory": tool.category, "expectedState": value})
            )
        elif hotspot.kind == "display" and not named.part:
            found.append(("tool_use", aim | {"toolCategory": "fastener", "expectedState": "seen"}))
    if not named.part:
        others = [u.id for u in pack.installation.units if u.is_carried and not u.on_belt]
        if named.unit.is_carried:
            found.append(("equipment_grab", {"targetId": id}))
            found += [("object_interaction", {"targetId": id, "action": "release"})]
        if others := [other for other in others if other != id]:
            load = {"targetId": random.choice(others)} if random.random() < 0.7 else {}
            found.append(("equipment_move", {"dropTargetId": id, **load}))
    return found


def _worked(aim, control, random):
    def state():
        return random.choice(control.states) if control.sets is None else control.sets

    starts = {"currentState": random.choice(control.states)} if control.states else {}
    response = aim | {"kind": "hotspot", "expectedState": state()}
    found = [("button_press", aim | starts | {"requiredState": state()})]
    if control.sets is None:
        found.append(("audio_response", {"audio": {"soundKey": "doorbell", "response": response}}))
    if control.kind == "port":
        found += [("cable_action", aim | {"action": way}) for way in ("plug", "unplug")]
    if control.kind in ("bay", "pin"):
        found += [("object_interaction", aim | {"action": way}) for way in ("grab", "release")]
    return found


def scenario(layout, bare, tasks, random):
    """`bare` is the layout's pack with no steps of note."""
    spaces = bare.procedure.layout.spaces
    visit = "location_visit", {"zoneId": random.choice(spaces).zone}
    cue = {"soundKey": "doorbell", "cueCompletion": {"seconds": 0.2}}
    tasks = [*tasks, visit, ("audio_cue", {"audio": cue})]
    tasks.append(("equipment_grab", {"equipmentType": "hard_hat"}))
    random.shuffle(tasks)
    steps = [step(f"s{number}", kind, **config) for number, (kind, config) in enumerate(tasks)]
    spawn = random.choice(spaces).id
    return load_facility(*steps, layout=layout, toolbox=TOOLBOX, spawnRoomId=spawn).pack


@cache
def _bare(layout):
    return load_facility(layout=layout).pack


def over_the_ids(layout, ids, seed, most=None):
    """Of a built-in layout: every task that suits those ids, or `most` of them."""
    random, bare = Random(seed), _bare(layout)
    tasks = [task for id in ids for task in tasks_for(bare, id, random)]
    return scenario(layout, bare, random.sample(tasks, min(most or len(tasks), len(tasks))), random)


def over_a_random_layout(seed, most=14):
    """Three rooms in an L, with the catalogue's types and custom ones, turned anyhow."""
    random, names = Random(seed), sorted(builtin_types())
    catalogue = Catalogue()
    names = [name for name in names if not catalogue.get(name).fits_a_belt] + ["cabinet"]
    corners = {"one": (0.0, 0.0), "two": (_BAY, 0.0), "three": (_BAY, _BAY)}
    spaces = [
        {"id": id, "min": [x, z], "max": [x + _BAY, z + _BAY]} for id, (x, z) in corners.items()
    ]
    doors = [
        {"between": ["one", "two"], "position": [_BAY, random.uniform(1.0, 6.0)]},
        {"between": ["two", "three"], "position": [_BAY + random.uniform(1.0, 6.0), _BAY]},
    ]
    equipment = [{"id": "box", "type": "box", "position": [0.6, 0.0, 0.6]}]
    for place, (id, (x, z)) in enumerate(corners.items()):
        name = names[(3 * seed + place) % len(names)]
        kind, turn = catalogue.get(name), random.uniform(-math.pi, math.pi)
        position = [x + 0.5 * _BAY, 0.0, z + 0.5 * _BAY]
        if kind and kind.mount == "wall":
            position, turn = [x + _BAY - 0.1, random.uniform(0.6, 1.9), z + 3.5], -0.5 * math.pi
            if id == "one":
                position[0], turn = 0.1, 0.5 * math.pi
        spare = [each.key for each in kind.hotspots if not each.enabled] if kind else []
        placed = {"position": position, "rotation": [0, turn, 0], "enabledHotspots": spare}
        equipment.append({"id": f"unit{id}", "type": name, **placed})
    layout = {
        "schema": "facility-layout",
        "spaces": spaces,
        "doors": [door | {"width": random.uniform(0.6, 1.6)} for door in doors],
        "customEquipmentTypes": [CABINET, BOX],
        "equipment": equipment,
    }
    bare = load_facility(layout=layout).pack
    tasks = [task for id in bare.installation.object_ids() for task in tasks_for(bare, id, random)]
    return scenario(layout, bare, random.sample(tasks, min(most, len(tasks))), random)


def _report(name, pack):
    if found := faults(pack):
        goals = {each.id: each.goal for each in pack.steps}
        for fault in found:
            at = fault.get("step") if isinstance(fault, dict) else getattr(fault, "step", None)
            goal = goals.get(at)
            print(
                name, fault, goal and (goal.kind, goal.target, goal.address, goal.value, goal.zone)
            )
        sys.stdout.flush()


def _main(first, last=None):
    if first.isdigit():
        for seed in range(int(first), int(last) + 1):
            _report(seed, over_a_random_layout(seed))
        return
    ids = list(_bare(first).installation.object_ids())
    Random(0).shuffle(ids)
    for seed, start in enumerate(range(0, len(ids), 5)):
        _report(seed, over_the_ids(first, ids[start : start + 5], seed))


if __name__ == "__main__":
    _main(*sys.argv[1:])
