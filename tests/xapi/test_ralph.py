"""Real attempts, against an independent model and an independent store."""

import pytest

from drillbay.records.xapi import client
from tests.support.command_line import drillbay
from tests.support.small_pack import SMALL, write_small
from tests.xapi import ralph
from tests.xapi.attempts import PASSWORD, SAMPLES, USERNAME, edited, exported, verbs


@pytest.fixture(scope="module")
def attempts(tmp_path_factory):
    """One of each kind of pack, then a failed robot, a quiz, a walk and the older formats."""
    folder = tmp_path_factory.mktemp("attempts")
    ralph.objections([], folder)  # Skips before the work.
    quiz = [{"id": "q", "question": "Which?", "options": ["This", "That"], "answer": 1}]
    steps = [*SMALL["steps"], {"id": "ask", "goal": {"type": "quiz"}}]
    packs = "loto", "fuel-leak", "drive-swap", "lunar", "lunar/late-close"
    runs = [(pack, "--autopilot") for pack in (*packs, write_small(folder, quiz=quiz, steps=steps))]
    runs.append(("datacenter", "--seconds", 0.1))
    paths = [folder / f"{number}.attempt" for number in range(len(runs))]
    for path, words in zip(paths, runs, strict=True):
        ran = drillbay("run", *words, "--headless", "--record", path)
        assert ran.code == 0, ran.err
    cut = edited(paths[0], folder / "cut.attempt", [], result=None)
    return [*paths, cut, *sorted(SAMPLES.glob("format-*.attempt"))]


@pytest.fixture
def server(tmp_path, monkeypatch):
    (tmp_path / "ralph").mkdir()
    password = PASSWORD.encode("ascii", "ignore").decode()  # Ralph takes no other.
    monkeypatch.setenv("DRILLBAY_LRS_PASSWORD", password)
    server = ralph.Server(tmp_path / "ralph", USERNAME, password)
    yield server
    server.stop()


def test_every_statement_of_every_kind_of_pack_passes_the_model(attempts, tmp_path):
    every = [exported(attempt, tmp_path) for attempt in attempts]
    endings = [verbs(statements)[-1] for statements in every[:8]]
    assert endings == ["passed"] * 4 + ["failed", "passed", "terminated", "abandoned"]
    assert "answered" in verbs(every[5])
    assert all(each["verb"]["display"].keys() == {"en", "ar"} for some in every for each in some)
    assert set(ralph.objections([each for some in every for each in some], tmp_path)) == {None}


def test_stopped_mid_send_and_restarted_it_has_each_statement_once(
    attempts, server, tmp_path, monkeypatch
):
    expected = [each for attempt in attempts for each in exported(attempt, tmp_path)]
    server.start(dies_after=2)
    monkeypatch.setenv("DRILLBAY_LRS_ENDPOINT", server.address)
    monkeypatch.setattr(client, "PAUSES", ())
    ran = drillbay("send", *attempts, "--json")
    assert (ran.code, ran.json["delivered"], len(server.statements)) == (3, 50, 100)
    assert ran.json["waiting"] == len(expected) - 50

    server.stop()
    server.start(dies_after=1)
    monkeypatch.setattr(client, "PAUSES", (0,))
    monkeypatch.setattr(client, "sleep", lambda _: (server.stop(), server.start()))
    ran = drillbay("send", "--json")
    assert (ran.code, ran.json["delivered"]) == (0, len(expected) - 50)

    monkeypatch.setenv("DRILLBAY_DATA", str(tmp_path / "another machine"))
    assert drillbay("send", attempts[0]).code == 0
    stored = [
        {key: each[key] for key in each.keys() - {"stored", "authority"}}
        for each in server.statements
    ]
    assert stored == expected


def test_its_refusals_and_conflicts_are_understood(server, attempt, tmp_path, monkeypatch):
    server.start()
    monkeypatch.setenv("DRILLBAY_LRS_ENDPOINT", server.address)
    with monkeypatch.context() as patch:
        patch.setenv("DRILLBAY_LRS_PASSWORD", "wrong")
        ran = drillbay("send", attempt, "--json")
        assert (ran.code, ran.json["waiting"], "401" in ran.err) == (3, 8, True)
    assert drillbay("send").code == 0
    monkeypatch.setenv("DRILLBAY_DATA", str(tmp_path / "another machine"))
    monkeypatch.setenv("DRILLBAY_XAPI_BASE", "https://example.org/xapi")
    ran = drillbay("send", attempt, "--json")
    assert (ran.code, ran.json["rejected"], len(server.statements)) == (3, 8, 8)
    assert "a different statement" in ran.err
