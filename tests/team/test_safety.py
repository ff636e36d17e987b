"""What a host refuses while the others play on, and what a guest refuses of a host."""

import json
import socket
from dataclasses import replace

import numpy as np
import pytest

from drillbay.components.input import INPUT_SIZE, Command, Input
from drillbay.errors import DeviceError, UnusableError
from drillbay.formats import plugin_loading
from drillbay.formats.pack import PackSource
from drillbay.formats.plugin import PluginStamp
from drillbay.team import limits
from drillbay.team.greeting import Hello
from drillbay.team.messages import Kind, printable
from drillbay.team.received_pack import load_received
from drillbay.team.rows import COMMAND
from tests.support.small_pack import small_text
from tests.support.team_table import PATIENCE, wait_until


def commanding(command):
    given = Input()
    given.values[COMMAND] = command
    return given


def hello(secret, **changes):
    fields = json.loads(Hello().message(secret)[1:])
    return Kind.HELLO.saying(**fields | changes)


@pytest.fixture
def playing(table):
    """A host and an honest guest, who must come to no harm."""
    table = table(3)
    honest = table.join("Ann")
    yield table
    table.play(20)
    table.end()
    assert honest.trial.follower.restores == 0


STRANGERS = {
    "secret is wrong": lambda secret: hello("0" * 32),
    "secret is wrong.": lambda secret: hello("\ud800é"),
    "secret is missing": lambda secret: hello(None),
    "has not given the secret": lambda secret: Kind.READY.saying(played_by="person"),
    "Install the same release": lambda secret: hello(secret, solver=0),
    "same release": lambda secret: hello(secret, protocol=0),
    'no role "admiral"': lambda secret: hello(secret, role="admiral"),
    "printable": lambda secret: hello(secret, name="\x1b]0;owned\x07"),
    "one line": lambda secret: hello(secret, name="x" * 81),
    "unknown value": lambda secret: hello(secret, played_by="ghost"),
    "not finite": lambda secret: hello(secret, solver=float("nan")),
    "not JSON": lambda secret: Kind.HELLO.carrying(b"[" * 50_000),
    "not a JSON object": lambda secret: Kind.HELLO.carrying(b"[]"),
    "no known kind": lambda secret: b"",
    "binary": lambda secret: "hello",
    "exceeds limit": lambda secret: bytes(limits.LARGEST_FROM_GUEST + 1),
}


def test_strangers_are_refused_and_take_no_seat(playing):
    for cause, message in STRANGERS.items():
        (intruder := playing.intrude()).send(message(playing.invite.secret))
        assert cause in intruder.refusal()
    assert "\x1b" not in "".join(playing.log)
    playing.join("Bob")
    playing.begin()


GUESTS = {
    "only an instructor": lambda eve: [eve.rows(commanding(Command.FORWARD))],
    "command mark": lambda eve: [eve.rows(commanding(Command.MARK))],
    "command leave": lambda eve: [eve.rows(commanding(Command.LEAVE))],
    "command rejoin": lambda eve: [eve.rows(commanding(Command.REJOIN))],
    "no such command": lambda eve: [eve.rows(commanding(1.5))],
    "a number beyond": lambda eve: [eve.steps(np.full((1, INPUT_SIZE), -(2**31), np.int32))],
    "malformed": lambda eve: [Kind.ROWS.carrying(b"\1" + np.full(INPUT_SIZE, np.nan).tobytes())],
    "1 to 60 inputs": lambda eve: [eve.rows(*[Input()] * 61)],
    "too many inputs": lambda eve: [eve.rows(*[Input()] * 60) for _ in range(1000)],
    "too many messages": lambda eve: [Kind.RESYNC.carrying()] * 5000,
    "packet of speech": lambda eve: [Kind.VOICE.carrying(bytes(5000))],
    "may not send TICKS": lambda eve: [Kind.TICKS.carrying(b"\1")],
    "may not send READY": lambda eve: [Kind.READY.saying(played_by="autopilot")],
    "may not send HELLO": lambda eve: [hello("", role="instructor")],
    "exceeds limit": lambda eve: [Kind.ROWS.carrying(bytes(1 << 20))],
}


def test_a_guest_that_breaks_a_rule_is_dropped_and_the_others_play_on(playing, monkeypatch):
    monkeypatch.setattr(limits, "FRAMES", (0, 2000))  # however slowly they come
    monkeypatch.setattr(limits, "ROWS", (0, limits.WINDOW))
    host = playing.host
    for cause, messages in GUESTS.items():
        eve = playing.intrude().sit("technician")
        playing.until(lambda: not (host.status.waiting or host.status.away or host.status.loading))
        eve.send(*messages(eve))
        assert cause in eve.refusal()
        playing.until(lambda: host.status.away == {2})
        playing.play(8)
    assert host.sim.progress.crew.marks == []
    assert "stepPassed" not in [event.type for event in host.sim.events]


def test_a_script_may_not_run_ahead_of_the_host_for_ever(playing):
    eve = playing.intrude().sit(played_by="autopilot")
    playing.begin()
    eve.send(*(eve.rows(*[Input()] * 60) for _ in range(limits.WINDOW // 60 + 1)))
    wait_until(lambda: playing.server.seating.away == {2}, lambda: playing.host.frame(0))
    assert "faster than they are played" in eve.refusal()


def test_idle_connections_neither_pile_up_nor_keep_a_guest_out(playing):
    address = playing.invite.address
    idle = [
        playing.enter_context(socket.create_connection(address, PATIENCE))
        for _ in range(limits.MOST_STRANGERS + 1)
    ]
    assert idle[0].recv(1) == b""
    idle[-1].sendall(b"GET / HTTP/1.1\r\n\r\n")
    playing.join("Bob")
    playing.begin()


def test_one_who_never_gives_the_secret_is_not_waited_for(table, monkeypatch):
    table = table(2)
    monkeypatch.setattr(limits, "HANDSHAKE", 0.2)
    with socket.create_connection(table.invite.address, PATIENCE) as idle:
        assert idle.recv(1) == b""


def test_a_wrong_secret_is_exit_3_with_the_cause(table):
    table = table(2)
    with pytest.raises(DeviceError, match="refused: the secret is wrong"):
        table.join(invite=replace(table.invite, secret="0" * 32))


def test_the_secret_is_not_sent_to_another_certificate(table):
    table = table(2)
    with pytest.raises(DeviceError, match="not the one in the invite"):
        table.join(invite=replace(table.invite, fingerprint="0" * 64))
    table.join("Ann")
    assert table.log == ["Joined: Ann (technician)."]


@pytest.mark.parametrize(
    "message",
    [
        Kind.TICKS.carrying(b"\4junk"),
        Kind.SNAPSHOT.carrying(b"short"),
        Kind.BEGIN.carrying(),
        Kind.SEATING.saying(seats=[None, None], loading=[], away=[9]),
        Kind.REFUSED.saying(why="\x1b[2Jgo"),
        b"\xff",
    ],
)
def test_a_guest_gives_up_on_a_host_that_talks_nonsense(table, message):
    table = table(2)
    guest = table.join()
    table.begin()
    table.server.send(table.host.plan.links.values(), message)
    table.until(lambda: guest.status.host_lost)
    assert guest.plan.finished


def test_a_received_pack_reads_no_file(tmp_path):
    (model := tmp_path / "secret.glb").write_bytes(b"glTF")
    objects = [{"id": "block", "asset": "m"}]
    assets = [{"id": "m", "src": str(model)}]
    source = PackSource(str(tmp_path / "pack.json"), small_text(objects=objects, assets=assets))
    with pytest.raises(UnusableError, match="not among the files stored"):
        load_received(source, (), print)


@pytest.mark.parametrize(
    "source",
    [
        PackSource("p", small_text(plugins={"installed": {}})),
        PackSource("p", small_text(), ("plugins.installed={}",)),
        PackSource("p", small_text(), plugins=(PluginStamp("installed", "", ""),)),
    ],
)
def test_a_received_pack_runs_no_plugin_that_the_guest_has_not_named(source, monkeypatch):
    monkeypatch.setattr(plugin_loading, "_installed", lambda: pytest.fail("it looked for one"))
    with pytest.raises(UnusableError, match="give your own copy with --plugin"):
        load_received(source, (), print)


def test_text_from_the_other_end_cannot_work_a_terminal():
    assert printable("a\x1b[2J\x9b\r\n\u202eمريم") == "a?[2J????مريم"
