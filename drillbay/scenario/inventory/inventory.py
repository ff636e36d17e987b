"""A trainee's belt and inventory: X takes, Y drops, a squeeze holds and the trigger uses."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from drillbay.components.cargo import Borne, Cargo, Wield
from drillbay.components.events import EVENTS
from drillbay.components.hand import Hand
from drillbay.components.input import Command, Input
from drillbay.components.pose import Pose
from drillbay.ecs import World
from drillbay.formats.equipment.values import Address
from drillbay.kernels.cargo import HUNG, ON_BELT, STANDING, STOWED, move_to
from drillbay.kernels.events import GRABBED, POINTED_AT, POKED, RELEASED
from drillbay.kernels.jit import NONE
from drillbay.kernels.vector import Y
from drillbay.scenario.equipment.live import LiveEquipment
from drillbay.scenario.events import Event
from drillbay.scenario.inventory.custody import TO_BELT, TO_INVENTORY, Custody
from drillbay.scenario.inventory.dropping import Dropping
from drillbay.scenario.inventory.tools import Tools
from drillbay.scenario.log import Log
from drillbay.scenario.procedure.progress import ProcedureProgress
from drillbay.scenario.stage import Stage
from drillbay.systems.cargo import bearing, site_of, watching
from drillbay.systems.neighbour import Neighbours

Report = tuple[int, int, int]


class Inventory:
    def __init__(
        self, stage: Stage, log: Log, players: Sequence[Input], equipment: LiveEquipment
    ) -> None:
        self._stage, self._log, self._equipment = stage, log, equipment
        self._custody = Custody(stage, log, equipment)
        self.seat, self._bearer = self._custody.seat, self._custody.bearer
        """Whose it is. Others can hold only what is light, loose and not the belt's."""
        self._player = players[self.seat]
        self._tools = Tools(stage, log, equipment, self._custody)
        plan = stage.cast.scene.floorplan
        walls = [(*each.low, *each.high) for each in plan.walls] if plan else []
        self._walls = np.array(walls, np.float64).reshape(len(walls), 4)

    @property
    def slots(self) -> tuple[str, ...]:
        """The ids of what has been taken, oldest first."""
        return tuple(map(self._id, self._custody.slots))

    @property
    def in_use(self) -> str:
        return self._id(self._custody.porter.in_use)

    @property
    def offered(self) -> str:
        """What X would take."""
        return self._id(self._custody.porter.offered)

    @property
    def using(self) -> str:
        """The unit that a tool is being used on."""
        using = self._stage.world.table(Wield)["using"]
        return self._id(max(int(using[hand]) for hand in self._bearer.hands))

    @property
    def on_belt(self) -> tuple[str, ...]:
        return self._at(ON_BELT)

    @property
    def hung(self) -> dict[str, Address]:
        hooks = {id: self._custody.hook_of(id) for id in self._at(HUNG)}
        return {id: Address(hook[0].id, hook[1].key) for id, hook in hooks.items() if hook}

    def cargo(self, near: Neighbours, world: World, dt: float) -> Callable[[], object]:
        """The system that moves what is borne. It follows the hands, and precedes all they do."""
        return bearing(site_of(near, self._walls, world), self._player, world, dt)

    def inventory(self, near: Neighbours, world: World, dt: float) -> Callable[[], object]:
        """The system that acts. It keeps from the equipment's the clicks that a tool takes."""
        site, reports = site_of(near, self._walls, world), world.pool(EVENTS)
        watch = watching(site, self._player, world)
        settle = bearing(site, self._player, world, 0.0)
        dropping = Dropping(self._stage, self._equipment, site, self._bearer)
        commands, select = self._player.player_record["command"], float(Command.SELECT)
        if world.rows(Cargo).size:  # Its kernel compiles now, and not at the first drop.
            dropping.rest(int(world.rows(Cargo)[0]), Y, Y, Y)

        def tick() -> None:
            if watch() or reports.count[0] or commands[0] == select:
                self._log.now, before = (world.tick + 1) / round(1.0 / dt), len(self._log.events)
                with self._log.by(self.seat):
                    reports.replace(self._hear(reports.used.tolist()))
                    self._obey(dropping)
                if len(self._log.events) > before:
                    settle()

        return tick

    def describe(self, objects: dict[str, dict[str, Any]]) -> None:
        """Amends the result's `objects`. What is stowed is with the trainee, wherever it waits."""
        eyes = self._stage.world.view(self._bearer.head, Pose).position.tolist()
        for state, ids in (("carried", self.slots), ("belt", self.on_belt), ("hung", self.hung)):
            for id in objects.keys() & ids:
                objects[id]["state"] = state
        stowed = self._at(STOWED)
        for id, entry in objects.items():
            if self._id(self._stage.view(id, Borne).unit) in stowed:
                entry["position"] = eyes

    def present(self, events: Iterable[Event]) -> None:
        for event in events:
            self._custody.apply(event)

    def _id(self, row: int) -> str:
        return self._stage.cast.ids.get(row, "")

    def _at(self, place: int) -> tuple[str, ...]:
        world = self._stage.world
        rows = world.rows(Cargo)
        return tuple(map(self._id, rows[world.table(Cargo)["place"][rows] == place].tolist()))

    def _hear(self, reports: list[Report]) -> list[Report]:
        """Returns those that are left for the equipment and the scenario."""
        left, porter = [], self._custody.porter
        for kind, row, hand in reports:
            if kind in (GRABBED, RELEASED) and self._id(row) in self._custody.units:
                with self._log.by(self._stage.seat_of(hand)):
                    (self._squeezed if kind == GRABBED else self._let_go)(self._id(row), hand)
            else:
                left.append((kind, row, hand))
        for hand in self._bearer.hands:
            press = next((r for r in left if r[0] in (POKED, POINTED_AT) and r[2] == hand), None)
            used = self._tools.work(hand, press[1] if press else NONE)
            if press and (used or (porter.taking and porter.offered_to == hand)):
                left.remove(press)
        return left

    def _squeezed(self, id: str, hand: int) -> None:
        custody = self._custody
        if self._comes_free(id) if hand in self._bearer.hands else self._is_anybodys(id):
            custody.write("grabbed", object=id, hand=self._stage.side(hand))
        else:
            custody.open_hand(hand)
            if not custody.holders(id):
                custody.park(id)

    def _is_anybodys(self, id: str) -> bool:
        thing = self._stage.view(id, Cargo)
        return thing.place == STANDING and not (thing.heavy or self._custody.units[id].on_belt)

    def _let_go(self, id: str, hand: int) -> None:
        custody = self._custody
        to = {"to": TO_BELT} if custody.units[id].on_belt and not custody.holders(id) else {}
        custody.write("released", object=id, hand=self._stage.side(hand), **to)

    def _comes_free(self, id: str) -> bool:
        thing = self._stage.view(id, Cargo)
        return thing.place != HUNG or self._tools.take_off(thing)

    def _obey(self, dropping: Dropping) -> None:
        porter, slots = self._custody.porter, self._custody.slots
        if self._player.player_record["command"][0] == Command.SELECT:
            self._select(self._player.argument)
        if porter.taking and porter.offered != NONE:
            self._take(self.offered, porter.offered_to)
        elif porter.taking and slots:
            self._select((slots.index(porter.in_use) + 1) % len(slots))
        elif porter.dropping and slots:
            self._drop(self.in_use, dropping)

    def _select(self, slot: int) -> None:
        slots = self.slots
        if 0 <= slot < len(slots) and slots[slot] != self.in_use:
            self._custody.write("selected", object=slots[slot])

    def _take(self, id: str, hand: int) -> None:
        stage, custody = self._stage, self._custody
        if not self._comes_free(id):
            return
        heard = {"cue": "tap", "position": stage.position(hand)}
        custody.write("grabbed", object=id, hand=stage.side(hand), to=TO_INVENTORY, **heard)
        for holder in custody.holders(id):
            custody.open_hand(holder)
            with self._log.by(stage.seat_of(holder)):
                custody.write("released", object=id, hand=stage.side(holder), to=TO_INVENTORY)
        stage.world.view(hand, Hand).buzz = 0.5

    def _drop(self, id: str, dropping: Dropping) -> None:
        stage, custody = self._stage, self._custody
        row, unit, progress = stage.cast.rows[id], custody.units[id], self._log.progress
        assert isinstance(progress, ProcedureProgress)
        frame, goal = None, progress.goal
        if not unit.on_belt:
            frame = dropping.place(row, goal)
        elif goal and progress.is_to_deliver(unit):
            frame = dropping.deliver(row, goal)
        if unit.on_belt and not frame:
            heard = {"cue": "tap", "position": stage.position(self._bearer.head)}
            custody.write("released", object=id, hand="right", to=TO_BELT, **heard)
        elif frame:
            move_to(stage.view(id, Pose).record, frame)
            custody.write(
                "released", object=id, hand="right", cue="tap", position=stage.position(row)
            )
