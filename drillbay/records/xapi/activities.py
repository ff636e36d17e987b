"""A pack, and its phases, steps and questions, as activities.

An id follows from the events alone. The pack adds only definitions, which xAPI leaves out when it
compares two statements. So an attempt whose pack does not load still gives the same statements.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from drillbay.formats.pack import Pack
from drillbay.formats.scene import Language, Text
from drillbay.records.wording import say
from drillbay.records.xapi.iris import Iris, escaped

Json: TypeAlias = dict[str, Any]
Place: TypeAlias = tuple[tuple[str, str], ...]
"""The kind and the id of each activity on the way down from the pack. The pack's own is empty."""

_TYPES = "http://adlnet.gov/expapi/activities/"
_TYPE_OF = {
    "phases": "module",
    "tasks": "performance",
    "steps": "performance",
    "questions": "cmi.interaction",
}
_MARKS = {
    "autopilot": Text("Played by the autopilot", "نفّذها التشغيل الآلي"),
    "input_file": Text("Played from an input file", "نُفّذت من ملف إدخال"),
    "assisted": Text("Assists were used", "استُخدمت وسائل مساعدة"),
    "solo_practice": Text("One person held several roles", "تولّى شخص واحد عدة أدوار"),
    "partial": Text("The pack has phases that are not built", "في الحزمة مراحل لم تُبنَ بعد"),
    "robot": Text("A robot did the work", "نفّذ روبوت العمل"),
}


class _Words(NamedTuple):
    name: Text = Text()
    description: Text = Text()
    choices: tuple[tuple[object, Text], ...] = ()


def place_of(fields: Mapping[str, Any]) -> Place:
    """What an event is about."""
    kinds = {"phase": "phases", "step": "tasks" if fields.get("phase") else "steps"}
    if fields.get("question"):
        kinds = {"question": "questions"}
    return tuple((kind, str(fields[key])) for key, kind in kinds.items() if fields.get(key))


class Activities:
    def __init__(self, pack_id: str, pack: Pack | None, iris: Iris) -> None:
        self._pack_id, self._iris = pack_id, iris
        self._words = dict(_words_of(pack)) if pack else {}

    def at(self, place: Place) -> Json:
        words = self._words.get(place, _Words())
        kind = _TYPE_OF[place[-1][0]] if place else "simulation"
        definition: Json = {"type": _TYPES + ("cmi.interaction" if words.choices else kind)}
        definition |= _languages("name", words.name) | _languages("description", words.description)
        if definition["type"].endswith("cmi.interaction"):
            definition["interactionType"] = "choice"
        if words.choices:
            definition["choices"] = [
                {"id": escaped(id), **_languages("description", text)} for id, text in words.choices
            ]
        return {**self._named(place), "definition": definition}

    def around(self, place: Place, marks: Iterable[str]) -> Json:
        """Its `contextActivities`. A mark is a category, by which a store can filter."""
        around = {
            "parent": [self._named(place[:-1])] if place else [],
            "grouping": [self._named(())] if len(place) > 1 else [],
            "category": [self._mark(mark) for mark in marks],
        }
        return {relation: found for relation, found in around.items() if found}

    def _named(self, place: Place) -> Json:
        path = (part for level in place for part in level)
        return {"objectType": "Activity", "id": self._iris.of("packs", self._pack_id, *path)}

    def _mark(self, mark: str) -> Json:
        definition = _languages("name", _MARKS.get(mark, Text(mark)))
        named = {"objectType": "Activity", "id": self._iris.of("marks", mark)}
        return named | ({"definition": definition} if definition else {})


def _words_of(pack: Pack) -> Iterable[tuple[Place, _Words]]:
    yield (), _Words(pack.title, pack.summary)
    for question in pack.quiz:
        words = _Words(question.text, choices=tuple(enumerate(question.options)))
        yield place_of({"question": question.id}), words
    if pack.mission is None:
        for step in pack.steps:
            yield place_of({"step": step.id}), _Words(step.title, step.instruction)
        return
    for phase in pack.mission.phases:
        yield place_of({"phase": phase.id}), _Words(phase.title, phase.objective)
        for task in phase.tasks:
            choices = tuple((option.id, option.label) for option in task.options)
            yield place_of(task.place), _Words(task.label, choices=choices)


def _languages(key: str, text: Text) -> Json:
    """A language map under `key`, with the languages that the text has. It may not be empty."""
    given: dict[Language, str] = {"en": text.en, "ar": text.ar}
    found = {language: say(text, language) for language, words in given.items() if words.strip()}
    return {key: found} if found else {}
