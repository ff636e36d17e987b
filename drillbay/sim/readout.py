"""The state of a scene's objects, for results and for an attempt's samples."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drillbay.components.body import Body
from drillbay.components.hinge import Hinge
from drillbay.components.input import TICK_RATE
from drillbay.components.joint import Joint
from drillbay.components.line import Line
from drillbay.components.motion import Motion
from drillbay.components.mount import Mount
from drillbay.components.pick import Button
from drillbay.components.pose import Pose
from drillbay.components.snap import Snappable
from drillbay.components.vessel import Vessel, seated_lids
from drillbay.ecs import Component, World
from drillbay.formats.equipment.pieces import anatomy_of
from drillbay.formats.equipment.values import Address
from drillbay.kernels.body import ASLEEP, FREE, PARKED, SNAPPED
from drillbay.kernels.island import SLEEP_AFTER
from drillbay.scenario.cast import Cast
from drillbay.scenario.equipment.values import Values
from drillbay.scenario.progress import Progress

_PART_STATES = {PARKED: "parked", FREE: "moving", ASLEEP: "resting", SNAPPED: "snapped"}


def objects(world: World, cast: Cast, progress: Progress) -> dict[str, dict[str, Any]]:
    scene = cast.scene
    names = [spec.id for spec in scene.objects if not spec.supplied]
    names += [button.id for panel in scene.panels for button in panel.buttons]
    present = set(world.rows(Pose).tolist())
    found = {name: _describe(world, cast, cast.rows[name]) for name in names}
    for spec in scene.objects:
        if spec.gauge:
            line = cast.rows[spec.gauge.line]
            found[spec.id]["reading"] = float(world.table(Line)["pressure"][line])
        if spec.vessel:
            vessel = world.view(cast.rows[spec.id], Vessel)
            found[spec.id] |= {"contents_kg": vessel.contents, "spilled_kg": vessel.spilled}
    for unit in progress.pack.installation.units:
        for piece in anatomy_of(unit).pieces:
            if source := piece.hotspot or piece.binding:
                state = progress.values[Address(unit.id, source.key)]
                found[unit.id + piece.suffix]["state"] = state
    for lid in seated_lids(world):
        found[cast.ids[lid]]["state"] = "sealed"
    for name, state in progress.states.items():
        if name in found:
            found[name]["state"] = state
    return {name: entry for name, entry in found.items() if cast.rows[name] in present}


def hotspots(values: Values) -> dict[str, dict[str, str]]:
    """Each unit's values, by key."""
    units = values.installation.units
    return {
        u.id: {h.key: values[Address(u.id, h.key)] for h in u.hotspots} for u in units if u.hotspots
    }


def _describe(world: World, cast: Cast, row: int) -> dict[str, Any]:
    pose, body, hinge, button, motion = (
        table[row] for table in world.tables(Pose, Body, Hinge, Button, Motion)
    )
    entry = {"position": pose["position"].tolist(), "orientation": pose["orientation"].tolist()}
    held = body["holders"] > 0
    if hinge["present"]:
        state = "latched" if hinge["latched"] else "held" if held else "free"
        return entry | {"state": state, "angle": float(hinge["angle"])}
    if (joint := world.view(row, Joint)).present:
        value = {"travel" if joint.slides else "angle": joint.value}
        return entry | {"state": "held" if held else "free"} | value
    if body["mode"] == SNAPPED:
        zone = int(world.table(Snappable)["zone"][row])
        return entry | {"state": "snapped", "zone": cast.ids.get(zone)}
    if button["present"] and not held:
        return entry | {"state": "on" if button["on"] else "off"}
    if body["present"]:
        # What lies on a link is never put to sleep.
        mode = ASLEEP if body["still"] > SLEEP_AFTER and body["mode"] == FREE else int(body["mode"])
        return entry | {"state": "held" if held else _PART_STATES[mode]}
    if motion["present"]:
        return entry | {"state": "running" if motion["running"] else "stopped"}
    return entry | {"state": "fixed"}


class Sampler:
    """Copies how the changing things look out of a world, or into one."""

    def __init__(self, world: World, cast: Cast, others: Iterable[type[Component]]) -> None:
        """What has one of the `others`, which are plugins' components, may change too."""
        self._world = world
        kinds: list[type[Component]] = [Body, Motion, Button, Line, *others]
        changing = [world.rows(kind) for kind in kinds]
        named = np.array(list(cast.ids), np.int64)
        # A piece of equipment follows from the events.
        named = np.setdiff1d(named, world.rows(Mount))
        self._rows = rows = np.intersect1d(np.concatenate(changing), named)
        self.ids = tuple(cast.ids[row] for row in rows.tolist())
        self._hinges, self._lines, self._buttons, self._parts = (
            np.flatnonzero(world.table(kind)["present"][rows])
            for kind in (Hinge, Line, Button, Snappable)
        )

    def take(self) -> NDArray[np.float64]:
        rows = self._rows
        poses, hinges, lines, buttons, bodies = self._world.tables(Pose, Hinge, Line, Button, Body)
        sample = np.empty((len(rows), 8))
        sample[:, :3], sample[:, 3:7] = poses["position"][rows], poses["orientation"][rows]
        # A table is zero where its component is absent.
        switched = (buttons["on"][rows] != 0) | (bodies["mode"][rows] == SNAPPED)
        sample[:, 7] = hinges["angle"][rows] + lines["pressure"][rows] + switched
        return sample

    def show(self, sample: NDArray[np.float64]) -> None:
        rows, values = self._rows, sample[:, 7]
        poses, hinges, lines, buttons, bodies = self._world.tables(Pose, Hinge, Line, Button, Body)
        poses["position"][rows] = poses["last_position"][rows] = sample[:, :3]
        poses["orientation"][rows] = poses["last_orientation"][rows] = sample[:, 3:7]
        motions = self._world.table(Motion)
        playing = (motions["plays"] & motions["running"]) != 0
        motions["phase"][playing] = motions["speed"][playing] * self._world.tick / TICK_RATE
        hinges["angle"][rows[self._hinges]] = values[self._hinges]
        lines["pressure"][rows[self._lines]] = values[self._lines]
        buttons["on"][rows[self._buttons]] = values[self._buttons] > 0.5
        bodies["mode"][rows[self._parts]] = np.where(values[self._parts] > 0.5, SNAPPED, PARKED)
