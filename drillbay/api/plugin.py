"""`drillbay.Plugin`, and what plugins are written with."""

import dataclasses
import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast, dataclass_transform, get_type_hints

import numba

from drillbay.ecs import Component
from drillbay.errors import UnusableError
from drillbay.formats.plugin import REPLACEABLE, STAGES, PluginParts, PluginStamp, Setting
from drillbay.formats.plugin_loading import digest_of
from drillbay.formats.problems import suggestion
from drillbay.formats.schema1.goals import GOAL_TYPES
from drillbay.sim.builtin import is_builtin_component
from drillbay.sim.open_world import STUDY_LABELS, World

if TYPE_CHECKING:
    from drillbay.autopilot.guest import Pilot
    from drillbay.render.canvas import Canvas

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Kind = TypeVar("_Kind", bound=type[Component])
_Goal = TypeVar("_Goal", bound="type[Goal]")
_System = TypeVar("_System", bound=Callable[[World, float], object])
_Setup = TypeVar("_Setup", bound=Callable[[World], object])
_Measure = TypeVar("_Measure", bound=Callable[[World], float | None])
_Drawing = TypeVar("_Drawing", bound="Callable[[World, Canvas], object]")

_NAME = re.compile(r"[A-Za-z][\w-]{0,63}", re.ASCII)
_OWN_COLUMNS = {"row", "storage", "record", "t", "id", *STUDY_LABELS}
_SETTING_TYPES = (bool, int, float, str)


def kernel(function: _Function) -> _Function:
    """Compiles a function with numba, at its first call, to the same bits on every processor.

    An index out of bounds raises, and a division by zero gives an infinity, as in numpy.
    """
    return cast(_Function, numba.njit(error_model="numpy", boundscheck=True)(function))


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Goal:
    """A goal type. Its annotated attributes are the keys that a pack gives it.

    They are `bool`, `int`, `float` or `str`. One named `target` is an id, which is checked and
    pointed out to the trainee. `__post_init__` may refuse them with a `ValueError`.
    """

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(frozen=True, kw_only=True)(cls)

    def met(self, world: World) -> bool:
        """Asked at the end of each tick while its step is open."""
        raise NotImplementedError

    def play(self, pilot: "Pilot") -> Iterator[None]:
        """Acts it out for the autopilot, which stops as soon as it is met."""
        from drillbay.autopilot.figure import StuckError

        raise StuckError(f"the goal {type(self).__name__} has no `play` method for the autopilot")


class Plugin:
    """Adds to the runtime. A file for `--plugin` keeps one in a variable named `plugin`.

    `settings` are defaults, which a pack's "plugins" and `--set` change.
    """

    def __init__(
        self, name: str, *, version: str = "", settings: Mapping[str, Setting] | None = None
    ) -> None:
        for key, value in (settings or {}).items():
            if type(value) not in _SETTING_TYPES:
                raise UnusableError(f"the setting {key!r} is not a bool, int, float or str.")
            _named(key, "a setting")
        stamp = PluginStamp(_named(name, "a plugin"), str(version), _callers_digest())
        self._parts = PluginParts(stamp, dict(settings or {}))

    def component(self, kind: _Kind) -> _Kind:
        """Marks a subclass of `Component`. Packs, attempts and hashes know it by its name."""
        if not (isinstance(kind, type) and issubclass(kind, Component)):
            raise UnusableError(f"{kind!r} is not a subclass of drillbay.Component.")
        name = _named(kind.__name__, "a component")
        if is_builtin_component(name) or not name[0].isupper():
            raise UnusableError(f"{name} is the runtime's own name, or has no capital. Rename it.")
        columns = kind.dtype.names or ()
        for plain, hint in inspect.get_annotations(kind).items():
            if plain not in columns and "ClassVar" not in str(hint):
                raise UnusableError(
                    f'{name}.{plain} is no column. Write {plain} = db.Float("unit").'
                )
        for column in _OWN_COLUMNS.intersection(columns):
            raise UnusableError(f"{name}.{column}: that name is the runtime's own. Rename it.")
        _enter(self._parts.components, name, kind)
        return kind

    def system(
        self,
        stage: Literal["input", "before_physics", "after_physics"] | None = None,
        *,
        replace: str | None = None,
    ) -> Callable[[_System], _System]:
        """Calls `system(world, dt)` at each tick: in a stage, or in a built-in system's place."""
        if callable(stage) or (stage is None) == (replace is None):
            raise UnusableError(
                'give a stage, as in @plugin.system("before_physics"), or else replace="grab".'
            )
        place, places = (stage, STAGES) if replace is None else (replace, REPLACEABLE)
        if place not in places:
            raise UnusableError(f"{place!r} is not known here.{suggestion(str(place), places)}")
        if place in self._parts.replaced:
            raise UnusableError(f'this plugin already replaces "{place}".')

        def mark(system: _System) -> _System:
            if inspect.isgeneratorfunction(system):
                raise UnusableError(f"{system.__name__} has a `yield`, so it would never run.")
            _enter(self._parts.systems, system.__name__, (str(place), system))
            return system

        return mark

    def setup(self, function: _Setup) -> _Setup:
        """Calls `function(world)` before the first tick of each attempt."""
        self._parts.setups.append(function)
        return function

    def draw(self, function: _Drawing) -> _Drawing:
        """Calls `function(world, canvas)` for each frame that is drawn."""
        self._parts.drawings.append(function)
        return function

    def measure(self, function: _Measure) -> _Measure:
        """Puts `function(world)` in the result, and so in exports and sweeps."""
        _enter(self._parts.measures, function.__name__, function)
        return function

    def goal(self, type: str) -> Callable[[_Goal], _Goal]:
        """Marks a subclass of `Goal`, which a pack then asks for by this "type"."""
        if _named(type, "a goal type") in GOAL_TYPES:
            raise UnusableError(f'"{type}" is a built-in goal type. Choose another name.')

        def mark(kind: _Goal) -> _Goal:
            if not (inspect.isclass(kind) and issubclass(kind, Goal)) or kind.met is Goal.met:
                raise UnusableError(f"{kind!r} is not a drillbay.Goal with a `met` method.")
            for name, hint in get_type_hints(kind).items():
                if hint not in _SETTING_TYPES or name == "type":
                    raise UnusableError(
                        f"{kind.__name__}.{name}: a goal's key is a bool, int, float or str, and "
                        'is not named "type".'
                    )
            _enter(self._parts.goals, type, kind)
            return kind

        return mark


def _named(name: object, what: str) -> str:
    if not (isinstance(name, str) and _NAME.fullmatch(name)):
        raise UnusableError(
            f"{name!r} cannot name {what}. Give a letter, then up to 63 letters, digits, - and _."
        )
    return name


def _enter(table: dict[str, Any], name: str, value: object) -> None:
    if name in table:
        raise UnusableError(f'this plugin has two things named "{name}". Rename one.')
    table[name] = value


def _callers_digest() -> str:
    file = inspect.stack(0)[2].frame.f_globals.get("__file__")
    with suppress(OSError, TypeError):
        return digest_of(Path(cast(str, file)).read_bytes())
    return ""
