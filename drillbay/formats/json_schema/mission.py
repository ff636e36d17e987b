"""Schema 2: modes, roles, critical rules, phases and tasks."""

from drillbay.formats.fields import Span
from drillbay.formats.json_schema import terms as t
from drillbay.formats.json_schema import world
from drillbay.formats.json_schema.equipment import HEADING
from drillbay.formats.json_schema.terms import Keys, Schema
from drillbay.formats.mission import ANSWERS, CATEGORIES, PHASES, ROLES
from drillbay.formats.schema1.limits import POINTS

_MINUTES, _PEOPLE = t.ranged(Span(0, 10_000)), Span(1, 100)
_MODE: Keys = {
    "label": t.text("Its name"),
    "virtualQC": t.boolean("A virtual inspector does the tasks that only qc may", False),
    "highlight": t.boolean("With hints, the next task's things are outlined and lit", True),
    "narrationSubtitles": t.boolean("Each phase's objective is a subtitle as it begins", False),
    "timePressure": t.boolean("The window counts down, and overrunning costs more", False),
    "humanFactors": t.boolean("Messages bring pressure, distraction and complacency", False),
    "includeD3": t.boolean("A stub is passed over, and does not end the mission", False),
    "minParticipants": t.integer("The smallest team. One may always practise.", _PEOPLE, 1),
    "maxParticipants": t.integer("The largest team", _PEOPLE, 6),
}


def _difficulty(about: str, guided: bool) -> Schema:
    rules = {
        "label": t.text("Its name"),
        "hints": t.boolean("Demonstrations play by themselves, and are free", guided),
        "preventUnsafe": t.boolean("An unsafe act is undone, and no task is skipped", guided),
        "revealCorrectness": t.boolean("An answer's feedback shows at once", guided),
        "criticalRules": t.boolean("Breaking a critical rule ends the attempt", not guided),
    }
    return t.group(about, rules)


_ROLE: Keys = {
    "id!": t.told("Which of the five it is", t.ref("role")),
    "label": t.text("Its name"),
    "color": t.color("Its colour"),
    "max": t.integer("How many people may hold it: 1, or 2 for the instructor", _PEOPLE),
}
_PERMIT: Keys = {
    "requiresRole": t.told(
        "The roles that may, beside an instructor", t.one_or_more(t.ref("role"))
    ),
    "fallbackRole": t.told("It acts where nobody holds any of those", t.ref("role")),
}
_WHENS: dict[str, Keys] = {
    "interactBeforeFlag": {
        "targets!": t.names("The objects, buttons or panels that must be left alone"),
        "state": t.switch("Only putting a toggle into this state breaks it"),
    },
    "advanceWithoutFlag": {"phase!": t.told("The phase that must not be left", t.ref("phaseId"))},
}
_CRITICAL = t.kinds(
    "when",
    {
        "id!": t.name("What events and results know it by"),
        "when!": t.choice("What breaks it", _WHENS),
        "flag!": t.name("It applies until this flag is set"),
        "label": t.text("What the trainee is told on breaking it"),
        "fromPhase": t.told("It applies only once this phase has begun", t.ref("phaseId")),
    },
    _WHENS,
)
_FEEDBACK: Keys = {
    "feedbackOk": t.text("Shown for a right pick"),
    "feedbackBad": t.text("Shown for a wrong pick"),
}
_PICK: Keys = {
    **_FEEDBACK,
    "mustBeCorrect": t.boolean("Only a right pick completes it", False),
    "critical": t.told(
        "A wrong pick breaks a critical rule of this name",
        t.either(t.ref("name"), {"type": "boolean"}),
    ),
    "criticalLabel": t.text("What the trainee is told on breaking that rule"),
}
_OPTION: Keys = {
    "id!": t.name("Unique in this task"),
    "label": t.text("The answer's words"),
    "feedback": t.text("Shown when it is picked"),
    "flag": t.name("Set while it is picked"),
}
_KINDS: dict[str, Keys] = {
    "view": {"tab!": t.name("The tab to open, of this phase or an earlier one")},
    "check": {},
    "choice": {
        "options!": t.told("The answers offered", t.listed(t.record(_OPTION), ANSWERS, 1)),
        "correct": t.names("The right option, or a list of them. Without it, any is right."),
        **_PICK,
    },
    "selectDocument": _PICK,
    "confirm": {},
    "goal": {
        "goal!": t.told("What the hands must do", t.ref("goal")),
        "learn": t.text("The demonstration's subtitle. Without it, the label."),
    },
}
_TASK = t.kinds(
    "kind",
    {
        "id": t.name("Unique in its phase. Elsewhere it can be written PHASE:id."),
        "kind": t.choice("What completes it", _KINDS, "goal"),
        "label": t.text("What the trainee is asked to do"),
        "optional": t.boolean("The phase can end without it", False),
        "flag": t.name("Set while it is done, such as energyIsolated"),
        "requiresTask": t.told("The tasks that must come first", t.one_or_more(t.ref("string"))),
        "requiresFlag": t.names("The flags that must be set first"),
        "completesPhase": t.boolean("Doing it ends the phase", False),
        **_PERMIT,
        "lms": t.name("A verb that its event carries"),
    },
    _KINDS,
    "goal",
)
_TAB: Keys = {
    "id!": t.name("What a view task knows it by"),
    "title": t.text("Its name"),
    "body": t.text("What there is to read"),
}
_DOCUMENT: Keys = {
    "id!": t.name("Unique in this phase"),
    "title": t.text("Its name"),
    "revision": t.text("Its revision"),
    "applicability": t.text("What it covers"),
    "applicable": t.boolean("It is a right one to pick", False),
    "flag": t.name("Set while it is picked"),
    "feedback": t.text("Shown when it is picked"),
    **_FEEDBACK,
}
_PHASE: Keys = {
    "id!": t.told("Which phase it is. They come in this order.", t.ref("phaseId")),
    "title": t.text("Its name, if not the usual one"),
    "objective": t.text("What it is for"),
    "status": t.told(
        "D3 makes it a stub, where the mission ends", {"type": "string", "examples": ["D3"]}
    ),
    "tabs": t.records("Pages to read", _TAB),
    "documents": t.records("What a selectDocument task picks from", _DOCUMENT, ANSWERS),
    "tasks": t.told("In any order that their prerequisites allow", t.listed(_TASK, ANSWERS - 1)),
    "advance": t.group("Who may press Next phase", _PERMIT),
    "lmsStart": t.name("A verb that is logged as it begins"),
    "lmsComplete": t.name("A verb that is logged as it ends"),
}
_WEIGHTS = {
    category: t.number(f"The weight of {category} in the score", POINTS, weight)
    for category, weight in CATEGORIES.items()
}

DEFINITIONS: dict[str, Schema] = {
    **world.DEFINITIONS,
    "role": {"enum": list(ROLES)},
    "phaseId": {"enum": list(PHASES)},
}
TOP: Keys = {
    **HEADING,
    "techRefVersion": t.string("The revision of the technical data, shown under Reference"),
    "disclaimer": t.text("Says that the data is fictional training data"),
    "anchor": t.choice("The origin is on the floor", ("floor",), "floor"),
    "durationMin": t.told(
        "The time allowed, or that of each mode by its id (minutes)",
        t.either(_MINUTES, t.table(_MINUTES)),
    ),
    "modes": t.told("Each mode by its id", t.table(t.record(_MODE))),
    "mode": t.string("The mode that is played, if not the first"),
    "difficulty": t.group(
        "The rules of each difficulty",
        {
            "guided": _difficulty("For learning", True),
            "assessment": _difficulty("For testing", False),
        },
    ),
    "assists": t.boolean("Allows TAKE, DO and double-tap in an assessment", False),
    "roles": t.records("The five roles' names and colours", _ROLE),
    "scoring": t.group(
        "How it is scored",
        {
            "pass": t.number("The least score that passes", Span(0, 100), 80),
            "categories": t.group("The weights of the six categories", _WEIGHTS),
        },
    ),
    "critical": t.told("Rules whose breach ends an assessment", t.listed(_CRITICAL)),
    "world": t.group("The equipment. The origin is on the floor.", world.WORLD),
    "phases": t.told("Any of the twelve, in order", t.listed(t.record(_PHASE), fewest=1)),
    "placeholders": t.told(
        "The name of every [[PLACEHOLDER:NAME]] in the pack", t.listed(t.ref("name"), 1000)
    ),
}
