"""A pack's physical parameters, defaults included, each under the path that `--set` knows."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from drillbay.formats.pack import Pack
from drillbay.formats.scene import JointSpec, ObjectSpec
from drillbay.formats.sequence import SequenceSpec

PURE = "1"
"""The unit of a pure number."""


class Parameter(NamedTuple):
    path: str
    value: Any
    """In pack coordinates. None for a mass property that follows from the shapes."""
    unit: str


_Rows = Iterator[tuple[str, Any, str]]


def parameters_of(pack: Pack) -> list[Parameter]:
    found, specs = [Parameter("gravity", pack.scene.gravity, "m/s^2")], pack.scene.objects
    lids = {spec.vessel.lid for spec in specs if spec.vessel}
    for spec in specs:
        rows = _of_object(spec, spec.id in lids)
        found += (Parameter(f"objects.{spec.id}.{key}", *rest) for key, *rest in rows)
    if pack.sequence:
        found += (Parameter(f"sequence.{key}", *rest) for key, *rest in _of_sequence(pack.sequence))
    return found


def _of_object(spec: ObjectSpec, is_lid: bool) -> _Rows:
    moves = spec.dynamic or spec.joint or spec.grab or is_lid
    if moves:
        yield "mass", spec.mass, "kg"
        yield "centreOfMass", spec.centre_of_mass, "m"
        yield "inertia", spec.inertia, "kg m^2"
    if moves or any(shape.solid for shape in spec.shapes):
        yield "friction", spec.surface.friction, PURE
        yield "restitution", spec.surface.restitution, PURE
        yield "rollingResistance", spec.surface.rolling, PURE
    if spec.joint and not spec.joint.follows:
        yield from _of_joint(spec.joint)
    if spec.hinge:
        yield "hinge.torque", list(spec.hinge.torque), "N m"
    if spec.regolith:
        yield "regolith.density", spec.regolith.density, "kg/m^3"
        yield "regolith.pickup", spec.regolith.pickup, PURE
    if spec.vessel and spec.vessel.lid:
        yield "vessel.seal.distance", spec.vessel.seal_distance, "m"
        yield "vessel.seal.angle", spec.vessel.seal_angle, "rad"
        yield "vessel.seal.force", spec.vessel.seal_force, "N"


def _of_joint(joint: JointSpec) -> _Rows:
    place, force, inertia = ("rad", "N m", "kg m^2") if joint.kind == "hinge" else ("m", "N", "kg")
    if joint.limits:
        yield "joint.limits", list(joint.limits), place
    yield "joint.friction", joint.friction, force
    if joint.motor:
        yield "joint.motor.effort", joint.motor.effort, force
        yield "joint.motor.rate", joint.motor.rate, f"{place}/s"
        yield "joint.motor.inertia", joint.motor.inertia, inertia


def _of_sequence(spec: SequenceSpec) -> _Rows:
    throw, catch = spec.throw, spec.catch
    yield "sampleMass", spec.sample_mass, "kg"
    yield "clearance", spec.clearance, "m"
    yield "throw.apex", throw.apex, "m"
    yield "throw.range", throw.range, "m"
    yield "throw.direction", throw.direction, PURE
    yield "throw.tolerance", throw.tolerance, "m"
    yield "throw.stroke", throw.stroke, "s"
    yield "throw.brake", throw.brake, "s"
    yield "catch.drop", catch.drop, "m"
    yield "catch.match", catch.match, PURE
    yield "catch.brake", catch.brake, "s"
    yield "catch.window", catch.window, "s"
    yield "catch.maxSpeed", catch.max_speed, "m/s"
    yield "catch.maxImpulse", catch.max_impulse, "N s"
    yield "catch.delay", catch.delay, "s"
    if catch.friction is not None:
        yield "catch.friction", catch.friction, PURE
