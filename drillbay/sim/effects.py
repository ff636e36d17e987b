"""Adds a mission's leak, drips, wire and pin to a world that has been built."""

from drillbay.components.collider import Collider
from drillbay.components.fasteners import Pin, Severed, Tail
from drillbay.components.fluid import Drain, Leak, Seep
from drillbay.components.pose import Pose
from drillbay.components.visual import Visual
from drillbay.ecs import World
from drillbay.formats.bounds import own_box
from drillbay.formats.effects import DRIPS, LEAK, DripsFx, LeakFx, PinFx, WireFx
from drillbay.formats.fluid import LeakSpec
from drillbay.formats.mission import Mission
from drillbay.formats.scene import ObjectSpec
from drillbay.kernels.bounds import within
from drillbay.kernels.jit import NONE
from drillbay.kernels.leak import time_to_fall
from drillbay.kernels.rotation import to_world
from drillbay.kernels.vector import ZERO, length, mix, sub
from drillbay.scenario.cast import Cast
from drillbay.sim.build import Builder
from drillbay.sim.fluid import add_leak

_LEAST = 1e-4  # m, for an oval's radius
_PLAY = 0.01  # m that a pin may be from its hole, where no zone seats it


def add_effects(world: World, cast: Cast, mission: Mission) -> None:
    effects, objects = mission.effects, {spec.id: spec for spec in cast.scene.objects}
    if leak := effects.leak:
        _steer_leak(world, cast, leak, objects[leak.at])
    if drips := effects.drips:
        _add_drips(world, cast, drips, objects[drips.object])
    if effects.wire:
        _add_wire(world, cast, effects.wire)
    if effects.pin:
        _add_pin(world, cast, effects.pin)


def _steer_leak(world: World, cast: Cast, fx: LeakFx, fitting: ObjectSpec) -> None:
    (low, high), entity = own_box(fitting), world.entity_at(cast.rows[LEAK])
    middle, pose = mix(low, high, 0.5), world.get(entity, Pose)
    pose.position = pose.last_position = fx.outlet
    seep = world.add(entity, Seep, middle=middle, flow=world.get(entity, Leak).full_flow)
    seep.half = [max(0.5 * side, _LEAST) for side in sub(high, low)]
    seep.home = to_world((fitting.position, fitting.orientation), middle)
    seep.joint, seep.jet, seep.drop = fx.outlet, fx.jet, fx.drop


def _add_drips(world: World, cast: Cast, fx: DripsFx, part: ObjectSpec) -> None:
    """From a place inside the part, they run to its underside."""
    low, high = own_box(part)
    inside = within((low, high), (fx.offset, fx.offset), _PLAY)
    radius = max(0.5 * min(sub(high, low)) if inside else 0.0, _LEAST)
    entity = add_leak(world, cast, LeakSpec(DRIPS, fx.object, fx.offset, ZERO))
    world.add(entity, Seep, middle=fx.offset, half=(radius, radius, radius))
    world.add(entity, Drain, seconds=fx.seconds, on_pickup=not fx.after_task)


def _add_wire(world: World, cast: Cast, fx: WireFx) -> None:
    row, builder = cast.rows[fx.object], Builder(world, cast)
    if world.view(row, Collider).present:
        world.add(world.entity_at(row), Severed)
    for number, piece in enumerate(fx.tails):
        (start, first), (end, last) = piece.start, piece.end
        spec = ObjectSpec(f"@tail-{number}", (piece.shape,), position=start, orientation=first)
        entity = builder.add_object(spec)
        world.get(entity, Visual).hide()
        tail = world.add(entity, Tail, start=start, start_orientation=first, end=end)
        tail.end_orientation = last
        tail.seconds = time_to_fall(ZERO, cast.scene.gravity, max(start[1] - end[1], _PLAY))


def _add_pin(world: World, cast: Cast, fx: PinFx) -> None:
    radius = next((zone.radius for zone in cast.scene.zones if zone.id == fx.zone), _PLAY)
    pin = world.add(world.entity_at(cast.rows[fx.object]), Pin, mouth=fx.mouth, depth=fx.depth)
    pin.zone, pin.reach = cast.rows[fx.zone] if fx.zone else NONE, radius + length(fx.depth)
    pin.share = pin.wanted = fx.starts_in
