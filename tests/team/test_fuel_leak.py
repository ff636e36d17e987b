"""Three processes play the built-in mission in real time: directly, and through a slow proxy."""

import pytest

from drillbay.formats.loading import load_pack
from drillbay.sim.warmup import warm_up
from tests.support.command_line import drillbay
from tests.support.team_processes import Processes
from tests.support.team_proxy import Proxy

pytestmark = pytest.mark.timeout(2400)
ROLES = "technician", "teamLeader", "qc"
WAYS = "direct", "delayed"


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """Both at once, since each takes the mission's four minutes."""
    warm_up(pack=load_pack("fuel-leak").pack)  # or six processes might each compile it
    direct, delayed = teams = [Processes(tmp_path_factory.mktemp(way)) for way in WAYS]
    with direct, delayed:
        # Behind the proxy, the one who does the work with their hands is a guest.
        roles = ROLES, ROLES[::-1]
        hosts = [
            team.host("fuel-leak", 3, "--autopilot", "--role", its[0])
            for team, its in zip(teams, roles, strict=True)
        ]
        invite = delayed.invite(hosts[1])
        with Proxy(invite.address, delay=0.1, jitter=0.03) as proxy:
            lines = direct.invite(hosts[0]).line, proxy.reroute(invite).line
            players = [
                [host, *(team.join("--autopilot", "--role", role, invite=line) for role in its[1:])]
                for team, host, its, line in zip(teams, hosts, roles, lines, strict=True)
            ]
            results = [_results(each) for each in players]
            assert proxy.carried
    return {way: (ran, team.record) for way, ran, team in zip(WAYS, results, teams, strict=True)}


def _results(players):
    """A guest that fails would leave the host waiting for ever."""
    host, *guests = players
    ran = [guest.result() for guest in guests[::-1]][::-1]
    if any(each.code for each in ran):
        host.kill()
    return [host.result(), *ran]


@pytest.mark.parametrize("way", WAYS)
def test_three_autopilots_complete_it_and_report_the_same_result(runs, way):
    results = runs[way][0]
    assert [ran.code for ran in results] == [0, 0, 0], [ran.err for ran in results]
    host, *guests = (ran.json for ran in results)
    assert host["outcome"] == "passed"
    assert {each["role"] for each in (host, *guests)} == set(ROLES)
    assert (host["autopilot"], host.get("solo_practice", False)) == (True, False)
    for guest in guests:
        for key in ("outcome", "score", "ticks", "state_hash", "events", "objects", "fluid"):
            assert guest[key] == host[key], key
    assert not any("differs" in ran.err for ran in results)


@pytest.mark.parametrize("way", WAYS)
def test_the_hosts_attempt_replays_exactly(runs, way):
    (host, *_), record = runs[way]
    replayed = drillbay("replay", record, "--verify", "--json")
    assert replayed.code == 0, replayed.err
    assert replayed.json["state_hash"] == host.json["state_hash"]
