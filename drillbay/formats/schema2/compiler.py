"""The top level of a schema-2 pack."""

from collections.abc import Sequence
from dataclasses import replace

from drillbay.formats.bounds import Box
from drillbay.formats.engine import engine_cuts
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.mission import CATEGORIES, Mission
from drillbay.formats.model_files import ModelFiles
from drillbay.formats.pack import Pack, PackSource, Scoring
from drillbay.formats.plugin import PluginParts
from drillbay.formats.scene import Scene, Text
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema1.limits import POINTS, POSITION
from drillbay.formats.schema1.names import read_id, read_tags
from drillbay.formats.schema1.placement import read_frame
from drillbay.formats.schema1.plugins import Plugins
from drillbay.formats.schema2.criticals import read_criticals
from drillbay.formats.schema2.effects import read_effects
from drillbay.formats.schema2.phases import Plan
from drillbay.formats.schema2.prerequisites import check_prerequisites
from drillbay.formats.schema2.settings import read_difficulties, read_modes, read_roles
from drillbay.formats.schema2.station import read_station
from drillbay.formats.surroundings import housed
from drillbay.kernels.vector import ZERO

_SIDE = Span(0.01, 100.0, "m")


def compile_mission(
    top: Fields, source: PackSource, offered: Sequence[PluginParts], files: ModelFiles
) -> Pack:
    """The pack, which is fit to run only if no error has been reported."""
    id, world = read_id(top["id"], source.name), top["world"].fields()
    equipment = Equipment(world, Plugins(top["plugins"], offered), files)
    station = read_station(world["station"], equipment)
    plan = Plan(top["phases"], equipment)
    criticals = read_criticals(top["critical"], plan, equipment)
    check_prerequisites(plan)
    effects, fluid = read_effects(world["fx"].fields(), plan, equipment)
    modes, mode = read_modes(top)
    guided, assessment = read_difficulties(top)
    scoring, footprint = _read_scoring(top["scoring"]), _read_footprint(world["footprint"])
    mission = Mission(
        phases=plan.phases,
        tabs=plan.tabs,
        modes=modes,
        mode=mode,
        guided=guided,
        assessment=assessment,
        roles=read_roles(top["roles"]),
        criticals=criticals,
        weights=scoring.weights,
        effects=effects,
        station=station,
        disclaimer=top["disclaimer"].text(),
        reference_version=top["techRefVersion"].string(""),
        footprint=footprint
        and (footprint[1][0] - footprint[0][0], footprint[1][2] - footprint[0][2]),
    )
    _read_unused(top, world)
    scene = equipment.scene()
    _warn_of_waiting_animations(equipment, scene, mission)
    stamps = tuple(parts.stamp for parts in equipment.plugins.parts)
    return Pack(
        id=id,
        scene=housed(replace(scene, fluid=fluid), equipment.scenery, footprint),
        steps=tuple(task.step for task in mission.tasks),
        title=top["title"].text() or Text(id),
        summary=top["summary"].text(),
        scoring=scoring,
        duration_min=mode.minutes,
        tags=read_tags(top["tags"]),
        source=replace(source, plugins=stamps, files=tuple(sorted(files.used.items()))),
        plugins=equipment.plugged,
        mission=mission,
        installation=equipment.installed.installation,
    )


def _read_scoring(value: Value) -> Scoring:
    fields = value.fields()
    given = fields["categories"].fields()
    weights = tuple(given[name].number(POINTS, usual) for name, usual in CATEGORIES.items())
    if not any(weights):
        given.whole.error("every weight is 0, so there is nothing to score. Raise at least one.")
    return Scoring(fields["pass"].number(Span(0.0, 100.0), 80.0), weights)


def _read_footprint(value: Value) -> Box | None:
    fields = value.fields()
    x, _, z = fields["center"].vector(POSITION, ZERO)
    size = fields["size"].required("[width, depth]") if value.given else fields["size"]
    if (sides := size.numbers(_SIDE, "width", "depth")) is None:
        return None
    across, along = 0.5 * sides[0], 0.5 * sides[1]
    return (x - across, 0.0, z - along), (x + across, 0.0, z + along)


def _warn_of_waiting_animations(equipment: Equipment, scene: Scene, mission: Mission) -> None:
    """A mission has no `animate` action. Only its engine starts a clip."""
    cuts = engine_cuts(scene, mission)
    run = {cut.spec.id for cut in cuts if cut.spec.clip and cut.origin.follows}
    for id, fields in equipment.written.items():
        spec = equipment.objects[id]
        waits = any(each and not each.running for each in (spec.motion, spec.clip))
        if waits and fields["animation"].given and id not in run:
            never = 'no task starts an animation with "trigger": "step", so this one never runs.'
            fields["animation"].warn(f'{never} Write "always", or remove it.')


def _read_unused(top: Fields, world: Fields) -> None:
    """What only describes the pack, and the anchors that the one window has replaced."""
    for label in ("type", "aircraft", "version"):
        if isinstance(top[label].node.value, dict | list | bool):
            top[label].text()
    top["anchor"].choice(("floor",), None)
    for anchor in ("tablet", "hud", "console"):
        read_frame(fields := world[anchor].fields())
        for side in ("width", "height"):
            fields[side].number(_SIDE, None)
    for key in ("sequence", "setting"):
        if world[key].given:
            world[key].error("only a schema-1 pack has this. Remove it.")
