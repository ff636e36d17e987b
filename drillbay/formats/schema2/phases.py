"""A mission's phases, and the references to their tasks and flags."""

from dataclasses import replace

from drillbay.formats.fields import Fields, Value
from drillbay.formats.ids import Ids
from drillbay.formats.mission import (
    ANSWERS,
    COMPLETED,
    DEBRIEF,
    FAILED_CRITICAL,
    PHASES,
    Phase,
    Tab,
    Task,
)
from drillbay.formats.pack import Goal, Step
from drillbay.formats.problems import quoted, suggestion
from drillbay.formats.scene import Text
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema1.limits import MOST_IN_LIST
from drillbay.formats.schema1.names import read_name
from drillbay.formats.schema2.settings import read_permit
from drillbay.formats.schema2.tasks import read_documents, read_task

_TITLES = (
    Text("Briefing", "الإحاطة"),
    Text("Document check", "مراجعة الوثائق"),
    Text("Safety setup", "تجهيزات السلامة"),
    Text("Evidence review", "مراجعة الأدلة"),
    Text("Hypothesis", "اختيار الفرضية"),
    Text("Test planning", "تخطيط الاختبار"),
    Text("Component inspection", "فحص المكوّنات"),
    Text("Diagnosis", "التشخيص"),
    Text("Corrective action", "الإجراء التصحيحي"),
    Text("Post-maintenance test", "اختبار ما بعد الصيانة"),
    Text("Documentation", "التوثيق"),
    Text("QC review", "مراجعة الجودة"),
)


class Plan:
    """The phases as they were read, for the rest of the pack to refer to."""

    def __init__(self, value: Value, equipment: Equipment) -> None:
        if value.node.value in (None, []):
            value.error('a mission needs at least one phase, such as { "id": "BRIEFING" }.')
        self._equipment = equipment
        self.tabs: tuple[Tab, ...] = ()
        self.written: dict[str, Fields] = {}
        """Each phase's fields by its id, and each task's by its key."""
        self.tasks: dict[str, Task] = {}
        read: list[Phase] = []
        for fields in value.records(MOST_IN_LIST):
            if id := _read_id(fields, [phase.id for phase in read]):
                self.written[id] = fields
                read.append(self._read_phase(fields, id))
        if read and read[0].stub:
            self.written[read[0].id]["status"].error("there would be nothing to play. Deliver it.")
        self._stubs = {phase.id for phase in read if phase.stub}
        self.tasks = {key: self._linked(task) for key, task in self.tasks.items()}
        self.phases = tuple(
            replace(phase, tasks=tuple(self.tasks[task.key] for task in phase.tasks))
            for phase in read
        )

    def find_task(self, value: Value) -> str:
        """The key of the task that PHASE:task, or an id alone, names. It is "" for a stub's."""
        return self._find(value, None)

    def find_flag(self, value: Value, effect: str) -> str:
        """`effect` says what follows if no task sets it."""
        name = read_name(value)
        flags = [flag for task in self.tasks.values() for flag in task.flags]
        if name and name not in flags:
            mend = suggestion(name, flags) or ' Give it to a task as its "flag".'
            mend += " A stub's tasks do not count." if self._stubs else ""
            value.warn(f"no task sets the flag {quoted(name)}, so {effect}.{mend}")
        return name

    def _read_phase(self, fields: Fields, id: str) -> Phase:
        title = fields["title"].text() or _TITLES[PHASES.index(id)]
        if fields["status"].string(None) == "D3":
            fields.all()
            return Phase(id, title, stub=True)
        tab_ids = Ids()
        for tab in fields["tabs"].records(MOST_IN_LIST):
            name = tab_ids.claim(tab["id"], "tab")
            self.tabs += (Tab(name, id, tab["title"].text() or Text(name), tab["body"].text()),)
        tabs = {tab.id: index for index, tab in enumerate(self.tabs)}
        documents, ids, tasks = read_documents(fields["documents"]), Ids(), []
        for number, each in enumerate(fields["tasks"].records(ANSWERS - 1), 1):
            name = ids.claim(each["id"], "task", f"task-{number}") or f"@{number}"
            blank = Task(Step(name, Goal("window")), id, number, len(self.tasks), "confirm")
            tasks.append(task := read_task(each, blank, tabs, documents, self._equipment))
            self.tasks[task.key], self.written[task.key] = task, each
        if documents and all(task.kind != "selectDocument" for task in tasks):
            fields["documents"].warn('nothing asks for one. Add a task of kind "selectDocument".')
        return Phase(
            id=id,
            title=title,
            objective=fields["objective"].text(),
            tasks=tuple(tasks),
            advance=read_permit(fields["advance"].fields()) if fields["advance"].given else None,
            lms_start=read_name(fields["lmsStart"]),
            lms_complete=read_name(fields["lmsComplete"]),
        )

    def _linked(self, task: Task) -> Task:
        named = self.written[task.key]["requiresTask"].one_or_more(MOST_IN_LIST)
        return replace(task, after=tuple(filter(None, (self._find(each, task) for each in named))))

    def _find(self, value: Value, asker: Task | None) -> str:
        """An id alone is looked for in the asker's phase, then in the nearest before it."""
        name = value.string(None)
        if name is None or name in self.tasks:
            return name or ""
        if name.partition(":")[0] in self._stubs:
            value.warn("that phase is a stub, so this has no effect.")
            return ""
        found = [task for task in self.tasks.values() if task.id == name]
        if asker:
            own = PHASES.index(asker.phase)
            found = [task for task in found if PHASES.index(task.phase) <= own][-1:] or found[:1]
        if len(found) > 1:
            value.error(f"several phases have a task {quoted(name)}. Write {quoted(found[0].key)}.")
        elif not found:
            elsewhere = [key for key, task in self.tasks.items() if name.endswith(f":{task.id}")]
            known = elsewhere or [key if ":" in name else t.id for key, t in self.tasks.items()]
            value.error(f"no task {quoted(name)}.{suggestion(name, known) or ' Correct the id.'}")
        return found[0].key if found else ""


def _read_id(fields: Fields, before: list[str]) -> str:
    value = fields["id"].required(f"one of {', '.join(PHASES)}")
    if value.node.value in (DEBRIEF, COMPLETED, FAILED_CRITICAL):
        value.warn("this is one of the runtime's own states, and is ignored here. Remove it.")
    elif (id := value.choice(PHASES, "")) in before:
        value.error(f"duplicate phase {quoted(id)}. Put its tasks in one.")
    elif id:
        if later := [other for other in before if PHASES.index(other) > PHASES.index(id)]:
            value.error(f"phases come in a fixed order. Move {id} before {later[0]}.")
        return id
    fields.all()
    return ""
