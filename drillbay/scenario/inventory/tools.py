"""What a tool does to the unit that it touches or is aimed at."""

from collections.abc import Iterator

from drillbay.components.cargo import Cargo, Wield
from drillbay.components.hand import Hand
from drillbay.components.pick import Pointer
from drillbay.components.pose import Pose
from drillbay.formats.equipment.installation import Unit
from drillbay.formats.equipment.pieces import object_for
from drillbay.formats.equipment.start import Start
from drillbay.formats.equipment.types import Hotspot
from drillbay.formats.equipment.values import Address
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import to_world
from drillbay.kernels.vector import distance, vec
from drillbay.scenario.equipment.live import LiveEquipment
from drillbay.scenario.inventory.custody import Custody
from drillbay.scenario.inventory.hooks import belongs_to, control_of, is_for, place_of
from drillbay.scenario.log import Log
from drillbay.scenario.procedure.prerequisites import waits_on
from drillbay.scenario.stage import Stage

_BESIDE = 0.1  # m from a touch to a hotspot that it still means
_LATELY = 0.01  # s, or two ticks: with no event in them, no value has changed
_UNDER_THE_HAND = 0.3  # m along the ray


class Tools:
    def __init__(self, stage: Stage, log: Log, equipment: LiveEquipment, custody: Custody) -> None:
        self._stage, self._log, self._equipment, self._custody = stage, log, equipment, custody
        self._start = Start(equipment.installation)
        self._asked: dict[tuple[str, str], list[Address]] = {}
        """By category and unit, what the steps ask of a tool."""
        for goal in (step.goal for step in log.progress.pack.steps):
            if goal.kind == "use" and goal.address:
                self._asked.setdefault((goal.category, goal.address.unit), []).append(goal.address)

    def work(self, hand: int, pressed: int) -> bool:
        """`pressed` is what the hand has just clicked or poked. True if the tool took that."""
        world = self._stage.world
        wield, pointer = world.view(hand, Wield), world.view(hand, Pointer)
        met = pressed if pressed != NONE and wield.met != NONE else wield.met
        unit, control = self._owner(met)
        if unit and unit.id == self._stage.name(wield.tool):  # by what hangs on the tool itself
            unit = None
        row = self._stage.cast.rows[unit.id] if unit else NONE
        pulled = wield.aiming and pointer.clicked
        begins = pulled or (row, wield.tool) != (wield.using, wield.used)
        if wield.using != NONE and (row, wield.tool) != (wield.using, wield.used):
            self._end(wield)
        if unit is None:
            return False
        tool = self._unit(wield.tool)
        if begins:
            wield.using, wield.used, wield.tried = row, wield.tool, -1
        if begins or self._log.now - self._log.events[-1].t < _LATELY:
            self._measure(tool, unit, begins)
        chosen = None
        if pulled or not wield.aiming:
            chosen = self._chosen(tool, unit, control, wield, exact=pulled or pressed != NONE)
        if chosen is not None and chosen != wield.tried:
            wield.tried = chosen
            begins |= self._change(tool, unit, chosen, hand)
        if begins:
            fields = {"tool": tool.id, "category": tool.tool_category, "object": unit.id}
            self._log.write("toolUsed", **fields, target=self._stage.name(met))
            world.view(hand, Hand).buzz = 0.6
        if pressed == NONE:
            return False
        if control is None or not control.is_control or self._is_in_the_way(tool, unit, control):
            return True
        return any(belongs_to(each, control) for each in unit.hotspots if is_for(tool, each))

    def take_off(self, thing: Cargo) -> bool:
        """Undoes what hanging it did. False if a cover or a rule keeps it there."""
        unit = self._custody.host(thing)
        hotspot = unit.hotspots[thing.hotspot]
        assert hotspot.tool is not None
        if self._is_covered(unit, hotspot, complains=True):
            return False
        hung = self._custody.hung_on(unit, thing.hotspot)
        locks = [e.row for e in hung if self._unit(e.row).tool_category == hotspot.tool.category]
        return locks != [thing.row] or self._set(unit, hotspot, hotspot.default)

    def _is_in_the_way(self, tool: Unit, unit: Unit, control: Hotspot) -> bool:
        """Whether the open step asks for the tool on that unit, and has no need of the control."""
        goal = self._log.progress.goal
        if not (goal and goal.kind == "use" and goal.address):
            return False
        if (goal.category, goal.address.unit) != (tool.tool_category, unit.id):
            return False
        return not waits_on(self._equipment.installation, goal, Address(unit.id, control.key))

    def _unit(self, row: int) -> Unit:
        return self._equipment.owners[self._stage.name(row)][0]

    def _owner(self, row: int) -> tuple[Unit | None, Hotspot | None]:
        """What hangs on a hotspot stands for that hotspot."""
        unit, piece = self._equipment.owners.get(self._stage.name(row), (None, None))
        if unit and (host := self._custody.hook_of(unit.id)):
            return host
        return unit, piece.hotspot if piece else None

    def _chosen(
        self, tool: Unit, unit: Unit, met: Hotspot | None, wield: Wield, exact: bool
    ) -> int | None:
        """The hotspot to hang the tool on or to set: the one pointed at, or else the nearest."""
        point, pointer = vec(wield.point), self._stage.world.view(wield.row, Pointer)
        gaps = {
            place: distance(point, to_world(self._stage.view(seat, Pose).frame, frame[0]))
            for place, each in enumerate(unit.hotspots)
            if each.tool and each.tool.effect != "measure" and is_for(tool, each)
            for seat, frame in [place_of(unit, each)]
        }
        order = sorted(gaps, key=gaps.__getitem__)
        owner, ahead = self._owner(pointer.target if pointer.distance < _UNDER_THE_HAND else NONE)
        for meant in filter(None, (met,) if exact or owner is not unit else (ahead, met)):
            if own := [place for place in order if belongs_to(unit.hotspots[place], meant)]:
                return own[0]
        if not order or (exact and met and met.is_control):
            return None
        return order[0] if wield.aiming or gaps[order[0]] < _BESIDE else None

    def _change(self, tool: Unit, unit: Unit, place: int, hand: int) -> bool:
        hotspot, custody = unit.hotspots[place], self._custody
        assert hotspot.tool is not None
        if self._is_covered(unit, hotspot, complains=True):
            return False
        sets = hotspot.tool.category == tool.tool_category
        if sets and not self._set(unit, hotspot, self._given(unit, hotspot)):
            return False
        if hotspot.tool.effect == "attach":
            to = object_for(unit, hotspot)
            heard = {"cue": "click", "position": self._stage.position(hand)}
            for holder in custody.holders(tool.id) or [NONE]:
                if holder != NONE:
                    custody.open_hand(holder)
                side = self._stage.side(hand if holder == NONE else holder)
                custody.write(
                    "released", object=tool.id, hand=side, to=to, key=hotspot.key, **heard
                )
        return True

    def _measured(self, tool: Unit, unit: Unit) -> Iterator[Hotspot]:
        return (
            h for h in unit.hotspots if h.tool and h.tool.effect == "measure" and is_for(tool, h)
        )

    def _measure(self, tool: Unit, unit: Unit, begins: bool) -> None:
        """The tool shows the first reading, or else one that a step has had a tool give."""
        values, shown = self._equipment.values, []
        for each in self._measured(tool, unit):
            address, value = Address(unit.id, each.key), self._given(unit, each)
            refused = not begins and self._equipment.wiring.holding_back(address, value)
            if not (refused or self._is_covered(unit, each, complains=begins)):
                self._set(unit, each, value)
                shown.append(values[address])
        for address in self._asked.get((tool.tool_category, unit.id), ()):
            if values.causes.get(address) == "tool":
                shown.append(values[address])
        if shown:
            self._show(tool, shown[0])

    def _end(self, wield: Wield) -> None:
        tool, unit = self._unit(wield.used), self._unit(wield.using)
        wield.using = wield.used = NONE
        others = (self._stage.world.view(hand, Wield) for hand in self._custody.bearer.hands)
        tools = [self._unit(e.used) for e in others if e.using == self._stage.cast.rows[unit.id]]
        for each in self._measured(tool, unit):
            if not any(is_for(other, each) for other in tools):
                self._set(unit, each, each.default)
        self._show(tool, None)

    def _show(self, tool: Unit, value: str | None) -> None:
        """On its first display, which with no value goes back to how it would be."""
        display = next((each for each in tool.hotspots if each.kind == "display"), None)
        if display is None:
            return
        values, address = self._equipment.values, Address(tool.id, display.key)
        if value is None and values.causes.get(address) == "tool":
            source = display.follows
            value = source.gives(values[Address(tool.id, source.key)]) if source else None
            value = self._start(address) if value is None else value
        if value is not None and not self._equipment.wiring.holding_back(address, value):
            self._set(tool, display, value)

    def _given(self, unit: Unit, hotspot: Hotspot) -> str:
        assert hotspot.tool is not None
        return self._equipment.values.given_by(unit.id, hotspot.tool)

    def _set(self, unit: Unit, hotspot: Hotspot, value: str) -> bool:
        return self._equipment.wiring.set(Address(unit.id, hotspot.key), value, "tool")

    def _is_covered(self, unit: Unit, hotspot: Hotspot, complains: bool) -> bool:
        """A lock is behind the door that its breaker is behind."""
        for each in filter(None, (hotspot, control_of(unit, hotspot))):
            if each.behind != hotspot.key and self._equipment.is_covered(unit, each):
                if complains:
                    where = {"object": unit.id, "key": hotspot.key}
                    self._log.write("blocked", **where, by="tool", because=each.behind)
                return True
        return False
