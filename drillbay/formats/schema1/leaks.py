"""A pack's leaks and the film on its floor."""

from collections.abc import Collection

from drillbay.formats.bounds import own_box
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.fluid import MILLILITRE, FilmSpec, FluidSpec, LeakSpec
from drillbay.formats.launch import EXIT_SPEED, FASTEST, launch
from drillbay.formats.problems import quoted, suggestion
from drillbay.formats.scene import ObjectSpec
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema1.limits import MOST_IN_LIST, POSITION
from drillbay.kernels.particle import MOST_HAZARDS
from drillbay.kernels.rotation import to_world, unrotate
from drillbay.kernels.vector import Vec, along, length, mix, scale, sub, unit

_FILM = FilmSpec()
_FLOW, _MARGIN = 5.0, 0.8  # ml/s, and m of map round every leak
_PARTICLES_EACH = 4000


def read_fluid(top: Fields, equipment: Equipment, steps: Collection[str]) -> FluidSpec | None:
    leaks = [_read_leak(each, equipment, steps) for each in top["leaks"].records(MOST_IN_LIST)]
    sound = tuple(leak for leak in leaks if leak)
    film = _read_film(top["film"].fields(), [_landing(leak, equipment) for leak in sound])
    if top["film"].given and not leaks:
        top["film"].warn('it has no effect. Add "leaks".')
    most = max(FluidSpec(()).most_particles, _PARTICLES_EACH * len(sound))
    return FluidSpec(sound, film, most) if sound else None


def _read_leak(fields: Fields, equipment: Equipment, steps: Collection[str]) -> LeakSpec | None:
    ids = equipment.ids
    id = ids.claim(fields["id"], "leak")
    fitting = equipment.objects.get(
        ids.find(fields["at"].required("the id of the fitting"), "object")
    )
    hint, outlet = fields["dir"].direction((0.0, 0.0, 1.0)), fields["outlet"].vector(POSITION, None)
    zone = equipment.zones.get(ids.find(fields["zone"], "zone"))
    hazards = ids.find_all(fields["hazards"], MOST_HAZARDS, "zone")
    for name, place in hazards.items():
        if equipment.zones[name].kind != "safety":
            place.error(f"{quoted(name)} is a snap zone. Name a safety zone.")
    engine = ids.find(fields["engine"], "object", "button")
    if engine in equipment.objects:
        equipment.make_pokeable(engine, "toggle")
    line = ids.find(fields["line"], "line") or None
    isolated, stopped, repaired = (
        _read_step(fields[key], steps) for key in ("isolatedBy", "stoppedBy", "repairedBy")
    )
    flow = fields["flow"].number(Span(0.01, 1000.0, "ml/s"), _FLOW) * MILLILITRE
    if not (id and fitting):
        return None

    frame = fitting.position, fitting.orientation
    outlet = outlet or surface_of(fitting, unrotate(frame[1], hint))
    start, velocity = to_world(frame, outlet), scale(hint, EXIT_SPEED)
    if zone:
        velocity = launch(start, zone.position, hint, equipment.gravity)
        if length(velocity) > FASTEST:
            fields["zone"].error(
                f"the jet cannot reach {quoted(zone.id)}: it would have to leave at "
                f"{length(velocity):.2f} m/s, and the most is {FASTEST:g}. Bring the zone nearer "
                "to the place under the fitting."
            )
    return LeakSpec(
        id,
        fitting.id,
        outlet,
        unrotate(frame[1], velocity),
        flow,
        zone=zone.id if zone else None,
        line=line,
        isolated_by=isolated,
        stopped_by=stopped,
        repaired_by=repaired,
        engine=engine or None,
        hazards=tuple(hazards),
    )


def surface_of(fitting: ObjectSpec, way: Vec) -> Vec:
    """Just outside the oval that fills its box, along a line from its middle, in its frame."""
    low, high = own_box(fitting)
    x, y, z = (max(0.5 * size, 1e-4) for size in sub(high, low))
    reach = 1.0 / length((way[0] / x, way[1] / y, way[2] / z))
    return along(mix(low, high, 0.5), unit(way), reach + 0.001)


def _read_step(value: Value, steps: Collection[str]) -> str | None:
    name = value.string(None)
    if name is not None and name not in steps:
        value.error(f"no step {quoted(name)}.{suggestion(name, steps) or ' Give the id of one.'}")
    return name


def _landing(leak: LeakSpec, equipment: Equipment) -> Vec:
    return (equipment.zones[leak.zone] if leak.zone else equipment.objects[leak.at]).position


def _read_film(fields: Fields, landings: list[Vec]) -> FilmSpec:
    """Unless it is given, the map lies round where the leaks land."""
    xs, zs = ([place[axis] for place in landings] or [0.0] for axis in (0, 2))
    middle = 0.5 * (min(xs) + max(xs)), 0.5 * (min(zs) + max(zs))
    wide = max(_FILM.size, max(max(xs) - min(xs), max(zs) - min(zs)) + 2.0 * _MARGIN)
    x, z = fields["centre"].numbers(POSITION, "x", "z") or middle
    along_x, along_z = fields["slope"].numbers(Span(-0.5, 0.5), "x", "z") or _FILM.slope
    return FilmSpec(
        centre=(x, z),
        size=fields["size"].number(Span(0.1, 200.0, "m"), wide),
        cells=fields["cells"].integer(Span(8, 2048), _FILM.cells),
        slope=(along_x, along_z),
        evaporation=1e-6 * fields["evaporation"].number(Span(0.0, 1000.0, "um/s"), 0.1),
    )
