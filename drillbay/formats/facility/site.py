"""A layout as it is read for playing, with the pre-conditions and reactions that it has itself."""

from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from drillbay.errors import UnusableError
from drillbay.formats import jsonc
from drillbay.formats.equipment.catalogue import Catalogue
from drillbay.formats.equipment.settings import SettingReader
from drillbay.formats.equipment.start import Start
from drillbay.formats.facility.envelope import LAYOUT_SCHEMA, builtin_layouts, check_envelope
from drillbay.formats.facility.layout import Layout
from drillbay.formats.facility.layouts import read_layout
from drillbay.formats.facility.pseudo_objects import PseudoObjects
from drillbay.formats.facility.sounds import read_sounds
from drillbay.formats.fields import Fields, Reader, Value
from drillbay.formats.model_files import ModelFiles
from drillbay.formats.problems import FileProblems, Report, quoted, suggestion


class Site(NamedTuple):
    layout: Layout
    catalogue: Catalogue
    pseudo: PseudoObjects


def read_site(top: Fields, file_name: str, files: ModelFiles) -> Site:
    check_envelope(top, LAYOUT_SCHEMA)
    catalogue = Catalogue(files)
    layout = read_layout(top, file_name, catalogue)
    pseudo = PseudoObjects(layout.zone_ids)
    pseudo.sounds |= {sound.key: sound for sound in read_sounds(top["sounds"], files)}
    settings = SettingReader(layout.installation, pseudo.readers)
    presets, reactions = (
        settings.presets(top["preConditions"]),
        settings.reactions(top["stateReactions"]),
    )
    installation = replace(layout.installation, presets=presets, reactions=reactions)
    settings.warn_of_dark_gauges(Start(installation))
    return Site(replace(layout, installation=installation), catalogue, pseudo)


def open_site(value: Value, scenario_name: str, files: ModelFiles) -> Site:
    """The one that a scenario's `layout` names. Its warnings become the scenario's."""
    written = value.string(None)
    if written is None:
        value.stop('missing. Give the name of a built-in layout, such as "datacenter", or a path.')
    name = f"assets/layouts/{written}.json"
    text = files.builtin(f"@layout/{written}", builtin_layouts().get(written))
    try:
        if text is None:
            folder = PurePosixPath(scenario_name.replace("\\", "/")).parent
            name = written if ":" in written else str(folder / written.replace("\\", "/"))
            text = files.text(written, name)
        report = Report(name)
        reader = Reader(jsonc.parse(text, report), report)
        site = read_site(reader.root.fields(), name, files.named_in(written))
        reader.finish()
        report.raise_errors()
    except FileProblems as refused:
        if text is not None:
            value.report.adopt(refused.problems)
            value.stop(f"the layout {quoted(written)} cannot be used. Mend it first.")
        mend = "" if "." in written else suggestion(written, builtin_layouts())
        value.stop(f"that layout cannot be used: {refused}{mend}")
    except UnusableError as error:
        value.stop(str(error))
    value.report.adopt(report.problems)
    site.catalogue.files = files
    return site
