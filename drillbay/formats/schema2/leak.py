"""The leak, the drips and the floor's slope in a mission's `world.fx`."""

from drillbay.formats.effects import DripsFx
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.fluid import FilmSpec, FluidSpec, LeakSpec
from drillbay.formats.launch import EXIT_SPEED, launch
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema1.leaks import surface_of
from drillbay.formats.schema1.limits import POSITION, SIZE
from drillbay.formats.schema2.fasteners import read_object
from drillbay.formats.schema2.phases import Plan
from drillbay.kernels.rotation import to_world, unrotate
from drillbay.kernels.vector import ZERO, Z, scale


def read_drips(value: Value, plan: Plan, equipment: Equipment) -> DripsFx | None:
    if not value.given:
        return None
    fields = value.fields()
    return DripsFx(
        object=read_object(fields, equipment),
        after_task=plan.find_task(fields["afterTask"]),
        seconds=fields["seconds"].number(Span(0.0, 3600.0, "s"), 5.0),
        offset=fields["offset"].vector(POSITION, ZERO),
    )


def read_liquid(fx: Fields, leak: Fields, equipment: Equipment) -> FluidSpec | None:
    ids, catcher = equipment.ids, fx["catcher"].fields()
    ids.find(catcher["object"], "object")
    zone, fill = equipment.zones.get(ids.find(catcher["zone"], "zone")), catcher["fill"].fields()
    for size in (catcher["radius"], catcher["height"], *map(fill.__getitem__, "wh"), fill["depth"]):
        size.number(SIZE, None)
    catcher["floorY"].number(POSITION, None)
    fill["area"].number(Span(1e-6, 100.0, "m^2"), None)
    fx["floorSlope"].numbers(Span(-1e6, 1e6), "x", "z")
    fitting, hint = equipment.objects.get(ids.find(leak["at"], "object")), leak["dir"].direction(Z)
    if not fitting:
        return None
    frame = fitting.position, fitting.orientation
    outlet, velocity = surface_of(fitting, unrotate(frame[1], hint)), scale(hint, EXIT_SPEED)
    if zone:
        velocity = launch(to_world(frame, outlet), zone.position, hint, equipment.gravity)
    x, _, z = (zone or fitting).position
    spec = LeakSpec("@leak", fitting.id, outlet, unrotate(frame[1], velocity))
    return FluidSpec((spec,), FilmSpec((x, z)))
