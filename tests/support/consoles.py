"""A test console with every field, and small missions to work on it."""

from tests.support.missions import both, goal, load_mission, phase, task

CONTROLS = {
    "selector": ("rotary", True),
    "breaker": ("breaker", True),
    "generator": ("rotary", True),
    "engine": ("rotary", False),
    "bleed": ("valve", False),
}
STORY = {
    "pressure": 0.6,
    "leak": {
        "at": "joint",
        "pressureFlag": "energyIsolated",
        "stopTask": "SAFETY_SETUP:vent",
        "repairedTask": "SAFETY_SETUP:repair",
    },
    "pressurisedTask": "SAFETY_SETUP:test",
}
CHAPTERS = (
    task("isolate", "check", flag="energyIsolated"),
    *(task(id, "check") for id in ("vent", "repair", "test", "never")),
)
PRESSES = (goal("first", "poke", "bit"), goal("second", "poke", "prove", requiresTask="first"))


def control(id, type, position=(0, 1.2, 0), **fields):
    return {"id": id, "label": both(id), "position": position, "control": {"type": type, **fields}}


def console_world(fx=None, **changes):
    """`changes` replace the console's fields."""
    objects = [
        control(id, type, state=state, plate=False, labels=False)
        for id, (type, state) in CONTROLS.items()
    ]
    objects.append(control("gauge", "gauge", (-0.9, 1.2, -0.3), value=0.3))
    objects.append({"id": "joint", "primitive": {"size": [0.03] * 3}, "position": [-1.4, 1, -0.5]})
    places = {id: 0.18 * (index - 2) for index, id in enumerate(CONTROLS)}
    station = {
        "position": [0, 0, -0.5],
        "title": both("Fuel system test set"),
        "dials": [
            {"id": "psi", "range": [0, 80], "band": [0.4, 0.6]},
            {"id": "ng", "name": "Ng", "unit": "%", "range": [20, 120]},
            {"id": "bus"},
        ],
        "controls": [{"id": id, "u": u, "v": -0.05} for id, u in places.items()],
        "legends": [{"id": id, "fn": both(f"works the {id}")} for id in CONTROLS],
        "screen": {"panel": "readout", "u": 0.24, "width": 0.44, "height": 0.24},
        "bind": {id: id for id in CONTROLS},
    }
    buttons = [{"id": id, "label": both(id)} for id in ("bit", "prove")]
    return {
        "objects": objects,
        "panels": [{"id": "readout", "title": both("Fuel test"), "buttons": buttons}],
        "station": station | changes,
        "fx": fx,
    }


def load_console(tasks=CHAPTERS, fx=None, folder=None, **changes):
    world = console_world(fx, **changes)
    return load_mission(phase("SAFETY_SETUP", *tasks), world=world, folder=folder)


def drawn_at(panels, text):
    """The world's x at the two sides of the face that says it."""
    [panel] = [each for each in panels if text in each.face.texts]
    x, bounds = panel.frame[0][0], panel.face.bounds
    return x + panel.scale * bounds.left, x + panel.scale * bounds.right
