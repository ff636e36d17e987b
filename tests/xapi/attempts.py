"""Attempts for the tests, and their statements."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from drillbay.components.input import Input
from drillbay.formats.team import Member
from drillbay.records.format import Header
from drillbay.records.recorder import Recorder
from tests.support.command_line import drillbay

SAMPLES = Path(__file__).parents[1] / "records" / "files"
USERNAME, PASSWORD = "key-4471", 'sécret "zq9x"'
TEAM = Member("A", "technician"), Member("B", "qc", "autopilot"), Member("C", "instructor")


def exported(attempt, folder):
    path = folder / "statements.json"
    path.unlink(missing_ok=True)
    ran = drillbay("export", attempt, "--format", "xapi", "-o", path, "--json")
    assert ran.code == 0, ran.err
    statements = json.loads(path.read_text("utf-8"))
    assert ran.json["statements"] == len(statements)
    return statements


def edited(source, path, events=None, **facts):
    """A copy with other events, each as its JSON has it, or other facts. None removes a fact."""
    shutil.copy(source, path)
    with closing(sqlite3.connect(path)) as db, db:
        for key, value in facts.items():
            db.execute("DELETE FROM facts WHERE key = ?", (key,))
            if value is not None:
                db.execute("INSERT INTO facts VALUES (?, ?)", (key, json.dumps(value)))
        if events is not None:
            db.execute("DELETE FROM events")
            rows = [(1, json.dumps({"t": 0.5, **event})) for event in events]
            db.executemany("INSERT INTO events (tick, event) VALUES (?, ?)", rows)
    return path


def of_length(path, count, **facts):
    """An attempt that gives `count` statements."""
    hints = [{"type": "hintUsed", "step": "place"}] * (count - 3)
    return edited(SAMPLES / "format-1.attempt", path, hints, **facts)


def verbs(statements):
    return [each["verb"]["id"].rpartition("/")[2] for each in statements]


def recorded(path, pack, *orders, team=TEAM, **facts):
    """Each order is a seat, a command and its argument, and takes a tick."""
    header = Header(pack.id, pack.source, trainee=team[0].name, team=team, **facts)
    sim = header.simulation(pack)
    recorder = Recorder(path, header, sim, real_time=False)
    for seat, command, argument in orders:
        inputs = [Input() for _ in team]
        inputs[seat].command, inputs[seat].argument = command, argument
        sim.tick(*inputs)
        recorder.capture()
    recorder.end()
    recorder.close()
    return path
