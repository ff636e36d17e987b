"""A pack's steps, what follows each of them, and its quiz."""

from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.ids import Ids
from drillbay.formats.pack import Action, Goal, Preparation, Question, Step
from drillbay.formats.problems import quoted
from drillbay.formats.scene import Text
from drillbay.formats.schema1 import limits
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema1.goals import plain_instruction, read_carried, read_goal
from drillbay.formats.schema1.names import read_event, read_name
from drillbay.formats.schema1.sampling_goals import with_sample
from drillbay.formats.schema1.zones import CUES

_LASTING = ("toggle", "grab", "place", "rotate", "bleed", "collect", "seal")
_ACTIONS = ("animate", "setState", "emit", "say", "sound")


def read_steps(value: Value, equipment: Equipment, has_quiz: bool) -> tuple[Step, ...]:
    if value.node.value in (None, []):
        value.error('a pack needs at least one step, such as { "goal": { "type": "quiz" } }.')
    ids, steps = Ids(), list[Step]()
    for number, fields in enumerate(value.records(limits.MOST_STEPS), 1):
        id = ids.claim(fields["id"], "step", default=f"step-{number}")
        goal = read_goal(fields["goal"], equipment)
        if goal and goal.kind == "quiz" and not has_quiz:
            fields["goal"].error('there is nothing to ask. Add questions to the pack\'s "quiz".')
        step = _read_step(fields, id, number, goal or Goal("poke"), equipment)
        steps.append(with_sample(step, steps, fields["goal"], equipment))
    return tuple(steps)


def _read_step(fields: Fields, id: str, number: int, goal: Goal, equipment: Equipment) -> Step:
    shown = ("object", "zone", "panel", "button")
    actions = (
        _read_action(action, equipment)
        for action in fields["onComplete"].records(limits.MOST_IN_LIST)
    )
    return Step(
        id=id,
        goal=goal,
        title=fields["title"].text() or Text(f"Step {number}", f"الخطوة {number}"),
        instruction=fields["instruction"].text() or plain_instruction(goal, equipment),
        hint=fields["hint"].text(),
        highlight=tuple(equipment.ids.find_all(fields["highlight"], limits.MOST_IN_LIST, *shown)),
        tool=read_carried(fields["tool"], equipment) or None,
        time_target=fields["timeTargetSec"].number(Span(0.0, 86_400.0, "s"), None) or None,
        points=fields["points"].number(limits.POINTS, 10.0),
        prepare=_read_preparation(fields["prepare"], equipment),
        on_complete=tuple(filter(None, actions)),
    )


def _read_preparation(value: Value, equipment: Equipment) -> Preparation | None:
    if not value.given:
        return None
    fields = value.fields()
    goal = read_goal(fields["goal"], equipment)
    instruction, violation = fields["instruction"].text(), fields["violation"].text()
    if goal is None:
        return None
    if goal.kind not in _LASTING and goal.value is None:
        lasting = f'one of {", ".join(_LASTING)}, or work with a "value"'
        fields["goal"].error(f"a preparation is a state that lasts: {lasting}.")
    return Preparation(goal, instruction or plain_instruction(goal, equipment), violation)


def _read_action(fields: Fields, equipment: Equipment) -> Action | None:
    ids = equipment.ids
    match fields["action"].required(f"one of {', '.join(_ACTIONS)}").choice(_ACTIONS, None):
        case "animate":
            target = ids.find(fields["target"].required("the id of an animated object"), "object")
            state = "on" if fields["state"].switch(True) else "off"
            if target and not (equipment.objects[target].motion or equipment.objects[target].clip):
                fields["target"].warn(f'{quoted(target)} will not move. Give it an "animation".')
                return None
            return Action("animate", target, state)
        case "setState":
            target = ids.find(fields["target"].required("the id of an object"), "object", "button")
            return Action("setState", target, read_name(fields["state"].required("the new state")))
        case "emit":
            return Action("emit", event=read_event(fields["event"].required("the event's name")))
        case "say":
            return Action("say", text=fields["text"].required("the words to show").text())
        case "sound":
            target = ids.find(fields["target"], "object", "zone", "panel", "button")
            return Action("sound", target, cue=fields["cue"].choice(CUES, "confirm"))
    fields.all()
    return None


def read_quiz(value: Value) -> tuple[Question, ...]:
    ids, questions = Ids(), []
    for number, fields in enumerate(value.records(limits.MOST_QUESTIONS), 1):
        listed = fields["options"].required("a list of the answers to choose from")
        options = tuple(
            option.required("an answer").text() for option in listed.items(limits.MOST_OPTIONS)
        )
        if listed.node.value == []:
            listed.error("there is nothing to choose from. Add the answers.")
        right = fields["answer"].required("the number of the right option, counting from 0")
        last = (len(options) or limits.MOST_OPTIONS) - 1
        question = Question(
            id=ids.claim(fields["id"], "question", default=f"question-{number}"),
            text=fields["question"].required("the words of the question").text(),
            options=options,
            answer=right.integer(Span(0, last, "(the first option is 0)"), 0),
            points=fields["points"].number(limits.POINTS, 1.0),
        )
        questions.append(question)
    return tuple(questions)
