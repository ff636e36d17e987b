"""Checks the JSON in an attempt's tables. What is wrong raises a built-in exception."""

import json
import math
from typing import Any, TypeVar, get_args

from drillbay.formats.mission import Difficulty
from drillbay.formats.pack import PackSource
from drillbay.formats.plugin import PluginStamp
from drillbay.formats.scene import Language
from drillbay.formats.team import MOST_PLAYERS, Member, PlayedBy, Team
from drillbay.records.format import (
    MODEL_PREFIX,
    Header,
)
from drillbay.scenario.events import Event

_Value = TypeVar("_Value")


def header_in(facts: dict[str, Any], files: dict[str, bytes]) -> Header:
    def text(key: str) -> str:
        return typed(facts[key], str, key)

    for key, choices in (("difficulty", Difficulty), ("language", Language)):
        if facts[key] not in get_args(choices):
            raise ValueError(f"{key} has an unknown value")
    if not 0 <= typed(facts["seed"], int, "seed") < 2**63:
        raise ValueError("seed is out of range")
    name, team = text("pack_file"), checked_team(facts.get("team", []))
    return Header(
        pack_id=text("pack_id"),
        source=PackSource(
            name,
            typed(files[name], bytes, "the pack").decode(),
            strings(facts, "overrides"),
            tuple(
                PluginStamp(*(typed(stamp[key], str, "plugins") for key in PluginStamp._fields))
                for stamp in facts["plugins"]
            ),
            tuple(
                (key.removeprefix(MODEL_PREFIX), typed(files[key], bytes, "a model"))
                for key in sorted(files.keys() - {name})
            ),
        ),
        seed=facts["seed"],
        difficulty=facts["difficulty"],
        language=facts["language"],
        trainee=text("trainee"),
        marks=strings(facts, "marks"),
        solver=typed(facts["solver"], int, "solver"),
        app_version=text("app_version"),
        started=text("started"),
        participant=text("participant"),
        condition=text("condition"),
        team=team,
        seat=checked_seat(facts.get("seat", 0), team),
    )


def checked_team(members: list[dict[str, Any]]) -> Team:
    if len(members) > MOST_PLAYERS or any(
        m["played_by"] not in get_args(PlayedBy) for m in members
    ):
        raise ValueError("team has an impossible value")
    return tuple(
        Member(typed(m["name"], str, "team"), typed(m["role"], str, "team"), m["played_by"])
        for m in members
    )


def checked_seat(seat: object, team: Team) -> int:
    if not 0 <= (number := typed(seat, int, "seat")) < max(len(team), 1):
        raise ValueError("seat is not in the team")
    return number


def event_in(text: str) -> Event:
    fields = typed(parse(text), dict, "an event")
    t, kind = fields.pop("t"), fields.pop("type")
    if not isinstance(t, int | float):
        raise ValueError("an event's time is not a number")
    return Event(t, typed(kind, str, "an event's type"), fields)


def checked_result(result: Any) -> dict[str, Any]:
    kinds = {"outcome": str, "ticks": int, "state_hash": str, "objects": dict}
    for key, kind in kinds.items():
        typed(result[key], kind, f"the result's {key}")
    if not isinstance(result["score"], int | float | None):
        raise ValueError("the result's score is not a number")
    if not all(isinstance(n, int | float | None) for n in result.get("measures", {}).values()):
        raise ValueError("the result's measures are not numbers")
    return dict(result)


def parse(text: str) -> Any:
    return json.loads(text, parse_float=_finite, parse_constant=_finite)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text} is not a finite number")
    return number


def typed(value: object, kind: type[_Value], name: str) -> _Value:
    if not isinstance(value, kind):
        raise ValueError(f"{name} has the wrong type")
    return value


def strings(facts: dict[str, Any], key: str) -> tuple[str, ...]:
    return tuple(typed(item, str, key) for item in typed(facts[key], list, key))
