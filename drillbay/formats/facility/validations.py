"""Compiles each of the ten performed validation types to a goal."""

from collections.abc import Callable
from dataclasses import replace

from drillbay.formats.equipment.goals import try_out_goal, work_goal
from drillbay.formats.equipment.installation import Named, Setting
from drillbay.formats.equipment.pieces import object_for
from drillbay.formats.equipment.settings import SettingReader
from drillbay.formats.equipment.types import Hotspot
from drillbay.formats.equipment.values import FALSE, TRUE, Address, read_value
from drillbay.formats.facility.procedure import Severity, StepAudio
from drillbay.formats.facility.pseudo_objects import SECONDS, PseudoObjects
from drillbay.formats.facility.rooms import read_position
from drillbay.formats.facility.states import CurrentStates
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.pack import Goal
from drillbay.formats.problems import quoted, suggestion

DWELL, SNAP_RADIUS = Span(0.0, 600.0, "s"), Span(0.05, 100.0, "m")
ACTIONS, CABLE_ACTIONS = ("toggle", "grab", "release"), ("plug", "unplug")
_GLANCE = 0.001  # s: a dwell of exactly 0 is not watched for
SEVERITIES: tuple[Severity, ...] = ("normal", "warning", "danger")
AFTER_SECONDS, ON_SOUND_END = "auto-advance-after-seconds", "auto-advance-on-sound-end"
_UNREAD = Goal("wait")


class Validations:
    def __init__(self, settings: SettingReader, pseudo: PseudoObjects) -> None:
        self._settings, self._pseudo = settings, pseudo
        self._units = settings.installation.units
        self.current_states = CurrentStates(settings)
        self._step: Fields | None = None
        self._audio: StepAudio | None = None
        self._readers: dict[str, Callable[[Fields], Goal]] = {
            "object_interaction": self._interaction,
            "button_press": lambda fields: self._worked(fields, self._target(fields)),
            "location_visit": self._visit,
            "cable_action": self._cable,
            "observation": self._observation,
            "equipment_move": self._move,
            "equipment_grab": self._grab,
            "tool_use": self._tool_use,
            "audio_cue": self._cue,
            "audio_response": self._response,
        }

    def read(self, step: Fields) -> tuple[Goal, StepAudio | None]:
        named = step["validationType"].required(f"one of {', '.join(self._readers)}")
        fields, self._audio = step["validationConfig"].fields(), None
        self._step = step
        if named.node.value == "build_rules":
            named.error('rules grade a build. Give the scenario "scenarioType": "produce".')
        elif kind := named.choice(self._readers, None):
            goal = self._readers[kind](fields)
            self.current_states.note(goal, step)
            return goal, self._audio
        fields.all()
        return _UNREAD, None

    def _stated(self, fields: Fields, key: str) -> Value:
        """A state may stand in the step itself, in place of its configuration."""
        assert self._step is not None
        return fields[key] if fields[key].given or not self._step[key].given else self._step[key]

    def _target(self, fields: Fields) -> Named | None:
        return self._settings.object(fields["targetId"].required("the id of the equipment"))

    def _interaction(self, fields: Fields) -> Goal:
        named = self._target(fields)
        action = fields["action"].choice(ACTIONS, "toggle")
        if named and action != "toggle" and not named.part and named.unit.is_carried:
            for key in ("currentState", "requiredState"):
                read_value(self._stated(fields, key))
            return Goal("take" if action == "grab" else "release", named.unit.id)
        control = named and self._control(named)
        pulled = control and control.kind in ("bay", "pin") and action != "toggle"
        return self._worked(
            fields, named, (TRUE if action == "grab" else FALSE) if pulled else None
        )

    def _cable(self, fields: Fields) -> Goal:
        named, action = self._target(fields), fields["action"].choice(CABLE_ACTIONS, "")
        value = {"plug": TRUE, "unplug": FALSE}.get(action)
        goal = self._worked(fields, named, value)
        if named and not (goal.address and goal.address.key):
            ports = [named.unit.object_id(h.part) for h in named.unit.hotspots if h.kind == "port"]
            mend = f" Name one, such as {quoted(ports[0])}." if ports else ""
            fields["targetId"].error(f"{quoted(goal.target)} is no port.{mend}")
        elif (
            goal.address
            and (kind := self._settings.installation.hotspot(goal.address).kind) != "port"
        ):
            fields["targetId"].warn(
                f"{quoted(goal.target)} is a {kind}, and no port. Check the id."
            )
        return goal

    def _control(self, named: Named) -> Hotspot | None:
        return next((each for each in named.hotspots if each.is_control), None)

    def _worked(self, fields: Fields, named: Named | None, usual: str | None = None) -> Goal:
        """A unit stands for its first control of no part, and with none, for its body."""
        current, required = (self._stated(fields, k) for k in ("currentState", "requiredState"))
        key, tried = fields["hotspotKey"], fields["blocked"].boolean(False)
        if named is None:
            return _UNREAD
        control = self._settings.hotspot(named, key) if key.given else self._control(named)
        started = self.current_states.read(named, control, current)
        if control is None or not control.is_control:
            if control:
                key.error(
                    f"{quoted(control.key)} is a reading, which nobody can work. Name a control."
                )
            elif tried:
                fields["blocked"].error("only a control can be blocked. Name one of its parts.")
            elif not key.given and (required.given or not started):
                (required if required.given else current).warn(
                    f"{quoted(named.unit.object_id(named.part))} has no control of its own, so a "
                    "click on it passes the step. Name one of its parts."
                )
            return Goal("work", self._shown(named), address=Address(named.unit.id, ""))
        if tried:
            return try_out_goal(named.unit, control, fields["blocked"], required)
        value = self._settings.value(control, required) if required.given else usual
        goal = work_goal(named.unit, control, value)
        any_will_do = value is None and not (
            key.given or named.part or goal.target == named.unit.id
        )
        return replace(goal, address=Address(named.unit.id, "")) if any_will_do else goal

    def _shown(self, named: Named) -> str:
        return object_for(named.unit, named.hotspots[0]) if named.part else named.unit.id

    def _visit(self, fields: Fields) -> Goal:
        return Goal("visit", zone=self._pseudo.zone(fields["zoneId"]))

    def _observation(self, fields: Fields) -> Goal:
        named, key = self._target(fields), fields["hotspotKey"]
        seconds = max(fields["minDurationSeconds"].number(DWELL, 3.0), _GLANCE)
        current = self._stated(fields, "currentState")
        if named is None:
            return _UNREAD
        hotspot = self._settings.hotspot(named, key)
        if not self.current_states.read(named, hotspot, current):
            current.warn('nothing here has that state. Name the "hotspotKey" that it is for.')
        target = object_for(named.unit, hotspot) if hotspot else self._shown(named)
        return Goal("inspect", target, seconds=seconds)

    def _carried(self, value: Value) -> str:
        named = self._settings.object(value)
        if named and (named.part or not named.unit.is_carried):
            value.error(
                f"{quoted(named.unit.object_id(named.part))} cannot be carried. Name a tool, or "
                'equipment whose type is "grabbable".'
            )
        return named.unit.id if named else ""

    def _move(self, fields: Fields) -> Goal:
        target, near = (
            self._carried(fields["targetId"]),
            self._settings.object(fields["dropTargetId"]),
        )
        written = read_position(fields["targetPosition"])
        if not (fields["dropTargetId"].given or fields["targetPosition"].given):
            fields["dropTargetId"].required("the id of the equipment to drop it near")
        if not any(unit.is_carried for unit in self._units):
            fields.whole.error('nothing here can be carried. Add it to "scenarioEquipment".')
        position = near.unit.frame[0] if near else written or Goal.position
        radius = fields["snapRadius"].number(SNAP_RADIUS, 1.5)
        return Goal("move", target, near.unit.id if near else "", position=position, radius=radius)

    def _grab(self, fields: Fields) -> Goal:
        target, wanted = fields["targetId"], fields["equipmentType"]
        if not (target.given or wanted.given):
            fields.whole.error(
                'give "targetId", or the "equipmentType" of something in the toolbox.'
            )
        if target.given:
            wanted.string("")
            return Goal("take", self._carried(target))
        carried = dict.fromkeys(unit.type.id for unit in self._units if unit.is_carried)
        if (name := wanted.string("")) and name not in carried:
            mend = suggestion(name, carried)
            wanted.error(f'there is no {quoted(name)} to take. Add it to the "toolbox".{mend}')
        return Goal("take", type=name)

    def _tool_use(self, fields: Fields) -> Goal:
        written = fields["toolCategory"].required("the category of the tool")
        categories = dict.fromkeys(filter(None, (unit.tool_category for unit in self._units)))
        if (category := written.string("")) and category not in categories:
            written.error(
                f'no tool here is of the category {quoted(category)}. Add one to the "toolbox".'
                f"{suggestion(category, categories)}"
            )
        named, setting = self._state(fields)
        if named is None or setting is None:
            return _UNREAD
        hotspot = self._settings.installation.hotspot(setting.address)
        target = object_for(named.unit, hotspot)
        return Goal("use", target, address=setting.address, value=setting.value, category=category)

    def _state(self, fields: Fields) -> tuple[Named | None, Setting | None]:
        named, expected = self._target(fields), fields["expectedState"]
        key = fields["hotspotKey"].required("the key of a hotspot")
        hotspot = named and self._settings.hotspot(named, key)
        if not (named and hotspot):
            return None, None
        value = self._settings.value(hotspot, expected) if expected.given else TRUE
        return named, None if value is None else Setting(Address(named.unit.id, hotspot.key), value)

    def _sound(self, fields: Fields) -> Fields:
        audio = fields["audio"].required('an object with a "soundKey"').fields()
        key = self._pseudo.sound(audio["soundKey"])
        self._audio = StepAudio(key, audio["continueSound"].boolean(False))
        return audio

    def _cue(self, fields: Fields) -> Goal:
        audio = self._sound(fields)
        ending, sound = (
            audio["cueCompletion"].fields(),
            self._pseudo.sounds.get(audio["soundKey"].string("")),
        )
        usual = AFTER_SECONDS if ending["seconds"].given else ON_SOUND_END
        if ending["kind"].choice((AFTER_SECONDS, ON_SOUND_END), usual) == AFTER_SECONDS:
            return Goal(
                "wait", seconds=ending["seconds"].required("how long it lasts").number(SECONDS, 0.0)
            )
        if sound and sound.loops:
            ending["kind"].error(
                f"{quoted(sound.key)} is a loop, so it never ends, and nor would this step. Give "
                f'"{AFTER_SECONDS}", with "seconds".'
            )
        return Goal("wait", seconds=sound.seconds if sound else 0.0)

    def _response(self, fields: Fields) -> Goal:
        audio = self._sound(fields)
        assert self._audio is not None
        self._audio = replace(
            self._audio,
            timeout=audio["timeoutSeconds"].number(SECONDS, None) or None,
            message=audio["visualMessage"].text(),
            severity=audio["visualSeverity"].choice(SEVERITIES, SEVERITIES[0]),
        )
        response = audio["response"].required("what the trainee must do").fields()
        kind = response["kind"].required('"hotspot" or "zone"').choice(("hotspot", "zone"), None)
        if kind == "zone":
            return self._visit(response)
        named, setting = self._state(response) if kind else (None, None)
        if named is None or setting is None:
            response.all()
            return _UNREAD
        return work_goal(named.unit, named.unit.by_key[setting.address.key], setting.value)
