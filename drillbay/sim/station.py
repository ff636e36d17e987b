"""Adds the moving parts of a mission's controls and dials, and the plant that drives them."""

from typing import Any

from drillbay.components.control import Handle, Needle, ScreenKey
from drillbay.components.motion import Motion
from drillbay.components.plant import Plant
from drillbay.ecs import Entity, World
from drillbay.formats.control_shapes import GAUGE_FACE, HANDLES
from drillbay.formats.effects import PressureFx
from drillbay.formats.mission import Mission
from drillbay.formats.scene import ObjectSpec, Shape
from drillbay.formats.station import SWITCHES, ConsoleSpec, mirrored
from drillbay.kernels.jit import NONE
from drillbay.kernels.plant import (
    AMPS,
    BUS,
    CHARGE,
    FAULTS,
    LAMPS,
    MISMATCH,
    NG,
    PSI,
    RETURN,
    SUPPLY,
    TGT,
)
from drillbay.kernels.rotation import Frame, to_world
from drillbay.kernels.scalar import lerp
from drillbay.kernels.seep import BOOST
from drillbay.scenario.cast import Cast
from drillbay.sim.build import Builder

_READINGS = {"psi": PSI, "ng": NG, "bus": BUS}
_REPORTED = {
    "pressure_psi": PSI, "bus_v": BUS, "pump_a": AMPS, "supply_l_h": SUPPLY, "return_l_h": RETURN,
    "mismatch_l_h": MISMATCH, "ng_percent": NG, "tgt_c": TGT,
}  # fmt: skip
_HEAD, _UNBANDED = 36.0, 0.6  # psi with no dial for it, and the share of a dial with no band
_LEAK = 10.0  # L/h, where the mission repairs a joint whose leak it does not show
_LITRES_AN_HOUR = 3.6e6  # in 1 m^3/s
_SEEDS = 1 << 30


def moving_part(id: str) -> str:
    """The id of a control's handle or needle."""
    return f"@moving:{id}"


def dial_needle(index: int) -> str:
    return f"@dial:{index}"


def add_station(world: World, cast: Cast, mission: Mission, seed: int) -> None:
    if mission.station is None:
        return
    console, builder = mission.station.console or ConsoleSpec(), Builder(world, cast)
    _add_plant(world, cast, mission, console, seed)
    pressure, objects = mission.effects.pressure, {each.id: each for each in cast.scene.objects}
    driven = pressure != PressureFx() or any(console.switches)
    for control in mission.station.controls:
        id, spec = moving_part(control.id), objects[control.id]
        frame = spec.position, spec.orientation
        if control.kind == "gauge":
            entity = _add_part(builder, id, (to_world(frame, (0.0, 0.0, GAUGE_FACE)), frame[1]))
            zero, gain = (0.0, pressure.value) if driven else (control.value, 0.0)
            world.add(entity, Needle, reading=CHARGE, zero=zero, gain=gain, upright=frame[1])
        else:
            handle = HANDLES[control.kind]
            entity, row = _add_part(builder, id, frame, handle.shapes), cast.rows[control.id]
            world.add(entity, Handle, control=row, angles=handle.angles, lifts=handle.lifts)
    for index, (dial, frame, _) in enumerate(console.dials):
        entity, (low, high) = _add_part(builder, dial_needle(index), frame), dial.range
        needle = world.add(entity, Needle, reading=_READINGS[dial.id], upright=frame[1])
        needle.zero, needle.gain = low / (low - high), 1.0 / (high - low)
    if screen := mission.station.screen_in(cast.scene):
        frame = screen.position, screen.orientation
        for sides in zip(screen.buttons, mirrored(screen).buttons, strict=True):
            places = [to_world(frame, (*button.centre, 0.0)) for button in sides]
            world.add(world.entity_at(cast.rows[sides[0].id]), ScreenKey, places=places)


def _add_part(builder: Builder, id: str, frame: Frame, shapes: tuple[Shape, ...] = ()) -> Entity:
    spec = ObjectSpec(id, shapes, position=frame[0], orientation=frame[1], supplied=True)
    entity = builder.add_object(spec)
    builder.world.add(entity, Motion)  # Switched off: it is there so that attempts sample the pose.
    return entity


def _add_plant(world: World, cast: Cast, mission: Mission, console: ConsoleSpec, seed: int) -> None:
    effects, named = mission.effects, dict(zip(SWITCHES, console.switches, strict=True))
    if effects.engine:
        named["engine"] = named["engine"] or effects.engine.control
    rows = [cast.rows.get(name, NONE) for name in named.values()]
    plant = world.add(world.create(), Plant, switches=rows, head=_HEAD, seed=seed % _SEEDS)
    for dial in (place.dial for place in console.dials if place.dial.id == "psi"):
        share = 0.5 * (dial.band[0] + dial.band[1]) if dial.band else _UNBANDED
        plant.head = max(lerp(*dial.range, share), 0.0) or _HEAD
    leaks, story = cast.scene.fluid.leaks if cast.scene.fluid else (), effects.pressure
    plant.leak = leaks[0].flow * _LITRES_AN_HOUR if leaks else _LEAK * bool(story.repaired_task)
    plant.boost = BOOST if effects.engine else 1.0
    plant.scripted = bool(leaks or story.isolated_flag or story.stop_task)


def plant_report(world: World) -> dict[str, Any]:
    """The true readings, without the digits' jitter, for a result. Empty if there is no plant."""
    for row in world.rows(Plant).tolist():
        plant = world.view(row, Plant)
        report: dict[str, Any] = {key: plant.readings.item(at) for key, at in _REPORTED.items()}
        for key, names, bits in (("lamps", LAMPS, plant.lamps), ("faults", FAULTS, plant.faults)):
            report[key] = [name for index, name in enumerate(names) if bits >> index & 1]
        return {"plant": report}
    return {}


def gauge_readings(world: World, cast: Cast, mission: Mission) -> dict[str, float]:
    """Where each gauge's needle points, from 0 to 1."""
    controls = mission.station.controls if mission.station else ()
    gauges = (control.id for control in controls if control.kind == "gauge")
    return {id: world.view(cast.rows[moving_part(id)], Needle).share for id in gauges}
