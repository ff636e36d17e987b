"""Joints, and the trees that they must form."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.ids import Ids
from drillbay.formats.problems import quoted
from drillbay.formats.scene import JointSpec, MotorSpec, ObjectSpec
from drillbay.formats.schema1.limits import ANGLE, POSITION
from drillbay.formats.trees import ancestry, root_of
from drillbay.kernels.body import MOST_JOINTS
from drillbay.kernels.vector import Y

_UNITS = {"hinge": ("rad", "N m", "kg m^2"), "slider": ("m", "N", "kg")}


def read_joint(value: Value, ids: Ids) -> JointSpec | None:
    if not isinstance(value.node.value, dict):
        value.expected('an object such as { "type": "hinge", "axis": "y" }')
        return None
    fields = value.fields()
    named = fields["type"].required('"hinge" or "slider"').choice(_UNITS, "hinge")
    travel, force = ANGLE if named == "hinge" else POSITION, _UNITS[named][1]
    limits = fields["limits"].numbers(travel, "lowest", "highest")
    if limits and not (limits[0] <= 0.0 <= limits[1] and limits[0] < limits[1]):
        fields["limits"].error("a joint starts at 0 and needs room to move. Put 0 within them.")
        limits = None
    joint = JointSpec(
        kind="hinge" if named == "hinge" else "slider",
        parent=ids.find(fields["parent"], "object") or None,
        axis=fields["axis"].direction(Y),
        limits=(limits[0], limits[1]) if limits else None,
        motor=_read_motor(fields["motor"], named, travel),
        friction=fields["friction"].number(Span(0.0, 1e5, force), 0.0),
        follows=ids.find(fields["follows"], "object") or None,
    )
    if joint.follows and (joint.limits or joint.motor or joint.friction):
        fields["follows"].error(
            "a follower shares the limits, motor and friction of its leader. Give them there."
        )
    return joint


def _read_motor(value: Value, kind: str, travel: Span) -> MotorSpec | None:
    if not value.given:
        return None
    fields, (place, force, inertia) = value.fields(), _UNITS[kind]
    effort = fields["effort"].required(f"the most that it can give, in {force}")
    rate = fields["rate"].required(f"its top speed, in {place}/s")
    return MotorSpec(
        effort=effort.number(Span(1e-6, 1e5, force), 1.0),
        rate=rate.number(Span(1e-6, 100.0, f"{place}/s"), 1.0),
        target=fields["target"].number(travel, 0.0),
        inertia=fields["inertia"].number(Span(0.0, 1000.0, inertia), 0.0),
    )


def check_joints(
    specs: Mapping[str, ObjectSpec], written: Mapping[str, Fields]
) -> dict[str, ObjectSpec]:
    """The objects, less any joint that is refused, so that what remains is always a forest."""
    checked, sizes = dict(specs), Counter[str]()
    for id, spec in specs.items():
        if spec.joint is None:
            continue
        problem = _parent_problem(id, checked) or _leader_problem(spec.joint, specs)
        if not problem:
            root = root_of(id, checked)
            sizes[root] += 1
            if sizes[root] > MOST_JOINTS:
                problem = f"{quoted(root)} carries more than the limit of {MOST_JOINTS} joints."
        if problem:
            written[id]["joint"].error(problem)
            checked[id] = replace(spec, joint=None)
    return checked


def _parent_problem(id: str, specs: Mapping[str, ObjectSpec]) -> str | None:
    line = ancestry(id, specs)
    if len(set(line)) < len(line):
        ring = " hangs on ".join(map(quoted, line))
        return f"the joints form a closed loop, which the solver cannot close: {ring}."
    parent = specs[line[1]] if len(line) > 1 else None
    if parent and (parent.hinge or parent.motion):
        return f'{quoted(parent.id)} cannot carry a joint. Move it by a "joint" of its own.'
    return None


def _leader_problem(joint: JointSpec, specs: Mapping[str, ObjectSpec]) -> str | None:
    if joint.follows is None:
        return None
    leader = specs[joint.follows].joint
    if leader and (leader.kind, leader.parent, leader.follows) == (joint.kind, joint.parent, None):
        return None
    return (
        f"it cannot follow {quoted(joint.follows)}. Name a {joint.kind} joint on the same parent "
        "that follows no other."
    )
