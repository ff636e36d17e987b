"""Reads how steps say that their targets start, and checks that against what they ask for."""

from collections.abc import Sequence

from drillbay.formats.equipment.installation import Installation, Named, Setting
from drillbay.formats.equipment.loops import own_reactions
from drillbay.formats.equipment.settings import SettingReader
from drillbay.formats.equipment.start import Start
from drillbay.formats.equipment.types import Hotspot
from drillbay.formats.equipment.values import Address, read_value
from drillbay.formats.fields import Fields, Value
from drillbay.formats.pack import Goal
from drillbay.formats.problems import quoted


class CurrentStates:
    def __init__(self, settings: SettingReader) -> None:
        self._settings = settings
        self._starts: dict[Address, str] = {}
        self._left: set[Setting] = set()
        self._first: dict[Address, tuple[Goal, Value]] = {}
        self._branched = False

    @property
    def presets(self) -> tuple[Setting, ...]:
        return tuple(Setting(*each) for each in self._starts.items())

    def read(self, named: Named, hotspot: Hotspot | None, written: Value) -> bool:
        """It is that hotspot's, or else of the first that has such a state. False if none has."""
        if not isinstance(word := written.node.value, str):
            word = read_value(written) or ""
        having = (h for h in _first(hotspot, named.hotspots) if h.meant(word) in h.states)
        if (hotspot := next(having, hotspot)) is None or named.unit.source_of(hotspot.key):
            return not written.given
        if (value := self._settings.value(hotspot, written)) is not None:
            start = Setting(Address(named.unit.id, hotspot.key), value)
            # "Open", in the step that closes a door again, tells how an earlier step left it.
            if start not in self._left:
                self._starts.setdefault(*start)
        return True

    def note(self, goal: Goal, step: Fields) -> None:
        """Each step's goal, in order."""
        if goal.address and goal.address.key:
            if not self._branched:  # A step beyond a branch may be there to undo a mistake.
                self._first.setdefault(goal.address, (goal, step.whole))
            if goal.value is not None:
                self._left.add(Setting(goal.address, goal.value))
        self._branched |= bool(step["branchRules"].node.value)

    def warn_of_nothing_to_do(self, installation: Installation) -> None:
        start, moved = Start(installation), {each.then.address for each in installation.reactions}
        for address, (goal, step) in self._first.items():
            unit = installation.by_id[address.unit]
            moved |= {each.then.address for each in own_reactions(unit)}
            hotspot = unit.by_key[address.key]
            # A later step may put back the cover or the pin that this one had to move.
            waits_on = hotspot.behind, *(rule.key for rule in hotspot.requires)
            moved |= {Address(unit.id, key) for key in waits_on}
            idle = goal.kind == "work" and hotspot.is_control and start(address) == goal.value
            if idle and not (address in moved or hotspot.momentary or hotspot.sets is not None):
                step.warn(
                    f"{address} is {quoted(start(address))} from the start, so the trainee must "
                    'undo that and do it again. Give another "currentState" or pre-condition.'
                )


def _first(hotspot: Hotspot | None, others: Sequence[Hotspot]) -> Sequence[Hotspot]:
    """One that takes any text leaves nothing for the others."""
    if hotspot is None:
        return others
    return (hotspot, *(each for each in others if hotspot.states and not each.is_control))
