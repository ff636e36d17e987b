"""A plan for each goal of a facility. It is stopped as soon as its step ends."""

from collections.abc import Callable
from functools import partial

from drillbay.autopilot.facility.hands import Hands
from drillbay.autopilot.facility.triage import outlook
from drillbay.autopilot.facility.walker import Walker
from drillbay.autopilot.figure import Moves, StuckError
from drillbay.autopilot.survey import Survey
from drillbay.autopilot.working import meets, work
from drillbay.autopilot.workings import Move
from drillbay.components.cargo import Cargo
from drillbay.formats.equipment.goals import work_goal
from drillbay.formats.equipment.installation import Unit
from drillbay.formats.equipment.pieces import object_for
from drillbay.formats.equipment.types import Hotspot
from drillbay.formats.equipment.values import TRUE, Address
from drillbay.formats.pack import Goal
from drillbay.kernels.rotation import compose
from drillbay.kernels.vector import Vec, X, Y, Z, along, distance
from drillbay.scenario.events import Event
from drillbay.scenario.inventory.hooks import control_of, place_of
from drillbay.scenario.procedure.branching import time_allowed
from drillbay.scenario.procedure.finding import Finding
from drillbay.scenario.procedure.judging import Judge
from drillbay.scenario.procedure.progress import ProcedureProgress
from drillbay.scenario.procedure.toolwork import trigger_of
from drillbay.scenario.stage import is_raised
from drillbay.sim.simulation import Simulation

_LONGEST_WAIT = 3600.0  # s
_CHOICES = 6  # of the things that would do, that it tries to reach
_SET_DOWN = 0.15  # m of floor round a thing that is put down


class Goals:
    def __init__(self, sim: Simulation, walker: Walker, hands: Hands) -> None:
        assert sim.equipment is not None
        assert sim.inventory is not None
        self._sim, self._walker, self._hands = sim, walker, hands
        self._inventory = sim.inventory
        self._survey, self._units = Survey(sim.world, sim.cast), sim.pack.installation.by_id
        self._judge = Judge(self._survey, sim.equipment)
        self._last_taken = ""
        self.plans: dict[str, Callable[[Goal], Moves]] = {
            "work": self._work,
            "visit": lambda goal: hands.travel.enter(goal.zone),
            "inspect": self._inspect,
            "take": self._take,
            "release": self._release,
            "move": self._move,
            "use": self._use,
            "wait": self._wait,
        }

    @property
    def _progress(self) -> ProcedureProgress:
        """A restore makes another."""
        assert self._sim.procedure is not None
        return self._sim.procedure

    def _wait(self, goal: Goal) -> Moves:
        assert self._progress.open is not None
        seconds = min(goal.seconds, time_allowed(self._progress.open) or goal.seconds)
        if seconds > _LONGEST_WAIT:
            raise StuckError(
                f"it lasts {seconds:g} s, and the autopilot waits {_LONGEST_WAIT:g} s at most. "
                'Shorten its "seconds"'
            )
        yield from self._walker.wait(seconds + 0.1)

    def _inspect(self, goal: Goal) -> Moves:
        yield from self._hands.look(goal.target)

    def _work(self, goal: Goal) -> Moves:
        step = self._progress.open
        assert step is not None
        states = [branch.state for branch in step.branches if branch.state]
        chooses = bool(states) and goal.value is None and goal.kind == "work"

        def weigh(event: Event) -> Finding | None:
            found = meets(goal, event) if goal.kind == "use" or goal.blocked else None
            found = found or self._judge.of_event(goal, event, self._progress)
            return found._replace(counts=True) if found and step.has("step_failed") else found

        rank = partial(outlook, self._progress) if chooses else None
        yield from work(self._sim, goal, self._make, can=self._can, weigh=weigh, rank=rank)

    def _can(self, move: Move) -> bool:
        if move.verb == "detach":
            return move.address in self._inventory.hung.values()
        if move.verb == "apply" and move.address:
            rule = self._ruled(move.address).tool
            return bool(rule and self._tools(rule.category))
        return True

    def _make(self, move: Move) -> Moves:
        if move.verb == "click":
            yield from self._hands.click(move.target)
        elif move.address is None:
            yield from self._hands.travel.enter(move.target)
        elif move.verb == "detach":
            # The last to be hung is in front.
            for id in reversed(
                [id for id, at in self._inventory.hung.items() if at == move.address]
            ):
                yield from self._hands.take(id)
        else:
            hotspot = self._ruled(move.address)
            assert hotspot.tool is not None
            yield from self._apply(hotspot.tool.category, self._units[move.address.unit], hotspot)

    def _take(self, goal: Goal) -> Moves:
        if goal.target:
            yield from self._take_any([self._units[goal.target]])
            return
        claimed, index = self._progress.taken_for, self._progress.index
        alike = (unit for unit in self._units.values() if unit.type.id == goal.type)
        if not (free := [u for u in alike if u.is_carried and claimed.get(u.id, index) == index]):
            raise StuckError(
                f'every "{goal.type}" has passed an earlier step. Raise its "count" in the toolbox'
            )
        yield from self._take_any(free)

    def _release(self, goal: Goal) -> Moves:
        yield from self._take_any([self._units[goal.target]])
        yield from self._hands.drop_here()

    def _move(self, goal: Goal) -> Moves:
        wanted = [self._units[id] for id in self._progress.loads] or self._units.values()
        loose = [u for u in wanted if u.is_carried and u.id != goal.zone]
        loose = [u for u in loose if not u.on_belt or self._progress.is_to_deliver(u)]
        if not loose:
            raise StuckError(
                "nothing can be put down there, since what comes from the toolbox goes back to the "
                'belt. Place the thing to be moved in "scenarioEquipment"'
            )
        if goal.zone in (*self._inventory.slots, *self._inventory.on_belt):
            yield from self._take_any([self._units[goal.zone]])
            yield from self._hands.drop_here()
        yield from self._take_any(loose, self._last_taken)
        load = self._inventory.in_use
        if goal.zone:
            yield from self._hands.drop(goal.zone)
            yield from self._hands.take(load)
        yield from self._hands.drop(goal.zone or load, self._places_for(goal))
        if load in (*self._inventory.slots, *self._inventory.on_belt):
            raise StuckError(f'there is no room to put "{load}" down there. Clear some floor')
        if is_raised(goal) and self._survey.view(load, Cargo).heavy:
            raise StuckError(f'"{load}" is too big to lift. Give a "targetPosition" on the floor')
        away = self._survey.short_of(goal, self._position(load))
        raise StuckError(
            f'"{load}" can be put down no nearer than {away:.2f} m, and the step asks for '
            f'{goal.radius:g} m. Raise its "snapRadius"'
        )

    def _places_for(self, goal: Goal) -> list[Vec]:
        """To aim at, the best first. A shelf above the eyes shows only what is over it."""
        to = self._survey.destination(goal)
        if is_raised(goal) and self._hands.is_over_a_surface(to):
            return [to, along(to, Y, 0.5 * goal.radius), *_beside(to, goal)]
        if (spot := self._hands.travel.footing.nearest_clear(to[::2], _SET_DOWN)) is None:
            raise StuckError('there is no floor near its "targetPosition". Put that in a room')
        clear = spot[0], 0.0, spot[1]
        beneath = not goal.zone and self._survey.short_of(goal, clear) > goal.radius
        floor = to[0], 0.0, to[2]
        return [floor, *_beside(floor, goal), clear] if beneath else [clear]

    def _use(self, goal: Goal) -> Moves:
        assert goal.address is not None
        unit = self._units[goal.address.unit]
        sharing = unit.sharing(goal.address.key)
        ruled = any(each.tool and each.tool.category == goal.category for each in sharing)
        # What hangs there comes off by hand.
        if not (ruled and goal.address in self._inventory.hung.values()):
            yield from self._take_tool(goal.category)
            yield from self._walker.wait(0.05)
        if ruled or any(each.is_control for each in sharing):
            yield from self._work(goal)
        else:
            yield from self._free_the_trigger(self._units[self._inventory.in_use], goal)
            yield from self._apply(goal.category, unit, sharing[0])

    def _free_the_trigger(self, tool: Unit, goal: Goal) -> Moves:
        """Pulls the pin, or lifts the guard, that would hold it back."""
        if (trigger := trigger_of(self._sim.pack.installation, tool, goal)) is None:
            return
        rules = [(r.key, r.value) for r in trigger.requires if r.to in (None, trigger.sets)]
        for key, value in [(trigger.behind, TRUE), *rules]:
            if key in tool.by_key and self._progress.values[Address(tool.id, key)] != value:
                yield from self._work(work_goal(tool, tool.by_key[key], value))

    def _apply(self, category: str, unit: Unit, hotspot: Hotspot) -> Moves:
        if unit.id in self._inventory.slots:
            yield from self._hands.take(unit.id)
            yield from self._hands.drop_here()
        yield from self._take_tool(category, but=unit.id)
        rule = hotspot.tool
        aimed = rule and rule.category == category and rule.effect != "measure"
        target = object_for(unit, control_of(unit, hotspot) or hotspot) if aimed else unit.id
        seat, frame = place_of(unit, hotspot)
        place = compose(self._survey.frame(self._sim.cast.rows[seat]), frame)[0]
        yield from self._hands.use(target, place)

    def _take_tool(self, category: str, but: str = "") -> Moves:
        if not (tools := [unit for unit in self._tools(category) if unit.id != but]):
            raise StuckError(
                f'no tool of the category "{category}" is free. Add another to the toolbox'
            )
        yield from self._take_any(tools)

    def _tools(self, category: str) -> list[Unit]:
        """One that hangs on equipment has a job there."""
        units, hung = self._units.values(), self._inventory.hung
        return [unit for unit in units if unit.tool_category == category and unit.id not in hung]

    def _take_any(self, units: list[Unit], favourite: str = "") -> Moves:
        """What it carries already, the newest first; then its favourite; then the nearest."""
        inventory, (x, z) = self._inventory, self._walker.spot

        def order(unit: Unit) -> tuple[object, ...]:
            slot = inventory.slots.index(unit.id) if unit.id in inventory.slots else -1
            away = 0.0 if unit.on_belt else distance(self._position(unit.id), (x, 0.0, z))
            return -slot, unit.id != favourite, unit.id in inventory.hung, away

        reasons = []
        for unit in sorted(units, key=order)[:_CHOICES]:
            try:
                self._last_taken = unit.id if not unit.on_belt else self._last_taken
                yield from self._hands.take(unit.id)
            except StuckError as reason:
                reasons.append(reason)
            else:
                return
        raise reasons[0]

    def _ruled(self, address: Address) -> Hotspot:
        return next(each for each in self._units[address.unit].sharing(address.key) if each.tool)

    def _position(self, id: str) -> Vec:
        return self._survey.frame(self._sim.cast.rows[id])[0]


def _beside(place: Vec, goal: Goal) -> list[Vec]:
    """For when an earlier load stands on the place itself."""
    return [along(place, way, side * goal.radius) for way in (X, Z) for side in (0.8, -0.8)]
