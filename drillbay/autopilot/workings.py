"""Works out what to click, and in what order, by trying it on supposed values."""

import heapq
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import count
from typing import Any, Literal, NamedTuple, TypeAlias

from drillbay.autopilot.figure import StuckError
from drillbay.formats.equipment.installation import CURRENT_ZONE, NO_ZONE, Setting, Unit
from drillbay.formats.equipment.pieces import Piece, anatomy_of
from drillbay.formats.equipment.values import Address
from drillbay.formats.pack import Goal
from drillbay.scenario.equipment.picking import is_covered, pick
from drillbay.scenario.equipment.stances import stances
from drillbay.scenario.equipment.values import Values
from drillbay.scenario.equipment.wiring import Wiring
from drillbay.scenario.events import Event
from drillbay.scenario.inventory.hooks import control_of
from drillbay.scenario.procedure.finding import Finding
from drillbay.scenario.procedure.prerequisites import prerequisites

_MOST_TRIALS = 20_000
_DETOUR = 3  # moves that it adds, at most, to take a better branch

Changes: TypeAlias = Mapping[Address, str]
Weigh: TypeAlias = Callable[[Event], Finding | None]


class Move(NamedTuple):
    """`target` is the object to click or, to enter, a zone. A tool's moves have an `address`."""

    verb: Literal["click", "enter", "apply", "detach"]
    target: str = ""
    address: Address | None = None


class Supposed(Values):
    """The real values, but for `changed`."""

    def __init__(self, real: Values) -> None:
        super().__init__(real.installation)
        self._real, self.changed = real, dict[Address, str]()

    def __getitem__(self, address: Address) -> str:
        return self.changed[address] if address in self.changed else self._real[address]

    @property
    def differences(self) -> frozenset[tuple[Address, str]]:
        return frozenset(each for each in self.changed.items() if each[1] != self._real[each[0]])


class Workings:
    def __init__(self, values: Values, owners: Mapping[str, tuple[Unit, Piece | None]]) -> None:
        self._installation, self._owners = values.installation, owners
        self._values, self._events = Supposed(values), list[Event]()
        self._wiring = Wiring(self._installation, lambda: self._values, self._write)
        self._fickle: dict[str, bool] = {}

    def moves_for(self, goal: Goal) -> list[Move]:
        """All that could matter, with the goal's own target first."""
        assert goal.address is not None
        unit = self._owners[goal.target][0]
        found = [Move("click", goal.target)] if goal.kind == "work" else []
        for address, value in prerequisites(self._installation, goal):
            if address == CURRENT_ZONE and value and value != NO_ZONE:
                found.append(Move("enter", value))
            elif address.unit in self._installation.by_id:
                found += self._moves_on(self._installation.by_id[address.unit], address)
        if not goal.address.key:
            picked = (each for each in anatomy_of(unit).pieces if each.is_picked)
            found += (Move("click", unit.id + each.suffix) for each in picked)
        return list(dict.fromkeys(found))

    def plan(
        self,
        moves: Collection[Move],
        weigh: Weigh,
        rank: Callable[[Values], Any] | None = None,
    ) -> list[Move] | None:
        """The fewest moves with the fewest mistakes that `weigh` finds right.

        With a `rank`, it is the plan that leaves the values at the least.
        """
        order, values = count(), self._values
        ahead: list[tuple[int, int, int, list[Move], Changes]] = [(0, 0, next(order), [], {})]
        seen: dict[object, int] = {frozenset(): 0}
        plans: list[tuple[int, Any, int, int, list[Move]]] = []
        for _ in range(_MOST_TRIALS // max(len(moves), 1) + 1):
            if not ahead:
                break
            mistakes, _, _, before, changes = heapq.heappop(ahead)
            if plans and (mistakes, len(before)) >= self._enough(plans, rank is not None):
                break
            for move in moves:
                values.changed, self._events = dict(changes), []
                self._suppose(move)
                right, wrong = _verdict(self._events, weigh)
                plan, cost = [*before, move], mistakes + wrong
                if right:
                    plans.append((cost, rank(values) if rank else 0, len(plan), next(order), plan))
                elif cost < seen.get(state := values.differences, cost + 1):
                    seen[state] = cost
                    guess = len(plan) + 2 * self._conditions_unmet(moves)
                    heapq.heappush(ahead, (cost, guess, next(order), plan, values.changed))
        values.changed = {}
        return min(plans)[-1] if plans else None

    def why_not(self, goal: Goal) -> StuckError:
        """For a goal that no plan meets."""
        assert goal.address is not None
        unit, piece = self._owners[goal.target]
        key = goal.address.key or (piece.hotspot.key if piece and piece.hotspot else "")
        hotspot, values = (
            piece.hotspot if piece and piece.hotspot else unit.by_key.get(key),
            self._values,
        )
        conditions = [*hotspot.active_when, *hotspot.visible_when] if hotspot else []
        conditions += ((r.key, r.value) for each in unit.sharing(key) for r in each.requires)
        for name, value in conditions:
            if not values.hold(unit.id, ((name, value),)):
                return StuckError(
                    f'"{goal.target}" cannot be worked until {unit.id}.{name} is "{value}", and '
                    "nothing that a trainee can do makes it so. Set it in a pre-condition or a "
                    "reaction"
                )
        if hotspot and is_covered(self._values, unit, hotspot):
            return StuckError(
                f'"{goal.target}" is behind "{hotspot.behind}", which no trainee can open. '
                "Open it in a pre-condition or a reaction"
            )
        if goal.value is None:
            return StuckError(f'"{goal.target}" cannot be worked as things stand. Name another')
        now = values[goal.address]
        state = "is so already, and nothing changes it" if now == goal.value else f'stays "{now}"'
        return StuckError(
            f'nothing that a trainee can do brings {goal.address} to "{goal.value}": it {state}. '
            "Add a reaction that sets it, or ask for another state"
        )

    @staticmethod
    def _enough(
        plans: list[tuple[int, Any, int, int, list[Move]]], ranked: bool
    ) -> tuple[int, int]:
        mistakes, length = min((plan[0], plan[2]) for plan in plans)
        return mistakes, length - 1 + (_DETOUR if ranked else 0)

    def _conditions_unmet(self, moves: Collection[Move]) -> int:
        """Of the first move. It steers the search through a long list of interlocks."""
        unit, piece = self._owners.get(next(iter(moves)).target, (None, None))
        if not (unit and piece and piece.hotspot):
            return 0
        rules = (*((r.key, r.value) for r in piece.hotspot.requires), *piece.active_when)
        return sum(not self._values.hold(unit.id, (rule,)) for rule in rules)

    def _moves_on(self, unit: Unit, address: Address) -> Iterator[Move]:
        for piece in anatomy_of(unit).pieces:
            if piece.hotspot and piece.hotspot.is_control and piece.hotspot.key == address.key:
                yield Move("click", unit.id + piece.suffix)
        if any(each.tool for each in unit.sharing(address.key)):
            yield from (Move(verb, address=address) for verb in ("apply", "detach"))

    def _suppose(self, move: Move) -> None:
        if move.verb == "click":
            self._click(move.target)
        elif move.address:
            self._use_tool(move.verb, move.address)
        elif self._values[CURRENT_ZONE] != move.target:
            self._values.changed[CURRENT_ZONE] = move.target
            self._wiring.announce(Setting(CURRENT_ZONE, move.target))

    def _click(self, target: str) -> None:
        unit, piece = self._owners[target]
        hotspot = piece.hotspot if piece else None

        def worked(value: str | None) -> None:
            told = {"key": hotspot.key, "value": value} if hotspot and value is not None else {}
            self._write("worked", object=unit.id, target=target, **told)

        if piece is None or hotspot is None:
            worked(None)
        elif self._is_there(unit, piece):
            pick(self._wiring, unit, hotspot, "trainee", worked)

    def _use_tool(self, verb: str, address: Address) -> None:
        unit = self._installation.by_id[address.unit]
        hotspot = next(each for each in unit.sharing(address.key) if each.tool)
        tool, before = hotspot.tool, self._values[address]
        assert tool is not None
        if any(
            each and is_covered(self._values, unit, each)
            for each in (hotspot, control_of(unit, hotspot))
        ):
            return
        if verb == "detach":
            if tool.effect == "attach":
                self._wiring.set(address, hotspot.default, "tool")
            return
        value = self._values.given_by(unit.id, tool)
        if self._wiring.set(address, value, "tool"):
            self._write("applied", object=unit.id, key=address.key, value=value)
            if tool.effect == "measure":
                self._wiring.set(address, before, "tool")

    def _is_there(self, unit: Unit, piece: Piece) -> bool:
        """Working out every piece of a big unit is dear, and most are always there."""
        if unit.id not in self._fickle:
            self._fickle[unit.id] = any(map(_can_vanish, anatomy_of(unit).pieces))
        if not self._fickle[unit.id]:
            return True
        return any(each.active for each in stances(unit, self._values) if each.piece is piece)

    def _write(self, kind: str, /, **fields: Any) -> None:
        self._events.append(Event(0.0, kind, fields))
        if kind == "hotspotChanged":
            self._values.changed[Address(fields["object"], fields["key"])] = fields["value"]


def _verdict(events: list[Event], weigh: Weigh) -> tuple[bool, int]:
    """Whether they meet the goal, and the mistakes that come first."""
    wrong = 0
    for finding in filter(None, map(weigh, events)):
        if finding.right:
            return True, wrong
        wrong += finding.counts
    return False, wrong


def _can_vanish(piece: Piece) -> bool:
    poses = piece.binding.transforms if piece.binding else ()
    hidden = any(not pose.visible for _, pose in poses)
    return bool(hidden or piece.active_when or piece.visible_when or piece.is_whole)
