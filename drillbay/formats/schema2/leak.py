"""The leak, the drips and the floor's slope in a mission's `world.fx`."""

from drillbay.formats.effects import LEAK, DripsFx, Effects
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.fluid import MILLILITRE, FilmSpec, FluidSpec, LeakSpec
from drillbay.formats.launch import FASTEST
from drillbay.formats.problems import quoted
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema1.limits import POSITION
from drillbay.formats.schema2.catcher import Catcher
from drillbay.formats.schema2.fasteners import read_object
from drillbay.formats.schema2.jet import Aim, aim
from drillbay.formats.schema2.phases import Plan
from drillbay.kernels.vector import ZERO, Vec, Z, along, capped, length

_FLOW = 3.0 * MILLILITRE  # a second; assumed
_MAP = 3.0  # m along its side
_DOWNHILL = 45.0  # m that its middle lies past the landing, for a slope of 1
_EVAPORATION = 8e-7  # m/s, at which a leak that is left running makes a pool that fits the map
_STEEPEST = 0.02
_ANY = Span(-1e6, 1e6)


def read_leak(fields: Fields, catcher: Catcher, equipment: Equipment) -> Aim | None:
    if not fields.whole.given:
        return None
    at = equipment.ids.find(fields["at"].required("the id of the fitting"), "object")
    hint = fields["dir"].direction(Z)
    if at not in equipment.objects:
        return None
    aimed = aim(equipment.objects[at], hint, catcher, equipment)
    zone, speed = quoted(aimed.leak.zone), length(aimed.leak.jet)
    if aimed.pierced:
        what = "the console" if aimed.pierced.startswith("@") else quoted(aimed.pierced)
        fields.whole.warn(
            f"{what} stands between the fitting and {zone}, so the jet passes "
            "through it. Move the zone to where the jet has a clear way."
        )
    elif speed > FASTEST:
        fields.whole.warn(
            f"to land on {zone}, the jet has to leave at {speed:.1f} m/s, where 0.7 is usual. "
            "Bring the zone nearer to the place under the fitting."
        )
    return aimed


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


def read_liquid(
    slope: Value, aimed: Aim | None, effects: Effects, equipment: Equipment
) -> FluidSpec | None:
    """The film lies round where the leak lands, or else where the drips start."""
    fall, drips, leaks = _read_slope(slope), effects.drips, []
    dripping = equipment.objects.get(drips.object) if drips else None
    if leak := effects.leak:
        engine = effects.engine.control if effects.engine else None
        leaks = [LeakSpec(LEAK, leak.at, ZERO, ZERO, _FLOW, zone=leak.zone, engine=engine)]
        landing = equipment.zones[leak.zone].position if leak.zone else leak.outlet
    elif dripping:
        landing = dripping.position
    else:
        return None
    x, _, z = along(landing, fall, _DOWNHILL)
    film = FilmSpec((x, z), _MAP, slope=(fall[0], fall[2]), evaporation=_EVAPORATION)
    unwetted = *(aimed.unwetted if aimed else ()), *([dripping.id] if dripping else ())
    return FluidSpec(tuple(leaks), film, unwetted=tuple(dict.fromkeys(unwetted)))


def _read_slope(value: Value) -> Vec:
    """Anything steeper than a floor can be is taken as a direction."""
    written, (x, z) = value.node.value, FilmSpec().slope
    if isinstance(written, dict):
        fields = value.fields()
        x, z = fields["x"].number(_ANY, 0.0), fields["z"].number(_ANY, 0.0)
    elif isinstance(written, list) and len(written) == 3:
        x, _, z = value.vector(_ANY, ZERO)
    else:
        x, z = value.numbers(_ANY, "x", "z") or (x, z)
    return capped((x, 0.0, z), _STEEPEST)
