"""`host` and `join` as their users run them."""

import json
import signal
import socket
import stat
import sys
from dataclasses import replace

import pytest

from drillbay.app.team_run import invites
from drillbay.team.invite import Address, Invite
from tests.support.command_line import drillbay
from tests.support.small_pack import write_small
from tests.support.team_processes import Processes

POSIX = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals or modes")
SOME_INVITE = Invite(Address("127.0.0.1", 1), "0" * 32, "1" * 64)
GRAB_THE_BLOCK = [
    {"t": 0, "right": {"position": [0.1, 0.02, 0.2]}},
    {"t": 0.2, "right": {"position": [0.1, 0.02, 0.2], "squeeze": 1}},
    {"t": 0.6, "right": {"position": [0.1, 0.2, 0.2]}},
]


@pytest.fixture
def team(tmp_path):
    with Processes(tmp_path) as processes:
        yield processes


@pytest.fixture
def small(tmp_path):
    return write_small(tmp_path)


def write_input(path, keyframes):
    path.write_text("".join(f"{json.dumps(frame)}\n" for frame in keyframes))
    return path


def test_a_guest_that_starts_first_gets_the_pack_and_the_hosts_result(team, small):
    unused = "http://127.0.0.1:1"
    copy = team.folder / "copy.attempt"
    own_flags = "--trainee", "Bo", "--record", copy, "--seed", 7, "--difficulty", "assessment"
    guest = team.join(*own_flags, HTTPS_PROXY=unused, https_proxy=unused, wss_proxy=unused)
    guest.says("Waiting for the host")
    host = team.host(small, 2, "--trainee", "Al", "--seed", 7, "--set", "scoring.pass=60")
    hosted, joined = host.result(), guest.result()
    assert (hosted.code, joined.code) == (0, 0), hosted.err + joined.err
    assert hosted.json["outcome"] == "passed"
    own = {"trainee": "Bo", "attempt": str(copy), "seat": 1}
    assert joined.json == hosted.json | own
    assert [member["name"] for member in joined.json["team"]] == ["Al", "Bo"]
    assert drillbay("replay", team.record, "--verify").code == 0
    copied = drillbay("replay", copy, "--verify", "--json").json
    assert (copied["verified"], copied["state_hash"]) == (True, hosted.json["state_hash"])
    assert "has not chosen --difficulty assessment." in joined.err
    assert team.invite(host).secret not in hosted.err + joined.err
    if sys.platform != "win32":
        assert stat.S_IMODE(team.invite_file.stat().st_mode) == 0o600


def test_a_killed_player_drops_the_part_and_rejoins_and_then_the_host_is_killed(team, small):
    steps = [
        {"id": "lift", "goal": {"type": "grab", "target": "block"}},
        {"id": "ring", "goal": {"type": "poke", "target": "bell"}},
    ]
    host = team.host(write_small(team.folder, steps=steps), 2, "--seconds", 3000)
    as_before = "--trainee", "Bo", "--role", "technician", "--input"
    guest = team.join(*as_before, write_input(team.folder / "grab.jsonl", GRAB_THE_BLOCK))
    host.says("passed lift")
    guest.kill()
    host.says("Left: Bo")
    again = team.join(*as_before, write_input(team.folder / "none.jsonl", [{"t": 0}]))
    again.says("The attempt is on")
    # The record is at most a second behind.
    host.wait_for(lambda: "playerRejoined" in _types(drillbay("replay", team.record, *_QUIETLY)))
    host.kill()

    told = again.result()
    assert told.code == 3
    assert "is lost" in told.json["error"]
    assert told.json["outcome"] == "incomplete"
    assert {"grabbed", "playerLeft", "released", "playerRejoined"} <= set(_types(told))
    replayed = drillbay("replay", team.record, "--verify", "--json")
    assert (replayed.code, replayed.json["cut_short"]) == (0, True), replayed.err


_QUIETLY = "--headless", "--json"


def _types(ran):
    return [event["type"] for event in ran.json.get("events", ())]


@POSIX
def test_ctrl_c_at_the_host_ends_it_for_all_with_a_whole_record(team, small):
    host = team.host(small, 2, "--seconds", 3000)
    guest = team.join("--seconds", 3000)
    guest.says("The attempt is on")
    host.popen.send_signal(signal.SIGINT)
    hosted, joined = host.result(), guest.result()
    assert (hosted.code, joined.code) == (0, 0)
    assert joined.json["state_hash"] == hosted.json["state_hash"]
    assert "The host ended the attempt" in joined.err
    assert drillbay("replay", team.record, "--verify", "--json").json["cut_short"] is False


def test_a_lone_host_prints_the_invite_with_another_address_and_records(small):
    words = "--players", 1, "--seconds", 0.1, "--address", "lab-pc:7400"
    ran = drillbay("host", small, *words, *_QUIETLY)
    assert "drillbay join drillbay://lab-pc:7400/" in ran.err
    assert "Listening on 127.0.0.1:" in ran.err
    assert (ran.code, ran.json["ticks"]) == (0, 24)
    assert drillbay("replay", ran.json["attempt"], "--verify").code == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--players", 9), "1 to 8 players"),
        (("--players", 2, "--role", "pilot"), 'no role "pilot"'),
        (("--players", 2, "--listen", "a b"), "not an address"),
        (("--players", 1, "--seconds", 0, "--address", "7400"), "not an address"),
        (("--players", 2, "--invite-file", "no/such/folder"), "no folder"),
        ((), "--players"),
    ],
)
def test_a_host_says_what_is_wrong_before_it_listens(small, words, cause):
    ran = drillbay("host", small, *words, *_QUIETLY)
    assert (ran.code, cause in ran.err, "Listening" in ran.err) == (2, True, False), ran.err


def test_the_invite_never_overwrites_the_pack(small):
    ran = drillbay("host", small, "--players", 2, "--invite-file", small, *_QUIETLY)
    assert (ran.code, "this is a pack" in ran.err) == (2, True)


def test_a_port_that_is_taken_is_named(small):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = Address(*taken.getsockname())
        ran = drillbay("host", small, "--players", 2, "--listen", address, *_QUIETLY)
    assert (ran.code, f"--listen {address}" in ran.err) == (2, True)


def test_what_is_no_invite_is_refused_and_no_host_is_exit_3(small, tmp_path, monkeypatch):
    monkeypatch.setattr(invites, "PATIENCE", 0.0)
    monkeypatch.setattr(invites, "PATIENCE_IF_STALE", 0.0)
    for text in (SOME_INVITE.line[:-1], small, tmp_path, tmp_path / "absent"):
        ran = drillbay("join", text, *_QUIETLY)
        assert (ran.code, "drillbay host" in ran.err) == (2, True), ran.err
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        line = replace(SOME_INVITE, address=Address(*deaf.getsockname())).line
        (file := tmp_path / "invite").write_text(line, "utf-16")
        for text in (line, file):
            ran = drillbay("join", text, *_QUIETLY)
            assert (ran.code, "There is no host" in ran.err) == (3, True), ran.err


@pytest.mark.parametrize("text", ["drillbay:/127.0.0.1:1", "wss://127.0.0.1", "127.0.0.1:1/0/1"])
def test_a_mistyped_invite_is_not_waited_for_as_a_file(text):
    ran = drillbay("join", text, *_QUIETLY)
    assert (ran.code, "mistyped" in ran.err, "Waiting" in ran.err) == (2, True, False), ran.err


def test_the_whole_line_that_the_host_prints_is_an_invite():
    printed = f"Whoever has this invite can join: drillbay join {SOME_INVITE.line}"
    assert Invite.parse(printed) == SOME_INVITE
    assert Invite.parse(f"{printed}0") is None


@pytest.mark.parametrize("address", [Address("::1", 7), Address("lab-pc.example", 65535)])
def test_an_invite_is_read_back(address):
    invite = replace(SOME_INVITE, address=address)
    assert Invite.parse(f" {invite.line}\r\n") == invite
    assert invite.secret not in repr(invite)


def test_bench_measures_a_team(small):
    ran = drillbay("bench", f"team:{small}", "--size", 3, "--seconds", 0.3, "--json")
    assert ran.code == 0, ran.err
    assert list(ran.json["cases"]) == ["controllers", "one guest stalled", "bare hands"]
    assert all(case["tick_us"]["median"] > 0 for case in ran.json["cases"].values())
