"""Puts a facility's goals, rooms and events into words."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from drillbay.app.hud import words
from drillbay.app.hud.facility import phrases
from drillbay.app.hud.notices import Notice, Wording
from drillbay.app.hud.words import Voice
from drillbay.formats.equipment.values import TRUE
from drillbay.formats.facility.layout import Layout
from drillbay.formats.pack import Goal, Pack, Step
from drillbay.formats.scene import Text
from drillbay.scenario.events import Event
from drillbay.ui.figures import exact, figure, within


def has_title(step: Step, number: int) -> bool:
    """The reader calls a step that has none by its number."""
    return step.title.en != words.STEP.en.format(number)


class FacilityWording(Wording):
    def __init__(self, pack: Pack, layout: Layout, say: Voice) -> None:
        super().__init__(pack, say)
        self._units = pack.installation
        self._rooms = {space.zone: space.label or Text(space.id) for space in layout.spaces}
        self._rooms |= zip((zone.id for zone in layout.zones), layout.zone_labels, strict=True)
        for number, step in enumerate(pack.steps, 1):
            if not (has_title(step, number) or step.instruction):
                self._titles[step.id] = self.instruction(step.goal)

    def room(self, zone: str) -> str:
        return self._say(self._rooms.get(zone) or Text(zone.removeprefix("zone-")))

    def instruction(self, goal: Goal) -> str:
        """For a step that has no description."""
        say, target = self._say, self.equipment.object(goal.target)
        match goal.kind:
            case "work":
                return self._work(goal, target)
            case "visit":
                return say.fill(phrases.GO_TO, self.room(goal.zone))
            case "take":
                return say.fill(phrases.TAKE, target or self._types.get(goal.type, goal.type))
            case "release":
                return say.fill(phrases.PUT_DOWN, target)
            case "move":
                place = self.equipment.object(goal.zone) or phrases.ITS_PLACE
                return say.fill(phrases.MOVE, target or phrases.THE_ITEM, place)
            case "use":
                tool = self._tools.get(goal.category, phrases.THE_TOOL)
                return say.fill(phrases.USE, tool, target)
            case "inspect":
                return say.fill(phrases.LOOK_AT, target, exact(goal.seconds))
        return say(phrases.LISTEN)

    def notice(self, event: Event) -> Notice:
        say, fields = self._say, event.fields
        match event.type:
            case "stepFailed":
                title = say.fill(phrases.STEP_FAILED, self._titles[fields["step"]])
                return Notice("cross", title, self._reason(fields))
            case "stepSkipped":
                title = say.fill(phrases.SKIPPED, self._titles[fields["step"]])
                if fields["reason"] == "retryLimit":
                    return Notice("cross", title, say(phrases.TOO_MANY_TRIES))
                return Notice("info", title)
            case "proceduralError":
                item = fields.get("reason") == "wrongItem"
                title = say(phrases.WRONG_ITEM if item else phrases.WRONG_CONTROL)
                return Notice("warning", title, self._reason(fields))
        return super().notice(event)

    @cached_property
    def _types(self) -> dict[str, Text]:
        return {unit.type.id: unit.type.label for unit in self._units.units}

    @cached_property
    def _tools(self) -> dict[str, Text]:
        """The first tool of each category."""
        return {unit.tool_category: unit.type.label for unit in reversed(self._units.units)}

    def _work(self, goal: Goal, target: str) -> str:
        say, address = self._say, goal.address
        if not (address and address.key) or goal.value is None:
            return say.fill(phrases.WORK, target)
        hotspot, name = self._units.hotspot(address), self.equipment.hotspot(*address)
        if hotspot.sets is not None:
            return say.fill(phrases.WORK, target)
        if hotspot.is_two_state and (asks := phrases.SETTINGS.get(hotspot.kind)):
            return say.fill(asks[goal.value == TRUE], name)
        if hotspot.is_two_state and hotspot.is_control:
            return say.fill(phrases.WORK, name)
        return say.fill(phrases.WORK_TO, name, goal.value)

    def _reason(self, fields: Mapping[str, Any]) -> str:
        say = self._say
        match fields.get("reason"):
            case "timeExceeded":
                return say.fill(phrases.TOO_SLOW, exact(fields["required"]))
            case "wrongItem":
                return say.fill(phrases.ANOTHER_ONE, self.equipment.object(fields["object"]))
            case "wrongControl":
                return say.fill(phrases.NOT_ASKED_FOR, self.equipment.object(fields["object"]))
            case "tooFar":
                figures = within(fields["measured"], fields["required"], 2)
                return say.fill(phrases.TOO_FAR, *(figure(each, 2) for each in figures))
            case "wrongReading":
                return say.fill(phrases.WRONG_READING, fields["measured"], fields["required"])
        return ""
