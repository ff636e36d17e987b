"""Where each unit that can be carried is kept. Each change follows from an event."""

from typing import Any

import numpy as np

from drillbay.components.body import Body
from drillbay.components.cargo import (
    EVERY_RAY,
    INVENTORY,
    RIGHT_RAY,
    Belt,
    Borne,
    Cargo,
    Porter,
    Wield,
)
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.grab import Grabbable, Grip
from drillbay.components.hand import Head
from drillbay.components.pose import Pose, plain_frame
from drillbay.formats.equipment.installation import Unit
from drillbay.formats.equipment.pieces import anatomy_of
from drillbay.formats.equipment.types import Hotspot
from drillbay.formats.facility.belt import BELT, unit_box
from drillbay.formats.team import technician_seat
from drillbay.kernels.body import DRIVEN, FREE, PARKED
from drillbay.kernels.bounds import Bounds
from drillbay.kernels.cargo import HUNG, ON_BELT, STANDING, STOWED, TOWED
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import Frame, normalised, relative
from drillbay.kernels.vector import ZERO, sub, vec
from drillbay.scenario.equipment.live import LiveEquipment
from drillbay.scenario.events import Event
from drillbay.scenario.inventory.hooks import hanging_frame, hook_for
from drillbay.scenario.log import Log
from drillbay.scenario.stage import Stage

TO_BELT, TO_INVENTORY = "belt", "inventory"

_BULKY, _LARGE = 0.35, 0.9  # m, on its longest side
_HEAVY = 20.0  # kg
_LIFT = 25.0  # N that a hand gives for each kg
_RESTING = 0.02  # m


class Custody:
    def __init__(self, stage: Stage, log: Log, equipment: LiveEquipment) -> None:
        self._stage, self._world, self._log, self._equipment = stage, stage.world, log, equipment
        self.units = {u.id: u for u in equipment.installation.units if u.is_carried}
        self._boxes: dict[object, Bounds] = {}
        self._ghosts: dict[int, int] = {}
        """For each run of shapes, a copy that nothing collides with."""
        self._solids: dict[str, int] = {}
        self._slots: dict[str, Frame] = {}
        world, cast = self._world, stage.cast
        self.seat = technician_seat(log.progress.crew.team)
        self.bearer = cast.players[self.seat]
        """Who has the belt and the inventory, and works tools."""
        self.porter = world.add(world.entity_at(self.bearer.head), Porter)
        for row in self.bearer.hands:
            world.add(world.entity_at(row), Wield)
        if BELT in cast.rows:
            world.add(world.entity_at(cast.rows[BELT]), Belt, rig_position=cast.scene.spawn)
            stage.view(BELT, Collider).count, stage.view(BELT, Grabbable).enabled = 0, False
        for unit in self.units.values():
            self._admit(unit)

    @property
    def slots(self) -> list[int]:
        rows: list[int] = self._world.pool(INVENTORY).used.tolist()
        return rows

    def hung_on(self, unit: Unit, hotspot: int) -> list[Cargo]:
        """`hotspot` is a place among the unit's."""
        rows = np.flatnonzero(self._world.table(Cargo)["place"] == HUNG).tolist()
        things = (self._world.view(row, Cargo) for row in rows)
        return [each for each in things if each.hotspot == hotspot and self.host(each) is unit]

    def host(self, thing: Cargo) -> Unit:
        return self._equipment.owners[self._stage.name(thing.host)][0]

    def hook_of(self, id: str) -> tuple[Unit, Hotspot] | None:
        """What the unit hangs on, if it hangs."""
        thing = self._stage.view(id, Cargo)
        if thing.place != HUNG:
            return None
        return self.host(thing), self.host(thing).hotspots[thing.hotspot]

    def holders(self, id: str) -> list[int]:
        held, row = self._world.table(Grip)["held"], self._stage.cast.rows[id]
        return [hand for hand in self._stage.hands if held[hand] == row]

    def open_hand(self, hand: int) -> None:
        """Takes from it what it holds."""
        grip = self._world.view(hand, Grip)
        self._world.view(grip.held, Body).holders -= 1
        grip.held, grip.force = NONE, ZERO

    def park(self, id: str) -> None:
        body = self._stage.view(id, Body)
        body.mode, body.velocity, body.spin, body.handled = PARKED, ZERO, ZERO, False
        body.still = body.impact = 0.0

    def write(self, kind: str, /, **fields: Any) -> None:
        self._log.write(kind, **fields)
        self.apply(Event(self._log.now, kind, fields))

    def apply(self, event: Event) -> None:
        kind, id, to = event.type, event.fields.get("object"), event.fields.get("to")
        if kind not in ("grabbed", "released", "selected") or id not in self.units:
            return
        row, thing = self._stage.cast.rows[id], self._stage.view(id, Cargo)
        if kind == "grabbed" and thing.place == STANDING:
            self._loosen_load(id)
        if kind == "selected":
            self.porter.in_use = row
        elif kind == "grabbed" and to == TO_INVENTORY:
            self._keep(id, STOWED, RIGHT_RAY)
            self._world.pool(INVENTORY).extend([row])
            self.porter.in_use = row
        elif to == TO_BELT:
            self._put_on_belt(id)
        elif "key" in event.fields:
            self._hang(id, str(to), event.fields["key"])
        elif not to:
            self._leave_to_hands(id)

    def _admit(self, unit: Unit) -> None:
        stage, world, kind = self._stage, self._world, unit.type
        row = stage.cast.rows[unit.id]
        if (kind, unit.extras) not in self._boxes:
            self._boxes[kind, unit.extras] = unit_box(unit)
        low, high = self._boxes[kind, unit.extras]
        thing = world.add(world.entity_at(row), Cargo, low=low, high=high)
        mass, longest = stage.view(unit.id, Body).mass, max(sub(high, low))
        thing.tool = bool(unit.tool_category) or kind.mount == "equipment"
        thing.worn = "ppe" in kind.tags and not thing.tool
        thing.heavy = not unit.on_belt and (mass > _HEAVY or (longest > _LARGE and not thing.tool))
        thing.bulky = thing.heavy or (longest > _BULKY and not (thing.tool or unit.on_belt))
        grabbable = stage.view(unit.id, Grabbable)
        grabbable.max_force = max(grabbable.max_force, _LIFT * mass)
        for each in self._rows_of(unit.id):
            world.add(world.entity_at(each), Borne, unit=row)
        collider, shapes = stage.view(unit.id, Collider), world.pool(SHAPES)
        self._solids[unit.id] = first = collider.first
        if first not in self._ghosts:
            ghost = shapes.items[first : first + collider.count].copy()
            ghost["solid"] = 0
            self._ghosts[first] = shapes.extend(ghost)
        if unit.on_belt:
            self._slots[unit.id] = relative(*(stage.view(id, Pose).frame for id in (BELT, unit.id)))
            self._put_on_belt(unit.id)

    def _rows_of(self, id: str) -> list[int]:
        suffixes = ("", *(piece.suffix for piece in anatomy_of(self.units[id]).pieces))
        return [self._stage.cast.rows[id + suffix] for suffix in suffixes]

    def _keep(self, id: str, place: int, sides: int) -> Cargo:
        """A belt's item never collides, and any other only while it is left to the solver."""
        stage, thing, slots = self._stage, self._stage.view(id, Cargo), self.slots
        if thing.row in slots:
            slots.remove(thing.row)
            self._world.pool(INVENTORY).replace(slots)
            if self.porter.in_use == thing.row:
                self.porter.in_use = slots[-1] if slots else NONE
        thing.place, stage.view(id, Grabbable).enabled = place, place != STOWED
        self._world.table(Borne)["sides"][self._rows_of(id)] = sides
        solid, collides = self._solids[id], place == STANDING and id not in self._slots
        stage.view(id, Collider).first = solid if collides else self._ghosts[solid]
        if place != STANDING:
            self.park(id)
        return thing

    def _put_on_belt(self, id: str) -> None:
        thing = self._keep(id, ON_BELT, EVERY_RAY)
        thing.host, (thing.position, thing.orientation) = (
            self._stage.cast.rows[BELT],
            self._slots[id],
        )

    def _hang(self, id: str, target: str, key: str) -> None:
        unit = self._equipment.owners[target][0]
        hotspot, thing = hook_for(unit, key), self._stage.view(id, Cargo)
        others = [each for each in self.hung_on(unit, hotspot) if each.row != thing.row]
        rank = min(set(range(len(others) + 1)) - {each.rank for each in others})
        seat, frame = hanging_frame(unit, hotspot, (vec(thing.low), vec(thing.high)), rank)
        self._keep(id, HUNG, 0)
        thing.host, thing.hotspot, thing.rank = self._stage.cast.rows[seat], hotspot, rank
        thing.position, thing.orientation = frame

    def _leave_to_hands(self, id: str) -> None:
        """To those that hold it, if any do."""
        stage, holders, body = self._stage, self.holders(id), self._stage.view(id, Body)
        sides = sum({1 << stage.hands.index(hand) % 2 for hand in holders})
        towed = bool(holders) and stage.view(id, Cargo).heavy
        thing = self._keep(id, TOWED if towed else STANDING, sides)
        body.mode = DRIVEN if towed else PARKED if body.mode == DRIVEN else body.mode
        body.handled = True
        if towed:
            pose, head = stage.view(id, Pose), self._world.view(self.bearer.head, Head)
            rig = normalised(plain_frame(head.rig_position, head.rig_orientation)[1])
            hand = self._world.view(holders[0], Pose).frame[0], rig
            # As it stood before this tick's pull.
            stood = plain_frame(pose.last_position, pose.last_orientation)
            thing.position, thing.orientation = relative(hand, stood)

    def _loosen_load(self, id: str) -> None:
        """What stands on it falls, and so does what stands on that."""
        cargo, colliders, bodies = self._world.tables(Cargo, Collider, Body)
        rows, bearers = self._world.rows(Cargo), [self._stage.cast.rows[id]]
        rows = rows[cargo["place"][rows] == STANDING]
        low, high = colliders["low"][rows] - (0.0, _RESTING, 0.0), colliders["high"][rows]
        for bearer in bearers:
            own = colliders[bearer]
            over = ((low < own["high"]) & (high > own["low"])).all(axis=1)
            load = rows[over & (low[:, 1] > own["low"][1]) & (bodies["mode"][rows] == PARKED)]
            bodies["mode"][load], bodies["handled"][load] = FREE, 1
            bearers += load.tolist()
