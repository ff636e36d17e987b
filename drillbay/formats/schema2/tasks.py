"""One task of a phase, with its options or documents."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import get_args

from drillbay.formats.fields import Fields, Value
from drillbay.formats.ids import Ids
from drillbay.formats.mission import ANSWERS, Critical, Option, Task, TaskKind
from drillbay.formats.pack import Goal, Step
from drillbay.formats.problems import quoted, suggestion
from drillbay.formats.scene import Text
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema1.goals import plain_instruction, read_goal
from drillbay.formats.schema1.limits import MOST_IN_LIST
from drillbay.formats.schema1.names import read_name
from drillbay.formats.schema2.goals import READERS
from drillbay.formats.schema2.settings import read_permit

KINDS: tuple[TaskKind, ...] = get_args(TaskKind)
_IN_THE_WINDOW = Goal("window")


def read_task(
    fields: Fields,
    blank: Task,
    tabs: Mapping[str, int],
    documents: Sequence[Option],
    equipment: Equipment,
) -> Task:
    """`blank` has its id and its place. Its `after` waits until every phase has been read."""
    written = fields["kind"]
    if not (written.given or fields["goal"].given):
        written.required(f"one of {', '.join(KINDS)}")
    kind = written.choice(KINDS, None) if written.given else "goal"
    if kind is None or not (written.given or fields["goal"].given):
        fields.all()
        kind = "confirm"
    goal = read_goal(fields["goal"], equipment, READERS) if kind == "goal" else None
    label = fields["label"].text() or (plain_instruction(goal, equipment) if goal else Text())
    if not (fields["label"].given or kind == "goal"):
        fields["label"].warn("missing, so the trainee sees only the task's id. Give it a label.")
    label = label or Text(blank.id)
    learn = (fields["learn"].text() if kind == "goal" else None) or label
    flags = map(read_name, fields["requiresFlag"].one_or_more(MOST_IN_LIST))
    task = replace(
        blank,
        step=Step(
            blank.id, goal or _IN_THE_WINDOW, label, learn, tool=(goal and goal.tool) or None
        ),
        kind=kind,
        permit=read_permit(fields),
        optional=fields["optional"].boolean(False),
        flag=read_name(fields["flag"]),
        lms=read_name(fields["lms"]),
        needs=tuple(filter(None, flags)),
        completes_phase=fields["completesPhase"].boolean(False),
    )
    match kind:
        case "view":
            return replace(task, tab=_find_tab(fields["tab"], tabs))
        case "choice":
            return _with_options(task, fields, _read_options(fields))
        case "selectDocument":
            if not any(document.right for document in documents):
                written.error('its phase has no "documents" with "applicable": true. Add one.')
            return replace(_with_options(task, fields, documents), must_be_right=True)
    return task


def read_documents(value: Value) -> tuple[Option, ...]:
    ids, documents = Ids(), []
    for fields in value.records(ANSWERS):
        id, right = ids.claim(fields["id"], "document"), fields["applicable"].boolean(False)
        plain, good, bad = (fields[key].text() for key in ("feedback", "feedbackOk", "feedbackBad"))
        revision = fields["revision"]
        worded = isinstance(revision.node.value, dict)
        document = Option(
            id=id,
            label=fields["title"].text() or Text(id),
            right=right,
            feedback=(good if right else bad) or plain,
            flag=read_name(fields["flag"]),
            revision=revision.text() if worded else Text(revision.string("")),
            applicability=fields["applicability"].text(),
        )
        documents.append(document)
    return tuple(documents)


def _find_tab(value: Value, tabs: Mapping[str, int]) -> int:
    name = value.required("the id of the tab to open").string(None)
    if name is not None and name not in tabs:
        mend = suggestion(name, tabs) or ' Add it to the phase\'s "tabs".'
        value.error(f"no tab {quoted(name)} in this phase or an earlier one.{mend}")
    return tabs.get(name or "", -1)


def _read_options(fields: Fields) -> list[Option]:
    listed, ids = fields["options"].required("a list of the answers to choose from"), Ids()
    if listed.node.value == []:
        listed.error("there is nothing to choose from. Add the options.")
    named = [(ids.claim(each["id"], "option"), each) for each in listed.records(ANSWERS)]
    correct = fields["correct"]
    right: Collection[str] = ()
    if isinstance(correct.node.value, str | list):
        right = ids.find_all(correct, ANSWERS, "option")
    else:
        correct.expected("the id of the right option, in quotes")
    for key in ("mustBeCorrect", "critical"):
        if fields[key].node.value and not correct.given:
            fields[key].error('no pick can be wrong. Name the right option in "correct".')
    if correct.node.value == []:
        correct.error("no pick can be right. Name an option.")
    return [
        Option(
            id=id,
            label=each["label"].text() or Text(id),
            right=id in right or not right,
            feedback=each["feedback"].text(),
            flag=read_name(each["flag"]),
        )
        for id, each in named
    ]


def _with_options(task: Task, fields: Fields, options: Sequence[Option]) -> Task:
    good, bad = fields["feedbackOk"].text(), fields["feedbackBad"].text()
    told = (replace(o, feedback=o.feedback or (good if o.right else bad)) for o in options)
    written, label = fields["critical"], fields["criticalLabel"].text()
    flagged = isinstance(written.node.value, bool)
    rule = (task.id if written.node.value else "") if flagged else read_name(written)
    return replace(
        task,
        options=tuple(told),
        must_be_right=fields["mustBeCorrect"].boolean(False) or bool(rule),
        critical=Critical(rule, "wrongChoice", label or task.label) if rule else None,
    )
