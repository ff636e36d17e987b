"""What the solver knows of an object: its mass, its surface and how it starts."""

from dataclasses import replace

from drillbay.formats.bounds import object_box
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.ids import Ids
from drillbay.formats.scene import ObjectSpec, Surface
from drillbay.formats.schema1.joints import read_joint
from drillbay.formats.schema1.limits import MASS, POSITION, SHARE
from drillbay.kernels.rotation import UPRIGHT
from drillbay.kernels.vector import ZERO, Mat, X, Y, Z, cross, dot, scale, sub

_USUAL = Surface()
_COMPACT = 0.05  # of its thickness: the least radius of gyration that the solver copes with
_MOMENT = Span(-1e7, 1e7, "kg m^2")
_DIAGONAL, _PRODUCTS = ("xx", "yy", "zz"), ("xy", "xz", "yz")


def with_body(spec: ObjectSpec, fields: Fields, ids: Ids) -> ObjectSpec:
    spec = replace(
        spec,
        mass=_read_mass(fields["mass"]),
        centre_of_mass=fields["centreOfMass"].vector(POSITION, None),
        inertia=_read_inertia(fields["inertia"]),
        surface=Surface(
            fields["friction"].number(Span(0.0, 10.0), _USUAL.friction),
            fields["restitution"].number(SHARE, _USUAL.restitution),
            fields["rollingResistance"].number(SHARE, _USUAL.rolling),
        ),
        dynamic=fields["dynamic"].boolean(False),
        velocity=fields["velocity"].vector(Span(-200.0, 200.0, "m/s"), ZERO),
        spin=fields["spin"].vector(Span(-200.0, 200.0, "rad/s"), ZERO),
        joint=read_joint(fields["joint"], ids),
    )
    _check(spec, fields)
    return spec


def _read_mass(value: Value) -> float | None:
    written = value.node.value
    if isinstance(written, float) and written <= 0.0:
        value.error(f"no body has a mass of {written:g} kg. Give a number {MASS}, or remove it.")
        return None
    return value.number(MASS, None)


def _read_inertia(value: Value) -> Mat | None:
    full = isinstance(value.node.value, list) and len(value.node.value) == 6
    read = value.numbers(_MOMENT, *_DIAGONAL, *(_PRODUCTS if full else ()))
    if read is None:
        return None
    xx, yy, zz, xy, xz, yz = read if full else (*read, 0.0, 0.0, 0.0)
    inertia = (xx, xy, xz), (xy, yy, yz), (xz, yz, zz)
    # The triangle inequalities, with room for a flat plate whose moments were rounded.
    half = 0.5 * (xx + yy + zz) * (1.0 + 1e-3)
    first, second, third = (
        sub(scale(axis, half), row) for axis, row in zip((X, Y, Z), inertia, strict=True)
    )
    if min(xx, yy, zz) < 1e-12 or not _positive(inertia):
        value.error("no body has this inertia: every principal moment must be above 1e-12 kg m^2.")
    elif not _positive((first, second, third)):
        value.error(
            "no body has this inertia: one principal moment is more than the sum of the other "
            "two. Check the figures, or remove it to have it computed from the shapes."
        )
    else:
        return inertia
    return None


def _positive(matrix: Mat) -> bool:
    """Sylvester's criterion for a symmetric matrix."""
    minors = cross(matrix[0], matrix[1])
    return min(matrix[0][0], minors[2], dot(minors, matrix[2])) > 0.0


def _check(spec: ObjectSpec, fields: Fields) -> None:
    movers = [key for key in ("joint", "hinge", "animation") if fields[key].given]
    movers = ["dynamic", *movers] if spec.dynamic else movers
    if len(movers) > 1 and (spec.dynamic or spec.joint):
        first, second = movers[:2]
        fields[second].error(f'"{first}" already says how it moves. Remove one of the two.')
    if (spec.dynamic or spec.joint) and not spec.shapes:
        fields.whole.error('a body needs a shape. Give it a "primitive" or "parts".')
    if spec.inertia and not fields["mass"].given:
        fields["inertia"].error('an inertia belongs to a mass. Give "mass" too.')
    if spec.inertia and spec.mass and spec.shapes:
        low, high = object_box(replace(spec, orientation=UPRIGHT))
        radius = _COMPACT * min(sub(high, low))
        least = spec.mass * radius * radius
        if max(spec.inertia[axis][axis] for axis in range(3)) < least:
            fields["inertia"].warn(
                f"it is far too small for the object's size, which needs at least {least:.2g} "
                "kg m^2, and its contacts will be unstable. Check its units."
            )
    for key in ("velocity", "spin"):
        if fields[key].given and not spec.dynamic:
            fields[key].warn('it has no effect. Add "dynamic": true.')
