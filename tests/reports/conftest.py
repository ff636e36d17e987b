import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from drillbay.components.input import Command
from tests.reports.takes import careless_controls, coached_team, hasty_lockout, take
from tests.support.command_line import drillbay
from tests.support.facilities import load_facility, step
from tests.support.gl import require
from tests.support.small_pack import small_pack

_QUIET = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)


@pytest.fixture(scope="session")
def takes(tmp_path_factory):
    return tmp_path_factory.mktemp("takes")


@pytest.fixture(scope="session")
def lockout(takes):
    return hasty_lockout(takes / "lockout.attempt", trainee="Trainee 1")


@pytest.fixture(scope="session")
def controls(takes):
    return careless_controls(takes / "controls.attempt")


@pytest.fixture(scope="session")
def team(takes):
    return coached_team(takes / "team.attempt", small_pack())


@pytest.fixture(scope="session")
def small(takes):
    with take(takes / "small.attempt", small_pack(), trainee="Trainee 2") as trainee:
        trainee.autoplay()
    return takes / "small.attempt"


@pytest.fixture(scope="session")
def facility(takes):
    """A wrong switch, a retry, a note, 2 m on foot, a teleport of 4 m, and a step out of time."""
    pack = load_facility(
        step(
            "shed",
            "button_press",
            [("step_failed", 1)],
            targetId="a-breaker1",
            requiredState="off",
        ),
        step("leave", "location_visit", zoneId="zone-plant"),
        step(
            "return",
            "location_visit",
            [("time_exceeded", "end", {"seconds": 1})],
            zoneId="zone-hall",
        ),
        ticket={"subject": "Shed <i>one</i> circuit"},
    ).pack
    with take(takes / "facility.attempt", pack, language="ar") as trainee:
        trainee.wait(0.1)
        trainee.click("a-breaker2")
        trainee.click("a-breaker1")
        trainee.send(Command.NOTE, text="<script>document.title=1</script> فُصل القاطع B4")
        trainee.walk(2.0, 1.0, seconds=2.0)
        trainee.wait(0.1)
        trainee.walk(6.0, 1.0)
        trainee.wait(1.5)
    return takes / "facility.attempt"


@pytest.fixture
def altered(tmp_path):
    """Copies an attempt, with some SQL run on it and some facts replaced."""

    def alter(source, name="altered", sql="", **facts):
        path = shutil.copy(source, tmp_path / f"{name}.attempt")
        with closing(sqlite3.connect(path)) as db, db:
            db.executescript(f"PRAGMA synchronous = OFF; {sql}")
            rows = [(key, json.dumps(value)) for key, value in facts.items()]
            db.executemany("REPLACE INTO facts VALUES (?, ?)", rows)
        return path

    return alter


@pytest.fixture
def report(tmp_path):
    """Runs the command, and gives its JSON with the page's `html` and its `text` by section."""

    def run(*words):
        ran = drillbay("report", *words, "-o", tmp_path / "report.html", "--json")
        assert ran.code == 0, ran.err
        html = (tmp_path / "report.html").read_text(encoding="utf-8")
        _, *parts = re.split(r'<(?:section|main)(?:[^>]* id="([^"]+)")?[^>]*>', html)
        text = {id or "top": _words(part) for id, part in zip(parts[::2], parts[1::2], strict=True)}
        return ran.json | {"html": html, "text": text, "err": ran.err}

    return run


def _words(html):
    return " ".join(re.sub(r"<[^>]+>|[\u2066-\u2069\u200e\u200f]", " ", html).split())


@pytest.fixture(scope="module")
def chromium():
    program = shutil.which("chromium")
    require(program is not None, "chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=program, args=_QUIET)) as browser,
    ):
        yield browser
