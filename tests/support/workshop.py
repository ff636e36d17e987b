"""A bench of ten labelled slots beside a fuel joint, for the tests of guidance and assists."""

from tests.support.missions import both, goal, load_mission, phase, task

NUT, SEAT, BENCH = (0.0, 1.2, -0.55), (0.3, 1.15, -0.55), 0.9
SLOTS = {
    "wrench": ("Torque wrench", "مفتاح العزم"),
    "cutters": ("Lockwire cutters", "قاطعة سلك الأمان"),
    "hose": ("Serviceable fuel hose", "خرطوم وقود صالح"),
    "pin": ("Rigging pin", "مسمار الضبط"),
    "tag": ("Lockout tag", "بطاقة العزل"),
    "lamp": ("Inspection lamp", "مصباح الفحص"),
    "rags": ("Lint-free rags", "قماش خالٍ من الوبر"),
    "caps": ("Blanking caps", "أغطية السد"),
    "seals": ("New O-ring seals", "حلقات إحكام جديدة"),
    "scrap": ("Unserviceable parts", "القطع غير الصالحة"),
}
_SHAPES = {
    "wrench": {"type": "box", "size": [0.13, 0.012, 0.025], "metal": 0.8},
    "cutters": {"type": "cutters", "size": [0.13]},
    "hose": {"type": "hose", "size": [0.01, 0.13]},
}
_BLOCK = {"type": "box", "size": [0.05, 0.03, 0.05], "color": "#c44"}

FIT = goal("fit", "place", "hose", {"zone": "seat"})
CUT = goal("cut", "poke", "wire", {"tool": "cutters"})
UNTHREAD = goal("unthread", "turn", "nut", {"tool": "wrench", "turns": 2, "dir": "ccw"})
ISOLATE = goal("isolate", "toggle", "breaker", {"state": False}, flag="energyIsolated")
PRESS = goal("press", "poke", "test")
PICK_UP = goal("pick_up", "grab", "lamp")
LOOK = goal("look", "inspect", "nut")


def slot_position(name):
    row, column = divmod(list(SLOTS).index(name), 5)
    return round(0.16 * column - 0.5, 3), BENCH + 0.02, round(-0.32 + 0.19 * row, 3)


def guard(*targets, **fields):
    rule = {"id": "live", "when": "interactBeforeFlag", "flag": "energyIsolated"}
    return [rule | {"targets": list(targets), "label": both("Live")} | fields]


def workshop(*tasks, assists=False, then=(), fx=(), **fields):
    """`tasks` make up one phase, which a last confirmation keeps open. `then` is the next one's."""
    objects = [
        _fixed("bench", "box", [1.5, BENCH, 0.7], [0, BENCH / 2, -0.35]),
        _fixed("nut", "box", [0.03, 0.035, 0.035], NUT, label=both("B-nut")),
        _fixed("wire", "torus", [0.02, 0.002], [-0.15, 1.2, -0.55], label=both("Lockwire")),
    ]
    zones = [{"id": "seat", "position": SEAT, "radius": 0.04, "accepts": ["hose"]}]
    for name, (en, ar) in SLOTS.items():
        shared = {"position": slot_position(name), "label": {"en": en, "ar": ar}}
        shape = {"primitive": _SHAPES.get(name, _BLOCK), "tool": name in ("wrench", "cutters")}
        objects.append({"id": name, "grabbable": True, "home": f"{name}-slot", **shape, **shared})
        slot = {"id": f"{name}-slot", "radius": 0.06, "accepts": [name], "showLabel": True}
        zones.append(slot | shared)
    buttons = [
        {"id": "breaker", "kind": "toggle", "state": True, "label": both("Breaker")},
        {"id": "test", "kind": "button", "label": both("Test")},
    ]
    world = {
        "objects": objects,
        "zones": zones,
        "panels": [{"id": "bay", "position": [0.55, 1.3, -0.6], "buttons": buttons}],
        "fx": {"nut": {"object": "nut", "axis": [1, 0, 0], "turns": 2, "travel": 0.012}} | dict(fx),
    }
    phases = (
        phase("SAFETY_SETUP", *tasks, task("sign", completesPhase=True)),
        phase("CORRECTIVE_ACTION", *then, task("end")),
    )
    overrides = ["assists=true"] * assists
    return load_mission(*phases, world=world, overrides=overrides, **fields).pack


def _fixed(name, kind, size, position, **fields):
    return {"id": name, "primitive": {"type": kind, "size": size}, "position": position, **fields}
