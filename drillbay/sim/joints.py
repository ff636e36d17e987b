"""Ties a scene's jointed objects together, once all of them exist."""

from drillbay.components.body import Body
from drillbay.components.joint import Joint
from drillbay.components.pose import Pose
from drillbay.ecs import World
from drillbay.formats.scene import JointSpec
from drillbay.formats.trees import root_of
from drillbay.kernels.body import LINKED
from drillbay.kernels.rotation import put_frame, relative
from drillbay.scenario.cast import Cast


def add_joints(world: World, cast: Cast) -> None:
    specs = {spec.id: spec for spec in cast.scene.objects}
    for id, spec in specs.items():
        if spec.joint:
            root = cast.rows[root_of(id, specs)]
            body = world.view(cast.rows[id], Body)
            body.mode, body.linkage = LINKED, root
            world.view(root, Body).linkage = root
            _add_joint(world, cast, body, spec.joint)


def _add_joint(world: World, cast: Cast, body: Body, spec: JointSpec) -> None:
    frame = world.view(body.row, Pose).frame
    joint = world.add(world.entity_at(body.row), Joint, axis=spec.axis, friction=spec.friction)
    joint.slides = spec.kind == "slider"
    if spec.parent:
        joint.parent = body.passable[0] = cast.rows[spec.parent]
        frame = relative(world.view(joint.parent, Pose).frame, frame)
    put_frame(joint.record, frame)
    if spec.follows:
        joint.leader = cast.rows[spec.follows]
    if spec.limits:
        joint.low, joint.high = spec.limits
    if motor := spec.motor:
        joint.effort, joint.rate, joint.rotor = motor.effort, motor.rate, motor.inertia
        joint.target = motor.target
