"""Finds plugins. Only a file that the user names, or a package that they installed, is run."""

import hashlib
import importlib.util
import os
import sys
from collections.abc import Iterable, Sequence
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from drillbay.errors import UnusableError
from drillbay.formats.plugin import PluginParts, failure
from drillbay.formats.problems import quoted, suggestion

GROUP = "drillbay.plugins"


def load_plugins(names_or_paths: Iterable[str]) -> list[PluginParts]:
    return [_load(name_or_path) for name_or_path in names_or_paths]


def is_installed(name_or_path: str) -> bool:
    return not name_or_path.endswith(".py") and name_or_path in _installed()


def digest_of(source: bytes) -> str:
    """The same for a checkout with Windows's line ends."""
    return hashlib.sha256(source.replace(b"\r\n", b"\n")).hexdigest()[:16]


def find_plugin(name: str, offered: Sequence[PluginParts]) -> PluginParts | None:
    """One that was given, or else one that is installed."""
    given = next((parts for parts in offered if parts.name == name), None)
    entry = None if given else _installed().get(name)
    return _from_entry(entry) if entry else given


def missing(name: str, offered: Sequence[PluginParts]) -> str:
    near = suggestion(name, [*(parts.name for parts in offered), *_installed()])
    return f"it needs the plugin {quoted(name)}. Give its file with --plugin, or install it.{near}"


def check_together(plugins: Sequence[PluginParts]) -> None:
    """Packs and records know these things by name alone."""
    owners: dict[tuple[str, str], PluginParts] = {}
    for parts in plugins:
        claims = [("name", parts.name), *(("goal type", name) for name in parts.goals)]
        claims += [("component", name) for name in parts.components]
        claims += [("replacement for", name) for name in parts.replaced]
        for claim in claims:
            if (other := owners.setdefault(claim, parts)) is not parts:
                raise UnusableError(
                    f'the plugins "{other.name}" and "{parts.name}" both have the {claim[0]} '
                    f'"{claim[1]}". Load only one of them.'
                )


def _load(name_or_path: str) -> PluginParts:
    if is_installed(name_or_path):
        return _from_entry(_installed()[name_or_path])
    if not os.path.isfile(name_or_path):  # noqa: PTH113
        mend = suggestion(name_or_path, _installed()) or " Check the path."
        raise UnusableError(f"{name_or_path}: there is no such file or installed plugin.{mend}")
    return _from_file(Path(name_or_path))


def _installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=GROUP)}


def _from_entry(entry: EntryPoint) -> PluginParts:
    try:
        found = entry.load()
    except (Exception, SystemExit) as error:
        raise failure(entry.name, error) from error
    parts = _parts_of(getattr(found, "plugin", found), entry.value)
    if parts.name != entry.name:
        raise UnusableError(
            f'{entry.value}: the entry point "{entry.name}" gives the plugin "{parts.name}". '
            "Give both one name."
        )
    return parts


def _from_file(path: Path) -> PluginParts:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise UnusableError(f"{path}: it cannot be read: {error.strerror}.") from error
    # One source is run once, so that its components stay the same classes and compile once.
    name = f"drillbay_plugin_{digest_of(source)}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_loader(name, None, origin=str(path))
        assert spec is not None
        sys.modules[name] = module = importlib.util.module_from_spec(spec)
        module.__file__ = str(path)
        try:
            exec(compile(source, path, "exec"), vars(module))
        except (Exception, SystemExit) as error:
            del sys.modules[name]
            raise failure(path.name, error) from error
    return _parts_of(getattr(sys.modules[name], "plugin", None), str(path))


def _parts_of(plugin: object, where: str) -> PluginParts:
    if not isinstance(parts := getattr(plugin, "_parts", None), PluginParts):
        raise UnusableError(
            f'{where}: there is no plugin in it. Write plugin = drillbay.Plugin("its-name").'
        )
    return parts
