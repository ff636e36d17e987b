"""A seek gives what playing straight through gives."""

import random
import time

import pytest

from drillbay.app.bakes.replaying import _BakePlan
from drillbay.app.review import scouted
from drillbay.app.review.scout import Scout
from drillbay.app.review.steering import Steering
from drillbay.components.input import Input
from drillbay.formats.team import Member
from drillbay.records.attempt import read_attempt
from drillbay.records.bake.file import read_bake
from drillbay.records.format import Header
from drillbay.records.keyframes import DENSE, Limits
from drillbay.records.recorder import Recorder
from drillbay.records.replay import replay_of
from drillbay.records.seeking import Seeker
from tests.review.viewer import simulation_of
from tests.support.bakes import FROZEN
from tests.support.command_line import drillbay
from tests.support.small_pack import small_pack


def state_of(sim):
    return sim.state_hash(), [given.values.tobytes() for given in sim.inputs]


def straight_through(attempt, ticks):
    replay, ticks = replay_of(attempt, simulation_of(attempt)), set(ticks)
    states = {0: state_of(replay.sim)}
    while not replay.over:
        replay.step()
        if replay.sim.ticks in ticks:
            states[replay.sim.ticks] = state_of(replay.sim)
    return states


def reach(seeker, tick):
    seeker.seek(tick)
    while not seeker.arrived:
        seeker.work(0.001)
    return state_of(seeker.replay.sim)


def assert_seeks_exactly(path, limits=DENSE):
    attempt = read_attempt(path)
    ticks = [attempt.ticks, 0, 480, 1, 479, 481, *(tick for tick, _ in attempt.events[-2:])]
    ticks += random.Random(0).sample(range(attempt.ticks), 4)
    expected = straight_through(attempt, ticks)
    seeker = Seeker(replay_of(attempt, simulation_of(attempt)), attempt.ticks, limits)
    assert [tick for tick in ticks if reach(seeker, tick) != expected[tick]] == []
    return seeker


@pytest.mark.parametrize("pack", ["leak-response", "drive-swap"])
def test_any_tick_is_reached_exactly_with_this_solver_or_another(pack, tmp_path, altered):
    path = tmp_path / "a.attempt"
    drillbay("run", pack, "--headless", "--autopilot", "--seconds", 18, "--record", path)
    assert assert_seeks_exactly(path).replay.difference is None
    assert_seeks_exactly(altered(path, "solver", "0"))


def test_every_seat_of_a_team_is_sought(tmp_path, altered):
    pack, team = small_pack(), (Member("Layla", "technician"), Member("Omar", "technician"))
    header, path = Header(pack.id, pack.source, team=team), tmp_path / "team.attempt"
    sim, inputs = header.simulation(pack), (Input(), Input())
    recorder = Recorder(path, header, sim, real_time=False)
    for tick in range(900):
        for seat, given in enumerate(inputs):
            given.right.move_to((0.3 * seat, 0.2 - tick / 4000, 0.2))
        sim.tick(*inputs)
        recorder.capture()
    recorder.end()
    recorder.close()
    assert_seeks_exactly(path)
    assert_seeks_exactly(altered(path, "solver", "0"))


def test_keyframes_thin_out_to_stay_within_their_memory(clumsy):
    whole = assert_seeks_exactly(clumsy).keyframes.nbytes
    keyframes = assert_seeks_exactly(clumsy, Limits(1000, whole // 3)).keyframes
    assert (0 < keyframes.nbytes <= whole // 3, keyframes.spacing) == (True, 960)


def test_a_piece_of_work_is_one_tick_when_there_is_no_time_to_spare(clumsy):
    attempt = read_attempt(clumsy)
    seeker = Seeker(replay_of(attempt, simulation_of(attempt)), attempt.ticks)
    reach(seeker, 3000)
    seeker.seek(1000)
    seeker.work(0.0)
    assert (seeker.replay.sim.ticks, seeker.arrived) == (961, False)


@pytest.fixture
def long_one(clumsy, monkeypatch):
    """Its scout's findings are held back until `held` is emptied."""
    held, found = [True], Scout.found
    monkeypatch.setattr(scouted, "_SHORT", 0)
    monkeypatch.setattr(Scout, "found", lambda scout: () if held else found(scout))
    attempt = read_attempt(clumsy)
    seeker = scouted.seekable(attempt, simulation_of(attempt))
    yield seeker, held, straight_through(attempt, [4000, 4001])
    seeker.close()


def until_exact(seeker):
    while seeker.rough or not seeker.arrived:
        seeker.work(0.01)
        time.sleep(0.01 * seeker.rough)
    return state_of(seeker.replay.sim)


def test_samples_stand_in_until_the_scout_gets_there(long_one):
    seeker, held, expected = long_one
    assert reach(seeker, 4000)[1] == expected[4000][1]
    seeker.step()
    assert (seeker.rough, seeker.ready) == (True, 0)
    held.clear()
    assert until_exact(seeker) == expected[4001]
    seeker.seek(2000)
    assert (seeker.rough, seeker.replay.difference) == (False, None)


def test_without_its_scout_it_gets_there_alone(long_one):
    seeker, held, expected = long_one
    reach(seeker, 4000)
    seeker._scout._process.kill()
    held.clear()
    assert until_exact(seeker) == expected[4000]


def test_a_bake_is_sought_as_it_plays():
    plan = _BakePlan(read_bake(FROZEN), None, Steering(stays=True))
    played, sought = (plan.begin(plan.simulation(), None, watched=True) for _ in range(2))
    seeker = sought.transport.seeker
    reach(seeker, seeker.length)
    assert len(sought.transport.marks.steps) == 5
    for tick in (1000, 3000, seeker.length):
        while played.sim.ticks < tick:
            played.step(Input())
        reach(seeker, tick)
        assert sought.summary() == played.summary()
    assert played.over
