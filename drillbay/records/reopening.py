"""Loads the pack inside an attempt, with the plugins that the attempt names."""

from collections.abc import Callable, Sequence

from drillbay.errors import UnusableError
from drillbay.formats.loading import load_source
from drillbay.formats.pack import Pack
from drillbay.formats.plugin import PluginParts, PluginStamp
from drillbay.formats.plugin_loading import find_plugin, missing
from drillbay.records.attempt import Attempt


def pack_of(attempt: Attempt, offered: Sequence[PluginParts], warn: Callable[[str], None]) -> Pack:
    stamps, plugins = attempt.header.source.plugins, []
    for stamp in stamps:
        if (parts := find_plugin(stamp.name, offered)) is None:
            raise UnusableError(f"{attempt.path}: {missing(stamp.name, offered)}")
        if parts.stamp != stamp:
            warn(
                f'{attempt.path}: warning: it was recorded with "{stamp.name}" {_edition(stamp)}, '
                f"and this is {_edition(parts.stamp)}."
            )
        plugins.append(parts)
    for name in sorted({parts.name for parts in offered} - {stamp.name for stamp in stamps}):
        warn(f'{attempt.path}: warning: it was recorded without "{name}", which is left out.')
    try:
        return load_source(attempt.header.source, plugins).pack
    except UnusableError as error:
        raise UnusableError(
            f"{attempt.path}: the pack inside this attempt does not load. Open it with drillbay "
            f"{attempt.header.app_version}, which recorded it, or copy it again.\n{error}"
        ) from error


def _edition(stamp: PluginStamp) -> str:
    return f"{stamp.version} (source {stamp.digest or 'unknown'})".lstrip()
