"""The facts of the authoring guide's equipment tables, for the `datacenter` layout."""

GREEN, AMBER, RED, DARK = "green", "amber", "red", None
STATUS = {"ok": GREEN, "warning": AMBER, "failed": RED}
LIT = {True: GREEN, False: DARK}


def numbered(stem, count):
    return [f"{stem}{number}" for number in range(1, count + 1)]


def parts(units, *names):
    return [f"{unit}-{name}" for unit in units for name in names]


RACKS = numbered("rack-A", 6) + numbered("rack-B", 6)
PDUS, CRAHS, UPSES = numbered("pdu-", 4), numbered("crah-", 2), numbered("ups-", 2)
TILES = [f"tile-hall-{x:g}" for x in (-6, -4.5, -3, -1.5, 0, 1.5, 3, 4.5)]
PATCHES, GENERATORS = numbered("patch-", 4), numbered("gen-", 2)
TANKS, PIPES = numbered("fuel-tank-", 2), numbered("fuel-pipe-", 2)
FIRE, EPO, EXTINGUISHER = ["fire-panel"], ["epo-button"], ["yard-extinguisher"]
SCREENS = ["screen-power", "screen-env", "screen-alarms"]
DRIVES, SWITCHES = parts(RACKS, *numbered("drive", 4)), parts(PDUS, *numbered("switch", 6))
PORTS = parts(PATCHES, *numbered("port", 32))

ROOMS = {
    "zone-data-hall": RACKS + TILES + EPO,
    "zone-power": PDUS + UPSES,
    "zone-cooling": CRAHS,
    "zone-network": PATCHES + FIRE + SCREENS + ["kvm-cart"],
    "zone-generator-yard": GENERATORS + TANKS + PIPES + EXTINGUISHER,
}

CONTROLS = {
    "racks": [(parts(RACKS, "door"), None), (DRIVES, None)],
    "pdus": [(SWITCHES + parts(PDUS, "main"), "on")],
    "air handlers": [(parts(CRAHS, "filter"), None)],
    "fire panel": [(parts(FIRE, "cover"), None), (FIRE, "activated")],
    "epo": [(parts(EPO, "cover"), None), (EPO, "pressed")],
    "tiles": [(TILES, "lifted")],
    "patch panels": [(PORTS, "connected")],
    "generators": [(GENERATORS, "on"), (parts(GENERATORS, "fuel-inlet"), "connected")],
    "tanks": [(parts(TANKS, "fuel-outlet"), "connected")],
    "pipes": [(PIPES, "open")],
    "extinguisher": [(parts(EXTINGUISHER, "pin"), "pulled"), (EXTINGUISHER, "discharged")],
}
"""Objects, and their property if the guide names one. What gives access comes first."""

LEDS = [
    (RACKS + DRIVES + CRAHS + UPSES + GENERATORS, "status", STATUS),
    (SWITCHES, "on", LIT),
    (CRAHS, "running", LIT),
    (CRAHS, "filterDirty", {True: AMBER, False: DARK}),
    (UPSES, "charging", {True: AMBER, False: DARK}),
    (FIRE, "armed", LIT),
    (FIRE, "activated", {True: RED, False: DARK}),
    (FIRE, "status", {"ok": GREEN, "warning": AMBER}),
    (PORTS, "connected", LIT),
    (GENERATORS, "fuelConnected", LIT),
    (TANKS, "fuelLevelStatus", STATUS),
    (PIPES, "valveOpen", {True: GREEN, False: RED}),
    (EXTINGUISHER, "pressure", {"ok": GREEN, "low": RED}),
]

DISPLAYS = [
    (RACKS, "value", ["A1 — DEGRADED"]),
    (PDUS, "load", ["OVERLOAD", "45%"]),
    (CRAHS, "temp", ["28", "22"]),
    (CRAHS, "supply-temp", ["17", "18"]),
    (CRAHS + GENERATORS + TANKS + EXTINGUISHER, "value", ["UNIT-1"]),
    (UPSES, "batteryLevel", ["15%", "100%"]),
    (["kvm-cart"], "display", ["CONNECTED TO A3", "KVM READY"]),
    (GENERATORS, "load", ["75%", "IDLE"]),
    (GENERATORS, "fuelLevel", ["LOW", "85%"]),
    (TANKS, "fuelLevel", ["EMPTY", "90%"]),
    (PIPES, "value", ["PIPE-1 (TANK-1 → GEN-1)"]),
]

OPTIONAL = {
    "diesel_generator": [
        "exhaust-temp",
        "runtime-hours",
        "power-outlet",
        "alarm",
        "emergency-stop",
    ],
    "fuel_tank": ["fill-cap", "shutoff-valve", "low-fuel-alarm"],
    "fuel_pipe": ["flow-rate", "leak-alarm"],
    "fire_extinguisher": ["wall-bracket"],
}

PRE_CONDITIONS = [
    ("rack-A3-drive2", "status", "failed"),
    ("rack-A3", "value", "A3 — DEGRADED"),
    ("crah-1", "temp", "28"),
    ("crah-1", "filterDirty", True),
    ("fire-panel", "status", "warning"),
    ("fire-panel", "armed", True),
    ("ups-1", "batteryLevel", "15%"),
    ("pdu-1", "load", "OVERLOAD"),
    ("pdu-1-switch3", "on", False),
    ("patch-1-port5", "connected", False),
    ("gen-1", "on", True),
    ("gen-1", "fuelLevel", "LOW"),
    ("fuel-tank-1", "fuelLevel", "90%"),
    ("fuel-pipe-1", "open", False),
    ("yard-extinguisher", "discharged", True),
]

POWERED = [
    ("main_switchboard-1", "main-breaker", "bus-voltage-display", 415),
    ("gen-1", "power-switch", "load-display", 1200),
    ("ups-1", "power-button", "battery-display", 85),
]
