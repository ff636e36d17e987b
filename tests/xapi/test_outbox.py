import json
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from drillbay.records.xapi.outbox import open_outbox
from tests.support.command_line import COMMAND, drillbay
from tests.xapi.attempts import of_length

SAMPLE = Path(__file__).with_name("files") / "outbox-1.sqlite"
DIES_IN_A_TRANSACTION = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.execute("PRAGMA cache_size = 1")
db.execute("UPDATE statements SET state = 'delivered', statement = zeroblob(200000)")
os._exit(1)
"""


@pytest.fixture
def sample(outbox):
    outbox.parent.mkdir()
    return Path(shutil.copy(SAMPLE, outbox))


def change(path, command):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(command)


def sender(*words):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([*COMMAND, "send", *map(str, words), "--json"], **pipes)


def test_format_1_is_read_and_sent(sample, store):
    kept = drillbay("send", "--status", "--json").json["statements"]
    assert [entry["state"] for entry in kept] == ["unconfirmed", "rejected", "waiting", "waiting"]
    assert kept[0]["statement"]["actor"]["name"] == "ليلى"
    assert drillbay("send", "--adopt").code == 0
    assert list(store.statements.values()) == [entry["statement"] for entry in kept[2:]]


def test_a_sender_killed_before_it_hears_the_answer_loses_nothing(store, tmp_path):
    store.after_storing = lambda: process.kill() if len(store.posts) == 2 else None
    process = sender(of_length(tmp_path / "a.attempt", 110))
    process.communicate()
    assert len(store.statements) == 100
    ran = drillbay("send", "--json")
    assert (ran.code, ran.json["delivered"], len(store.statements)) == (0, 60, 110)


def test_a_kill_within_a_transaction_is_undone(sample):
    before = drillbay("send", "--status", "--json").json
    subprocess.run([sys.executable, "-c", DIES_IN_A_TRANSACTION, sample])
    assert sample.read_bytes() != SAMPLE.read_bytes()
    assert drillbay("send", "--status", "--json").json == before


def test_two_senders_at_once_post_each_statement_once(store, attempt, tmp_path):
    posting, go_on = threading.Event(), threading.Event()
    store.judge = lambda batch: posting.set() or (go_on.wait() and None)
    with sender(attempt) as first:
        try:
            assert posting.wait(120)
            second = sender(attempt, of_length(tmp_path / "b.attempt", 5))
            waits = second.stderr.readline()
        finally:
            go_on.set()
        replies = [json.loads(process.communicate()[0]) for process in (first, second)]
    assert "Waiting for another" in waits
    assert (first.returncode, second.returncode) == (0, 0)
    assert sum(reply["delivered"] for reply in replies) == sum(map(len, store.posts)) == 13


def test_what_is_delivered_leaves_only_its_id(store, tmp_path, outbox):
    drillbay("send", of_length(tmp_path / "a.attempt", 8, trainee="Trainee 5150"))
    assert len(store.statements) == 8
    assert b"Trainee 5150" not in outbox.read_bytes()


def test_a_statement_that_has_changed_on_the_disk_is_not_sent(sample, store):
    change(sample, "UPDATE statements SET statement = replace(statement, '100.0', '900.0')")
    ran = drillbay("send", "--adopt", "--json")
    assert (ran.code, ran.json["delivered"], ran.json["rejected"]) == (3, 1, 1)
    assert "damaged in the outbox" in drillbay("send", "--status").out


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: change(path, "PRAGMA user_version = 2"), "Upgrade drillbay"),
        (lambda path: change(path, "PRAGMA application_id = 0"), "other database"),
        (lambda path: change(path, "DROP TABLE statements"), "damaged"),
        (lambda path: path.write_text("some text"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"wait", b"wail", 1)), "damaged"),
    ],
)
def test_an_outbox_that_cannot_be_used_is_refused_and_left_as_it_is(
    sample, store, attempt, harm, cause
):
    harm(sample)
    before = sample.read_bytes()
    ran = drillbay("send", attempt)
    assert (ran.code, cause in ran.err, str(sample) in ran.err) == (2, True, True)
    assert (sample.read_bytes(), store.posts) == (before, [])


def test_a_data_folder_that_cannot_be_made_is_named(store, attempt, monkeypatch):
    monkeypatch.setenv("DRILLBAY_DATA", str(attempt))
    ran = drillbay("send", attempt)
    assert (ran.code, "DRILLBAY_DATA" in ran.err) == (2, True)


def test_an_attempt_is_queued_whole_or_not_at_all(outbox):
    with open_outbox(outbox) as box:
        with pytest.raises(sqlite3.IntegrityError):
            box.add("store", "a.attempt", [("first", "{}"), (None, "{}")])
        assert box.kept() == []
