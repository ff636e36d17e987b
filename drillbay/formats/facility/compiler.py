"""The top level of a facility scenario, or of a layout that is walked by itself."""

from collections.abc import Sequence
from dataclasses import replace

from drillbay.formats.equipment.installation import Installation
from drillbay.formats.equipment.settings import SettingReader
from drillbay.formats.equipment.start import Start
from drillbay.formats.facility.additions import read_units
from drillbay.formats.facility.belt import with_belt
from drillbay.formats.facility.build_rules import read_build
from drillbay.formats.facility.building import scene_of
from drillbay.formats.facility.envelope import LAYOUT_SCHEMA, SCENARIO_SCHEMA, check_envelope
from drillbay.formats.facility.paperwork import read_references, read_ticket
from drillbay.formats.facility.procedure import Procedure
from drillbay.formats.facility.rooms import Rooms
from drillbay.formats.facility.site import Site, open_site, read_site
from drillbay.formats.facility.sounds import read_sounds
from drillbay.formats.facility.steps import read_steps
from drillbay.formats.facility.validations import Validations
from drillbay.formats.fields import Fields, Span
from drillbay.formats.ids import Ids
from drillbay.formats.model_files import ModelFiles
from drillbay.formats.pack import Pack, PackSource
from drillbay.formats.plugin import PluginParts
from drillbay.formats.scene import Scene, Text
from drillbay.formats.schema1.names import read_id, read_tags
from drillbay.formats.schema1.plugins import Plugins
from drillbay.kernels.vector import Vec

DIFFICULTIES = ("beginner", "intermediate", "advanced")
RETRIES, DURATION = Span(0, 100), Span(0.0, 10_000.0, "minutes")
_UNBUILT = Scene(())


def compile_facility(
    top: Fields, source: PackSource, plugins: Sequence[PluginParts], files: ModelFiles
) -> Pack:
    """The pack, which is fit to run only if no error has been reported."""
    asked = Plugins(top["plugins"], plugins)
    if top["schema"].node.value == LAYOUT_SCHEMA:
        site = read_site(top, source.name, files)
        pack, spawn = _walked(site), site.layout.spawn
    else:
        check_envelope(top, SCENARIO_SCHEMA)
        site = open_site(top["layout"], source.name, files)
        if top["scenarioType"].choice(("perform", "produce"), "perform") == "produce":
            pack, spawn = _produced(top, source.name, site), site.layout.spawn
        else:
            spawn = Rooms.of(site.layout).read_start(top["spawnRoomId"], site.layout)
            pack = _performed(top, source.name, site, spawn)
    if not top.whole.report.errors:
        units = pack.installation.units
        pack = replace(pack, scene=with_belt(scene_of(site.layout, units, spawn), units))
    stamps = tuple(parts.stamp for parts in asked.parts)
    source = replace(source, plugins=stamps, files=tuple(sorted(files.used.items())))
    return replace(pack, source=source, plugins=asked.plugged({}, Ids()))


def _walked(site: Site) -> Pack:
    layout, pseudo = site.layout, site.pseudo
    procedure = Procedure(layout, pseudo.sounds, tuple(pseudo.narratives))
    return Pack(
        layout.id, _UNBUILT, (), layout.title, installation=layout.installation, procedure=procedure
    )


def _produced(top: Fields, file_name: str, site: Site) -> Pack:
    pack, build = _walked(site), read_build(top, file_name, site.layout)
    assert pack.procedure is not None
    procedure = replace(pack.procedure, build=build, references=read_references(top))
    return replace(pack, id=build.id, title=build.title, procedure=procedure)


def _performed(top: Fields, file_name: str, site: Site, spawn: Vec) -> Pack:
    layout, catalogue, pseudo = site
    catalogue.add(top["customEquipmentTypes"])
    pseudo.sounds |= {sound.key: sound for sound in read_sounds(top["sounds"], catalogue.files)}
    own = replace(layout.installation, units=read_units(top, layout, catalogue, spawn))
    settings = SettingReader(own, pseudo.readers)
    validations = Validations(settings, pseudo)
    steps = read_steps(top["steps"], settings, validations)
    current = validations.current_states
    installation = Installation(
        own.units,
        (*own.presets, *current.presets, *settings.presets(top["preConditions"])),
        (*own.reactions, *settings.reactions(top["stateReactions"])),
    )
    settings.warn_of_dark_gauges(Start(installation))
    if not top.whole.report.errors:
        current.warn_of_nothing_to_do(installation)
    id, options = read_id(top["id"], file_name), top["settings"].fields()
    second = top["coopSpawnRoomId"]
    procedure = Procedure(
        layout=layout,
        sounds=pseudo.sounds,
        narratives=tuple(pseudo.narratives),
        steps=steps,
        retries=options["maxStepRetries"].integer(RETRIES, Procedure.retries),
        hints=options["hintsEnabled"].boolean(True),
        ticket=read_ticket(top["ticket"]),
        difficulty=top["difficulty"].choice(DIFFICULTIES, ""),
        references=read_references(top),
        cooperative=options["cooperative"].boolean(False),
        second_spawn=Rooms.of(layout).read_start(second, layout) if second.given else None,
    )
    return Pack(
        id=id,
        scene=_UNBUILT,
        steps=tuple(each.step for each in steps),
        title=top["title"].text() or Text(id),
        summary=top["description"].text(),
        duration_min=top["durationMin"].number(DURATION, None),
        tags=read_tags(top["tags"]),
        installation=installation,
        procedure=procedure,
    )
