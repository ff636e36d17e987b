"""An attempt as xAPI 1.0.3 statements. The same attempt always gives the same ones."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import TextIO
from uuid import uuid5

from drillbay.formats.pack import Pack
from drillbay.records.attempt import Attempt, damaged
from drillbay.records.format import ASSISTED, MARKS, PARTIAL, SOLO_PRACTICE
from drillbay.records.xapi.activities import Activities, Json
from drillbay.records.xapi.actors import Actors
from drillbay.records.xapi.deeds import Deed, deeds_of
from drillbay.records.xapi.iris import Iris
from drillbay.records.xapi.registration import registration_of, revision_of
from drillbay.records.xapi.verbs import verb

_MARKING_EVENTS = {"assistUsed": ASSISTED, "boundaryReached": PARTIAL, "stateEntered": "robot"}


def statements_of(attempt: Attempt, pack: Pack | None, iris: Iris) -> list[Json]:
    """Oldest first. Without `pack`, which is the attempt's own, activities have no names."""
    try:
        return list(_Writer(attempt, pack, iris).statements())
    except (TypeError, ValueError, OverflowError) as error:
        raise damaged(attempt.path, f"a time or a score is impossible ({error})") from error


def as_text(statement: Json) -> str:
    """One line of JSON that can be encoded as UTF-8."""
    text = json.dumps(statement, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="replace").decode()


def export_xapi(statements: Iterable[Json], stream: TextIO) -> None:
    stream.write("[\n" + ",\n".join(map(as_text, statements)) + "\n]\n")


class _Writer:
    def __init__(self, attempt: Attempt, pack: Pack | None, iris: Iris) -> None:
        header = attempt.header
        self._attempt, self._iris = attempt, iris
        self._registration, self._revision = registration_of(attempt), revision_of(attempt)
        self._actors = Actors(header, self._registration, iris)
        self._activities = Activities(header.pack_id, pack, iris)
        marks = {*header.marks, *(member.played_by for member in header.team)} - {"person"}
        marks |= {_MARKING_EVENTS[e.type] for _, e in attempt.events if e.type in _MARKING_EVENTS}
        if attempt.describe().get(SOLO_PRACTICE):  # Also where one of a team stood in for another.
            marks.add(SOLO_PRACTICE)
        self._marks = sorted(marks)
        self._settings: Json = {
            "seed": str(header.seed),  # A store may keep a number in 32 bits.
            "difficulty": header.difficulty,
            "condition": header.condition,
            "overrides": list(header.source.overrides),
            "plugins": [stamp.name for stamp in header.source.plugins],
            "team": [
                {"name": member.name, "role": member.role, "played_by": member.played_by}
                for member in header.team
            ],
        }

    def statements(self) -> Iterator[Json]:
        header = self._attempt.header
        started = datetime.fromisoformat(header.started).astimezone(UTC)
        # A script can outrun the clock, and xAPI forbids a time that is still to come.
        players = [member.played_by for member in header.team]
        live = "person" in players if players else not set(MARKS) & set(header.marks)
        elapsed = -1  # ms. It always rises, so that sorting by time keeps the order.
        for deed in deeds_of(self._attempt, self._actors.trainees):
            elapsed = max(elapsed + 1, round(deed.t * 1000) if live else 0)
            yield self._statement(deed, started + timedelta(milliseconds=elapsed))

    def _statement(self, deed: Deed, moment: datetime) -> Json:
        actor = self._actors.inspector if deed.virtual else self._actors.at(deed.seat)
        result = _filled({**deed.result, "extensions": self._extensions(deed.details)})
        statement = {
            "id": str(uuid5(self._registration, deed.key)),
            "timestamp": moment.isoformat(timespec="milliseconds").replace("+00:00", "Z"),
            "actor": actor,
            "verb": verb(deed.slug, self._iris),
            "object": self._activities.at(deed.place),
            "result": result,
            "context": self._context(deed, actor),
        }
        return _filled(statement)

    def _context(self, deed: Deed, actor: Json) -> Json:
        header = self._attempt.header
        extensions: Json = {"marks": self._marks}
        if not deed.virtual and (role := self._actors.role(deed.seat)):
            extensions["role"] = role
        if not deed.place:
            extensions["settings"] = self._settings
        context = {
            "registration": str(self._registration),
            **self._actors.beside(actor),
            "contextActivities": self._activities.around(deed.place, self._marks),
            "revision": self._revision,
            "platform": f"drillbay {header.app_version}",
            "language": header.language,
            "extensions": self._extensions(extensions),
        }
        return _filled(context)

    def _extensions(self, named: Json) -> Json:
        return {self._iris.of("extensions", name): value for name, value in named.items()}


def _filled(properties: Json) -> Json:
    """xAPI wants no empty object."""
    return {key: value for key, value in properties.items() if value != {}}
