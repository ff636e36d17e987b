"""A team's attempt is the same from every seat, and in its file."""

import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import drillbay as db
from drillbay.components.input import Command, Input
from drillbay.formats.loading import load_pack
from drillbay.kernels.rotation import swing
from drillbay.kernels.vector import FORWARD, along, unit
from drillbay.records.attempt import read_attempt
from drillbay.records.format import Header
from drillbay.records.recorder import Recorder
from drillbay.scenario.log import progress_of
from tests.support.command_line import drillbay
from tests.support.crew import team_of

SAMPLE = Path(__file__).parents[2] / "records" / "files" / "format-3.attempt"


def horseplay(sim, seed, ticks):
    """Inputs of people who snatch at, click on and ask for anything."""
    dice, inputs = random.Random(seed), [Input() for _ in sim.team]
    near = sorted(sim.summary()["objects"].values(), key=lambda each: each["position"])
    for _ in range(ticks):
        for given in inputs:
            given.command, given.argument = Command.NONE, 0
            if dice.random() < 0.02:
                given.command = dice.choice(list(Command))
                given.argument = dice.choice((0, 1, 2, -3, 65, 101, 201, 301))
            hand = dice.choice(given.hands)
            if dice.random() < 0.03:
                way = unit((dice.gauss(0, 1), -abs(dice.gauss(0, 1)), dice.gauss(0, 1)))
                at = along(tuple(dice.choice(near)["position"]), way, -dice.choice((0, 0.05, 0.3)))
                hand.place((at, swing(FORWARD, way)))
                given.head.frame, given.head_valid = hand.grip.frame, True
            if dice.random() < 0.1:
                setattr(hand, dice.choice(("squeeze", "trigger", "primary")), dice.random() < 0.5)
        yield inputs


@pytest.mark.parametrize(
    ("name", "second"),
    [("controls", "qc"), ("fuel-leak", "teamLeader"), ("cooling-alarm", "operator")],
)
def test_horseplay_is_the_same_from_every_seat_and_verifies(name, second, tmp_path):
    pack, path = load_pack(name).pack, tmp_path / "team.attempt"
    header = Header(pack.id, pack.source, team=team_of("instructor", second, "technician"))
    host, guest = header.simulation(pack), header.simulation(pack, seat=2)
    recorder = Recorder(path, header, host, real_time=False)
    for inputs in horseplay(host, 1, 1500):
        host.tick(*inputs)
        guest.tick(*inputs)
        recorder.capture()
        if host.ticks == 700:
            guest.restore(host.snapshot())
    recorder.end()
    recorder.close()
    assert guest.summary() == host.summary()
    assert {event.fields.get("player") for event in host.events} >= {0, 1, 2}
    rebuilt = progress_of(pack, "guided", host.events, header.team)
    assert (rebuilt.index, rebuilt.crew.away) == (host.progress.index, host.progress.crew.away)
    ran = drillbay("replay", path, "--verify", "--json").json
    assert (ran["verified"], ran["state_hash"]) == (True, host.state_hash())
    assert [member["role"] for member in ran["team"]] == ["instructor", second, "technician"]


def test_the_sample_of_format_3_opens_whole():
    attempt = read_attempt(SAMPLE)
    assert attempt.header.team == team_of("technician", "instructor")
    hands = [[given.right.valid for given in tick] for tick in attempt.team_inputs()]
    assert (len(hands), hands[-1]) == (attempt.ticks, [True, False])
    assert len(list(attempt.team_inputs(start=130))) == attempt.ticks - 130
    ran = drillbay("replay", SAMPLE, "--headless", "--json").json
    assert (ran["outcome"], ran["score"]) == ("passed", 95)
    assert [(mark["delta"], mark["note"]) for mark in ran["instructor_marks"]] == [(-5, "Too slow")]


def test_its_table_of_inputs_has_a_row_for_each_player():
    table = db.read_attempt(SAMPLE).table("inputs")
    last = [table[name][-2:].tolist() for name in ("player", "right.valid")]
    assert (last, table["t"][:3].tolist()) == ([[0, 1], [1, 0]], [1 / 240, 1 / 240, 2 / 240])


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE facts SET value = '[1]' WHERE key = 'team'",
        "UPDATE facts SET value = '[]' WHERE key = 'team'",
        "UPDATE facts SET value = replace(value, 'person', 'ghost') WHERE key = 'team'",
        "UPDATE events SET event = replace(event, '\"player\":1', '\"player\":2')",
    ],
)
def test_a_damaged_team_is_refused(statement, tmp_path):
    path = shutil.copy(SAMPLE, tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)
    ran = drillbay("replay", path, "--headless")
    assert (ran.code, "damaged" in ran.err) == (2, True)
