"""Hosts a pneumatic panel while the autopilot locks it out, and prints what happens.

python examples/air_panel.py
"""

import drillbay as db

goals: list[dict[str, object]] = [
    {"target": "air-exhaust_knob", "value": "open"},
    {"target": "air-lock", "value": "locked"},
    {"target": "air-gauge"},
    {"target": "air-exhaust_knob", "blocked": True},
]
pack = db.load_pack(
    {
        "equipment": [{"id": "air", "type": "pneumatic_panel", "position": [1.2, 0.5, -1.6]}],
        "steps": [{"goal": {"type": "work", **goal}} for goal in goals],
    }
)
sim = db.Simulation(pack)
panel = db.Equipment.of(sim.world, "air")
panel.subscribe_view(lambda view: print(f"{view['pressure']} PSI, locked: {view['isLocked']}"))
panel.subscribe(lambda event: print(event["type"]), "pressureChecked", "exhaustCloseBlockedByLock")
for given in sim.autopilot():
    sim.step(given)
print(sim.result()["outcome"], panel.snapshot())
