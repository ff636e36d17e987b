"""Changes values: as their rules allow, and with all the reactions that follow."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol

from drillbay.formats.equipment.installation import PSEUDO_OBJECTS, Installation, Reaction, Setting
from drillbay.formats.equipment.loops import followers, own_reactions
from drillbay.formats.equipment.types import Requirement
from drillbay.formats.equipment.values import Address
from drillbay.scenario.equipment.values import Cause, Values

_MOST_FIRINGS = 16
"""Of one reaction, from one change. Once a loop is found, none fires a second time."""


class Write(Protocol):
    def __call__(self, kind: str, /, **fields: Any) -> None: ...


class _Firing(NamedTuple):
    reaction: Reaction
    cause: "_Firing | None"

    def ring(self) -> list[Reaction]:
        """The reactions from this one's last firing in its own chain of causes, if it has one."""
        chain, earlier = [], self.cause
        while earlier:
            chain.append(earlier.reaction)
            if earlier.reaction == self.reaction:
                return chain[::-1]
            earlier = earlier.cause
        return []


class Wiring:
    """It has no state. `write` must apply each event to what `values` gives."""

    def __init__(
        self,
        installation: Installation,
        values: Callable[[], Values],
        write: Write,
        pseudo: Callable[[Setting], None] = lambda setting: None,
    ) -> None:
        """`pseudo` does what a reaction asks of a pseudo-object."""
        self._units, self.values, self.write, self.pseudo = (
            installation.by_id,
            values,
            write,
            pseudo,
        )
        self._reactions: dict[Setting, list[Reaction]] = {}
        for reaction in installation.reactions:
            self._reactions.setdefault(reaction.when, []).append(reaction)

    def holding_back(self, address: Address, value: str) -> Requirement | None:
        values, unit = self.values(), self._units[address.unit]
        rules = (r for each in unit.sharing(address.key) for r in each.requires)
        unmet = (
            rule
            for rule in rules
            if rule.to in (None, value) and values[Address(unit.id, rule.key)] != rule.value
        )
        return next(unmet, None) if values[address] != value else None

    def set(self, address: Address, value: str, by: Cause) -> bool:
        """False if a rule held it back."""
        setting, before = Setting(address, value), self.values()[address]
        if not self._change(setting, by):
            return False
        if before != value:
            self.announce(setting)
        return True

    def announce(self, setting: Setting) -> None:
        """Runs the reactions to a change that has been logged."""
        due = deque(_Firing(each, None) for each in self._set_off_by(setting))
        fired, reported = Counter[Reaction](), False
        while due:
            firing = due.popleft()
            then = firing.reaction.then
            if then.address.unit in PSEUDO_OBJECTS:
                self.pseudo(then)
                continue
            if self.values()[then.address] == then.value:
                continue
            ring = firing.ring() if fired[firing.reaction] else []
            if ring or fired[firing.reaction] >= (1 if reported else _MOST_FIRINGS):
                if not reported:
                    through = [str(each.when.address) for each in ring or [firing.reaction]]
                    self.write("reactionLoop", through=through[:20])
                reported = True
                continue
            fired[firing.reaction] += 1
            if self._change(then, "reaction"):
                due += (_Firing(each, firing) for each in self._set_off_by(then))

    def _change(self, setting: Setting, by: Cause) -> bool:
        (id, key), value = setting
        if rule := self.holding_back(*setting):
            self.write("blocked", object=id, key=key, value=value, by=by, because=rule.key)
            if rule.event:
                self.write(rule.event, object=id)
            return False
        if self.values()[setting.address] != value:
            self.write("hotspotChanged", object=id, key=key, value=value, by=by)
            sharing = self._units[id].sharing(key)
            for name in dict.fromkeys(
                n for each in sharing for at, n in each.events if at == value
            ):
                self.write(name, object=id)
        return True

    def _set_off_by(self, setting: Setting) -> Iterator[Reaction]:
        """A unit's own come first, so that a pack's reactions find it settled."""
        if unit := self._units.get(setting.address.unit):
            yield from followers(unit, setting)
            yield from (each for each in own_reactions(unit) if each.when == setting)
        yield from self._reactions.get(setting, ())
