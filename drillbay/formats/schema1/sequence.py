"""A pack's `sequence`, checked against the equipment that it needs."""

from collections.abc import Mapping

from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.problems import quoted
from drillbay.formats.scene import ObjectSpec, VesselSpec
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema1.limits import MOST_IN_LIST, SHARE
from drillbay.formats.schema1.placement import read_frame
from drillbay.formats.sequence import CatchSpec, SequenceSpec, ThrowSpec, Waypoint
from drillbay.formats.trees import ancestry
from drillbay.kernels.rotation import UPRIGHT, Frame
from drillbay.kernels.vector import ZERO, Vec, across, length, unit

_THROW, _CATCH = ThrowSpec(), CatchSpec()
_MOVE = Span(0.025, 60.0, "s")
_LEGS = ("approach", "collect", "seal", "withdraw", "store", "retreat")
_LONGEST = 600.0  # s of all the moves together
_SEAT, _SQUARE = 0.002, 0.1  # m and rad by which a lid may jump as it seats
_LEAST_GRAVITY = 0.01  # m/s^2


def read_sequence(value: Value, equipment: Equipment) -> SequenceSpec | None:
    if not isinstance(value.node.value, dict):
        value.expected("an object in { }")
        return None
    fields, ids, objects = value.fields(), equipment.ids, equipment.objects

    def find(key: str, what: str) -> str:
        return ids.find(fields[key].required(f"the id of {what}"), "object")

    finger = find("gripper", "the finger that has the motor")
    vessel, patch = find("vessel", "the vessel"), find("patch", "the regolith")
    _check_payload(fields, objects.get(vessel), objects.get(patch))
    retainers = fields["retainers"].required("the ids of what holds the vessel in the rack")
    if retainers.node.value == []:
        retainers.error("nothing would keep the vessel in the rack. Name what presses on it.")
    if length(equipment.gravity) < _LEAST_GRAVITY:
        value.error(f'a throw must come down. Give a "gravity" of {_LEAST_GRAVITY} m/s^2 or more.')

    frame = (objects[vessel].position, objects[vessel].orientation) if vessel else (ZERO, UPRIGHT)
    legs = {}
    for leg in _LEGS:
        legs[leg] = _read_leg(fields[leg], frame)
        frame = (legs[leg][-1].position, legs[leg][-1].orientation) if legs[leg] else frame
    if sum(point.seconds for leg in legs.values() for point in leg) > _LONGEST:
        value.error(f"its moves take more than the limit of {_LONGEST:g} s.")
    fingers, arm = _read_arm(fields["gripper"], finger, objects)
    mass = fields["sampleMass"].required("the kilograms to collect")
    return SequenceSpec(
        fingers=fingers,
        arm=arm,
        vessel=vessel,
        patch=patch,
        rack=find("rack", "the rack"),
        retainers=tuple(ids.find_all(retainers, MOST_IN_LIST, "object")),
        sample_mass=mass.number(Span(1e-6, 100.0, "kg"), 0.0),
        throw=_read_throw(fields["throw"], equipment.gravity),
        catch=_read_catch(fields["catch"].fields()),
        clearance=fields["clearance"].number(Span(0.0, 1.0, "m"), 0.003),
        **legs,
    )


def _check_payload(fields: Fields, vessel: ObjectSpec | None, patch: ObjectSpec | None) -> None:
    if vessel and not (vessel.dynamic and vessel.vessel and vessel.vessel.lid):
        fields["vessel"].error(
            f'{quoted(vessel.id)} needs "dynamic": true, and a "vessel" that names its "lid".'
        )
    elif vessel and vessel.vessel and not _is_pressed_on(vessel.vessel):
        fields["vessel"].error(
            f'a robot has to press the lid on. Give the "seal" of {quoted(vessel.id)} a "force", '
            f'a "distance" of {_SEAT} m at most, and an "angle" of {_SQUARE} rad at most.'
        )
    if patch and not patch.regolith:
        fields["patch"].error(f'{quoted(patch.id)} holds no soil. Give it a "regolith".')


def _is_pressed_on(vessel: VesselSpec) -> bool:
    return (
        vessel.seal_force > 0.0 and vessel.seal_distance <= _SEAT and vessel.seal_angle <= _SQUARE
    )


def _read_arm(
    value: Value, finger: str, objects: Mapping[str, ObjectSpec]
) -> tuple[tuple[str, str], tuple[str, ...]]:
    joint = objects[finger].joint if finger else None
    followers = [id for id, spec in objects.items() if spec.joint and spec.joint.follows == finger]
    if not (joint and joint.kind == "slider" and joint.motor and joint.limits and followers):
        if finger:
            value.error(
                f'{quoted(finger)} is no gripper. It needs a slider "joint" with "limits" and a '
                '"motor", and a second finger that "follows" it.'
            )
        return (finger, finger), ()
    if len(followers) > 1:
        value.error(f"a gripper has two fingers, and {len(followers)} follow {quoted(finger)}.")
    line = [objects[id] for id in ancestry(finger, objects)[1:]]
    arm = [spec for spec in reversed(line) if spec.joint]
    if not arm:
        value.error(f'{quoted(finger)} is on no arm. Give its joint a jointed "parent".')
    elif not line[-1].joint and (line[-1].dynamic or line[-1].grab):
        value.error(f"the arm stands on {quoted(line[-1].id)}, which is loose. Fix it in place.")
    for spec in arm:
        if spec.joint and not spec.joint.motor:
            value.error(f'the arm cannot drive {quoted(spec.id)}. Give its joint a "motor".')
    return (finger, followers[0]), tuple(spec.id for spec in arm)


def _read_leg(value: Value, frame: Frame) -> tuple[Waypoint, ...]:
    """A waypoint keeps the position or the rotation that it does not give."""
    if value.node.value in (None, []):
        value.error('missing. Give waypoints, such as [{ "position": [0, 0, 0], "seconds": 1 }].')
    points = []
    for fields in value.records(MOST_IN_LIST):
        frame = read_frame(fields, frame)
        points.append(Waypoint(*frame, fields["seconds"].number(_MOVE, 1.0), fields.whole.where))
    return tuple(points)


def _read_throw(value: Value, gravity: Vec) -> ThrowSpec:
    fields = value.fields()
    direction = fields["direction"].direction(_THROW.direction)
    if length(across(direction, unit(gravity))) < 1e-3:
        fields["direction"].error("it lies along gravity. Give the level direction of the throw.")
    return ThrowSpec(
        apex=fields["apex"].number(Span(0.001, 10.0, "m"), _THROW.apex),
        range=fields["range"].number(Span(0.0, 10.0, "m"), _THROW.range),
        direction=direction,
        tolerance=fields["tolerance"].number(Span(1e-6, 1.0, "m"), _THROW.tolerance),
        stroke=fields["stroke"].number(_MOVE, _THROW.stroke),
        brake=fields["brake"].number(_MOVE, _THROW.brake),
        where=value.where,
    )


def _read_catch(fields: Fields) -> CatchSpec:
    return CatchSpec(
        drop=fields["drop"].number(Span(0.001, 10.0, "m"), _CATCH.drop),
        match=fields["match"].number(SHARE, _CATCH.match),
        brake=fields["brake"].number(_MOVE, _CATCH.brake),
        window=fields["window"].number(Span(0.01, 10.0, "s"), _CATCH.window),
        max_speed=fields["maxSpeed"].number(Span(0.0, 100.0, "m/s"), _CATCH.max_speed),
        max_impulse=fields["maxImpulse"].number(Span(0.0, 100.0, "N s"), _CATCH.max_impulse),
        delay=fields["delay"].number(Span(-10.0, 10.0, "s"), _CATCH.delay),
        friction=fields["friction"].number(Span(0.0, 10.0), None),
    )
