"""Loads the host's pack. It comes from memory, and runs only plugins that the guest has named."""

from collections.abc import Callable, Sequence

from drillbay.errors import UnusableError
from drillbay.formats import jsonc
from drillbay.formats.loading import LARGEST_PACK, load_source
from drillbay.formats.overrides import apply_override
from drillbay.formats.pack import Pack, PackSource
from drillbay.formats.plugin import PluginParts
from drillbay.formats.problems import FileProblems, Report, quoted
from drillbay.team.messages import printable


def load_received(
    source: PackSource, offered: Sequence[PluginParts], warn: Callable[[str], None]
) -> Pack:
    given = {parts.name: parts for parts in offered}
    stamped = [stamp.name for stamp in source.plugins]
    try:
        # The loader would run any installed plugin that the text names.
        for name in (*stamped, *_plugins_named(source)):
            if name not in given:
                raise UnusableError(
                    f"The host's pack needs the plugin {quoted(printable(name))}. If you trust "
                    "it, give your own copy with --plugin."
                )
        for stamp in source.plugins:
            if given[stamp.name].stamp != stamp:
                raise UnusableError(
                    f"The plugin {quoted(stamp.name)} is not the same as the host's. Give "
                    "--plugin a copy of the host's file."
                )
        for name in sorted(given.keys() - set(stamped)):
            warn(f"warning: the host runs without the plugin {quoted(name)}, which is left out.")
        return load_source(source, [given[name] for name in stamped]).pack
    except FileProblems as error:
        lines = "\n".join(map(printable, str(error).splitlines()))
        raise UnusableError(
            f"The host's pack does not load here. Install the host's release.\n{lines}"
        ) from error


def _plugins_named(source: PackSource) -> list[str]:
    if len(source.text) > LARGEST_PACK:
        return []  # The loader refuses it.
    report = Report(source.name)
    document = jsonc.parse(source.text, report)
    for override in source.overrides:
        apply_override(document, override, report)
    section = document.value.get("plugins") if isinstance(document.value, dict) else None
    return list(section.value) if section and isinstance(section.value, dict) else []
