"""Makes the entities of a scene description."""

from collections.abc import Sequence
from dataclasses import replace

from drillbay.components.body import Body
from drillbay.components.collider import Collider
from drillbay.components.grab import Grabbable, Grip
from drillbay.components.hand import Hand, Head
from drillbay.components.hazard import Hazard
from drillbay.components.hinge import TORQUES, Hinge
from drillbay.components.line import Line
from drillbay.components.motion import Motion
from drillbay.components.pick import Button, Dwell, Pointer
from drillbay.components.pose import Masonry, Pose
from drillbay.components.snap import SOCKETS, Snappable, SnapZone
from drillbay.components.visual import Visual
from drillbay.ecs import Entity, World
from drillbay.formats.scene import (
    HingeSpec,
    LineSpec,
    Material,
    ObjectSpec,
    PanelSpec,
    Scene,
    Shape,
    ZoneSpec,
)
from drillbay.kernels.body import DRIVEN, FREE
from drillbay.kernels.rotation import UPRIGHT, Frame, rotate, to_world
from drillbay.kernels.scalar import exp, log
from drillbay.kernels.vector import ZERO, Vec, across, distance, dot, times
from drillbay.scenario.cast import Cast, PlayerRows
from drillbay.sim.colliders import Colliders
from drillbay.sim.joints import add_joints
from drillbay.sim.solids import Mass, Solid, block, mass_of, solids_of
from drillbay.sim.vessels import add_vessels
from drillbay.systems.contact import reserve_contacts

# The radii of rays, for dwell. A head is aimed less exactly than a hand.
_GAZE_WIDTH, _RAY_WIDTH = 0.025, 0.008
_PANEL_DEPTH, _PANEL_RIM, _BUTTON_DEPTH = 0.014, 0.006, 0.008
_PANEL_MATERIAL = Material(color=(0.2, 0.22, 0.25), metal=0.6, rough=0.45)


def build(world: World, scene: Scene, spawns: Sequence[Vec] = (), seat: int = 0) -> Cast:
    """`spawns` has a place for each of a team."""
    builder = Builder(world, Cast(scene, seat=seat))
    for spawn in spawns or [scene.spawn]:
        builder.add_player(spawn)
    builder.cast.head, builder.cast.hands = builder.cast.players[seat]
    for zone in scene.zones:
        builder.add_zone(zone)
    for spec in scene.objects:
        builder.add_object(spec)
    add_joints(world, builder.cast)
    for panel in scene.panels:
        builder.add_panel(panel)
    for line in scene.lines:
        builder.add_line(line)
    add_vessels(world, builder.cast)
    reserve_contacts(world)
    return builder.cast


def _mass(spec: ObjectSpec, solids: tuple[Solid, ...]) -> Mass:
    """What the pack gives wins over what the shapes imply."""
    even = mass_of(solids, spec.mass)
    return Mass(even.mass, spec.centre_of_mass or even.centre, spec.inertia or even.inertia)


class Builder:
    """Adds to a world, before it runs or between two ticks."""

    def __init__(self, world: World, cast: Cast) -> None:
        self.world, self.cast = world, cast
        self._models = {shapes: index for index, shapes in enumerate(cast.models)}
        self._lids = {spec.vessel.lid for spec in cast.scene.objects if spec.vessel}
        self._colliders = Colliders(world)
        self._sockets: dict[tuple[str, ...], int] = {}
        """Parts that the same zones take share one list of them."""

    def add_player(self, spawn: Vec) -> None:
        world, players = self.world, self.cast.players
        eyes = replace(self.cast.scene, spawn=spawn).eyes
        head, left, right = (self._at((eyes, UPRIGHT)) for _ in range(3))
        world.add(head, Head, player=len(players), rig_position=spawn)
        world.add(head, Pointer, width=_GAZE_WIDTH)
        for side, hand in enumerate((left, right)):
            world.add(hand, Hand, head=head.row, side=side)
            world.add(hand, Grip)
            world.add(hand, Pointer, width=_RAY_WIDTH)
        players.append(PlayerRows(head.row, (left.row, right.row)))

    def add_zone(self, spec: ZoneSpec) -> Entity:
        entity = self._named(spec.id, (spec.position, spec.orientation or UPRIGHT))
        self.world.add(entity, Visual)
        if spec.kind == "safety":
            self.world.add(entity, Hazard, radius=spec.radius)
            return entity
        zone = self.world.add(entity, SnapZone, radius=spec.radius, axis=spec.axis or ZERO)
        zone.oriented, zone.hold, zone.locks = spec.orientation is not None, spec.hold, spec.locks
        zone.near, zone.close = spec.bands or (2.0 * spec.radius, spec.radius)
        if spec.tolerance is not None:
            zone.tolerance = spec.tolerance
        return entity

    def add_object(self, spec: ObjectSpec) -> Entity:
        world, frame = self.world, (spec.position, spec.orientation)
        entity = self._named(spec.id, frame)
        if self.cast.scene.floorplan and spec.supplied and not spec.grab:
            world.add(entity, Masonry)
        loose = tuple(shape for shape in spec.shapes if shape.when != "snapped")
        snapped = tuple(shape for shape in spec.shapes if shape.when != "loose")
        world.add(entity, Visual, model=self._model(loose), snapped_model=self._model(snapped))

        solids = solids_of(shape for shape in loose if shape.solid)
        if not solids and (spec.grab or spec.dynamic):
            solids = solids_of(loose or snapped)
        elif not solids and (spec.button or spec.label):
            solids = tuple(solid._replace(solid=False) for solid in solids_of(loose))
        if solids:
            collider, surface = self._collide(entity, frame, solids), spec.surface
            collider.ground, collider.rolling = spec.supplied, surface.rolling
            collider.friction, collider.restitution = surface.friction, surface.restitution
        if spec.button:
            world.add(entity, Button, toggle=spec.button == "toggle", on=spec.on)
        if spec.motion:
            motion, spins = spec.motion, spec.motion.kind == "spin"
            view = world.add(entity, Motion, running=motion.running, spins=spins)
            view.direction = rotate(frame[1], motion.direction) if spins else motion.direction
            view.speed, view.amplitude = motion.speed, motion.amplitude
            view.position, view.orientation = frame
        elif spec.clip:
            world.add(entity, Motion, plays=True, running=spec.clip.running, speed=spec.clip.speed)
        if spec.grab:
            thing = world.add(entity, Grabbable, reach=spec.grab.reach, radius=spec.grab.radius)
            thing.max_force = spec.grab.max_force
        if spec.hinge:
            self._hinge(entity, frame, spec.hinge, _mass(spec, solids))
        elif spec.grab or spec.dynamic or spec.joint or spec.id in self._lids:
            self._part(entity, spec, _mass(spec, solids or solids_of(loose or snapped)))
        return entity

    def add_panel(self, spec: PanelSpec) -> Entity:
        frame = spec.position, spec.orientation
        size = (spec.width + 2 * _PANEL_RIM, spec.height + 2 * _PANEL_RIM, _PANEL_DEPTH)
        backing = Shape("box", size, _PANEL_MATERIAL, (0.0, 0.0, -0.5 * _PANEL_DEPTH - 0.001))
        entity, model = self._named(spec.id, frame), self._model((backing,))
        self.world.add(entity, Visual, model=model, snapped_model=model)
        self._collide(entity, frame, solids_of([backing]))
        for button in spec.buttons:
            place = to_world(frame, (*button.centre, 0.0)), spec.orientation
            key = self._named(button.id, place)
            self.world.add(key, Visual)
            self.world.add(key, Button, toggle=button.kind == "toggle", on=button.on)
            self._collide(key, place, (block((*button.size, _BUTTON_DEPTH))._replace(solid=False),))
        return entity

    def add_line(self, spec: LineSpec) -> Entity:
        entity, rows = self._named(spec.id, (ZERO, UPRIGHT)), self.cast.rows
        valve = self.world.get(self.world.entity_at(rows[spec.valve]), Hinge)
        shut = valve.seat if valve.seat_tolerance >= 0.0 else valve.high
        line = self.world.add(entity, Line, supply=spec.supply, pressure=spec.supply)
        line.valve, line.falloff = rows[spec.valve], spec.falloff
        if spec.bleed:
            trapped = spec.supply * exp(-spec.falloff * shut)
            line.bleed_rate = log(trapped / spec.bleed_to) / spec.bleed_seconds
            line.bleed = rows[spec.bleed]
        return entity

    def _part(self, entity: Entity, spec: ObjectSpec, mass: Mass) -> None:
        world, rows = self.world, self.cast.rows
        body = world.add(entity, Body, mass=mass.mass, centre=mass.centre, inertia=mass.inertia)
        body.home_position, body.home_orientation = spec.position, spec.orientation
        if spec.dynamic:
            body.mode, body.velocity, body.spin = FREE, spec.velocity, spec.spin
            body.handled = spec.grab is not None
        if spec.home:
            home = world.entity_at(rows[spec.home])
            zone, (place, turn) = world.get(home, SnapZone), world.get(home, Pose).frame
            if distance(place, spec.position) >= zone.radius:
                body.home_position = place
                body.home_orientation = turn if zone.oriented else spec.orientation
        if spec.snaps_to:
            if (first := self._sockets.get(spec.snaps_to)) is None:
                first = world.pool(SOCKETS).extend([rows[zone] for zone in spec.snaps_to])
                self._sockets[spec.snaps_to] = first
            part = world.add(entity, Snappable, first=first, count=len(spec.snaps_to))
            part.upright = spec.orientation

    def _hinge(self, entity: Entity, frame: Frame, spec: HingeSpec, mass: Mass) -> None:
        self.world.add(entity, Body, mode=DRIVEN, mass=mass.mass)
        hinge = self.world.add(entity, Hinge, axis=rotate(frame[1], spec.axis), rest=frame[1])
        arm = across(mass.centre, spec.axis)
        hinge.inertia = dot(spec.axis, times(mass.inertia, spec.axis)) + mass.mass * dot(arm, arm)
        hinge.low, hinge.high = spec.limits
        hinge.first, hinge.count = self.world.pool(TORQUES).extend(spec.torque), len(spec.torque)
        if spec.latch_angle is not None:
            hinge.seat, hinge.seat_tolerance = spec.latch_angle, spec.latch_tolerance

    def _collide(self, entity: Entity, frame: Frame, solids: tuple[Solid, ...]) -> Collider:
        collider = self._colliders.add(entity, frame, solids)
        self.world.add(entity, Dwell)
        return collider

    def _model(self, shapes: tuple[Shape, ...]) -> int:
        shapes = tuple(shape for shape in shapes if shape.when != "never")
        index = self._models.setdefault(shapes, len(self.cast.models))
        if index == len(self.cast.models):
            self.cast.models.append(shapes)
        return index

    def _named(self, name: str, frame: Frame) -> Entity:
        entity = self._at(frame)
        self.cast.rows[name], self.cast.ids[entity.row] = entity.row, name
        return entity

    def _at(self, frame: Frame) -> Entity:
        entity = self.world.create()
        pose = self.world.add(entity, Pose, position=frame[0], orientation=frame[1])
        pose.last_position, pose.last_orientation = frame
        return entity
