"""An attempt over real connections, ticked by hand."""

import logging

import numpy as np
import pytest

from drillbay.app.team_run.talk import Talk
from drillbay.components.input import TICK_RATE, Command
from drillbay.components.pose import Pose
from drillbay.devices.audio.opus import FRAME
from drillbay.errors import DeviceError
from drillbay.records.attempt import read_attempt
from drillbay.render.placement import Placement
from drillbay.render.view import View
from drillbay.team import limits
from drillbay.team.network import Network
from drillbay.team.voice import chat
from tests.support.command_line import drillbay
from tests.support.team_proxy import Proxy
from tests.support.team_table import wait_until
from tests.team.voice.rig import Ears, FedMicrophone, amplitude, pitch, tone

BLOCK = 0.1, 0.02, 0.2


def grab_the_block(table, seat):
    seat.input.right.move_to(BLOCK)
    number = seat.status.seat
    table.until(lambda: table.host.sim.inputs[number].right.valid)
    seat.input.right.squeeze = 1.0
    table.until(lambda: all(each.holds(number) == "block" for each in table.seats))


def test_the_lobby_shows_who_holds_which_role_and_waits_for_all(table):
    table = table(3)
    ann = table.join("Ann", "instructor")
    table.until(lambda: ann.status.seats[1] and not ann.status.loading)
    table.until(lambda: table.host.status.seats == ann.status.seats)
    assert [member and (member.name, member.role) for member in ann.status.seats] == [
        ("Host", "technician"),
        ("Ann", "instructor"),
        None,
    ]
    assert (ann.status.waiting, table.host.sim.ticks, table.record.exists()) == (True, 0, False)
    with pytest.raises(DeviceError, match="no role"):
        table.join("Bob", "admiral")

    table.seats.remove(ann)
    ann.line.close()
    table.until(lambda: table.host.status.seats[1] is None)
    table.join("Bob", "instructor"), table.join("Cy")
    table.begin()
    table.play(10)
    table.end()


def test_a_part_passes_from_a_guest_to_the_host_and_the_record_replays(table):
    table = table(2)
    guest, host = table.join(), table.host
    table.begin()
    grab_the_block(table, guest)
    grab_the_block(table, host)
    guest.input.right.squeeze = 0.0
    table.until(lambda: guest.holds(1) is None)
    table.play(TICK_RATE)
    assert guest.holds(0) == "block"
    table.end()
    assert guest.trial.follower.restores == 0
    assert drillbay("replay", table.record, "--verify").code == 0


def test_what_a_guest_holds_is_drawn_with_its_hand_before_the_host_has_heard(table):
    table = table(2)
    guest = table.join()
    table.begin()
    grab_the_block(table, guest)
    guest.input.right.move_to(lifted := np.add(BLOCK, (0.0, 0.1, 0.0)))
    row = guest.sim.cast.rows["block"]
    table.until(lambda: guest.sim.world.table(Pose)["position"][row][1] > 0.11)
    table.play(TICK_RATE // 2)
    guest.input.right.move_to(newest := lifted + (0.2, 0.1, 0.0))
    placement = Placement(guest.sim)
    placement.update(View(guest.input))
    assert placement.frame(row)[0] == pytest.approx(newest, abs=0.01)
    assert guest.sim.delay > 0.0
    guest.input.right.squeeze = 0.0
    placement.update(View(guest.input))
    assert placement.frame(row)[0] == pytest.approx(lifted, abs=0.01)


def test_a_guest_that_differs_is_put_right(table):
    table = table(2)
    guest = table.join()
    table.begin()
    guest.sim.world.table(Pose)["position"][guest.sim.cast.rows["bell"]] += 0.01
    follower = guest.trial.follower
    table.until(lambda: follower.restores)
    table.play(2 * TICK_RATE)
    table.end()
    assert (follower.differences, follower.restores) == (1, 1)


def test_a_guests_copy_is_cut_short_at_a_snapshot(table, tmp_path, capsys):
    table = table(2)
    guest = table.join(record=tmp_path / "copy.attempt")
    table.begin()
    guest.sim.world.table(Pose)["position"][guest.sim.cast.rows["bell"]] += 0.01
    table.until(lambda: guest.trial.follower.restores)
    table.play(TICK_RATE)
    table.end()
    copy = read_attempt(tmp_path / "copy.attempt")
    assert (copy.result, TICK_RATE <= copy.ticks < guest.sim.ticks) == (None, True)
    assert copy.header.seat == 1
    assert "stops at a snapshot" in capsys.readouterr().err


def test_a_guest_that_differs_at_the_very_end_still_has_the_hosts_result(table):
    table = table(2)
    guest = table.join()
    table.begin()
    guest.sim.world.table(Pose)["position"][guest.sim.cast.rows["bell"]] += 0.01
    table.end()


def test_a_guest_far_behind_takes_a_snapshot_in_place_of_the_ticks(table):
    table = table(2)
    guest = table.join()
    table.begin()
    while table.host.sim.ticks < 12 * TICK_RATE:
        table.host.frame(TICK_RATE // 2)
        wait_until(
            lambda: guest.trial.follower.behind >= table.host.sim.ticks - guest.sim.ticks - 3,
            lambda: guest.frame(0),
        )
    wait_until(lambda: guest.trial.follower.restores, lambda: (guest.frame(0), table.host.frame()))
    table.end()


def test_a_silent_connection_gives_way_to_its_player_who_is_back(table, monkeypatch):
    monkeypatch.setattr(limits, "DOUBTED_BEATS", 1)
    table = table(2)
    proxy = table.enter_context(Proxy(table.invite.address))
    old = table.join("Ann", "qc", proxy.reroute(table.invite))
    table.begin()
    grab_the_block(table, old)
    table.seats.remove(old)
    proxy.silent = True
    table.callback(setattr, proxy, "silent", False)
    table.play(8)

    again = table.join("Ann")
    table.begin()
    assert again.status.seat == 1
    assert again.holds(1) is None
    kinds = [event.type for event in again.sim.events]
    assert kinds.index("playerLeft") < kinds.index("playerRejoined")
    table.until(lambda: table.host.sim.inputs[1].head_valid)
    table.end()
    assert drillbay("replay", table.record, "--verify").code == 0


def test_nobody_takes_a_seat_from_one_who_answers_or_under_another_name(table, monkeypatch):
    monkeypatch.setattr(limits, "BEAT", 0.05)
    for name in ("DOUBTED_BEATS", "SILENT_BEATS"):
        monkeypatch.setattr(limits, name, 10_000)
    table = table(2)
    ann = table.join("Ann", "qc")
    table.begin()
    with pytest.raises(DeviceError, match="all 2 places are taken"):
        table.join("Ann", "qc")
    table.seats.remove(ann)
    ann.line.close()
    table.until(lambda: table.host.status.away == {1})
    for name, role, autopilot in [
        ("Bob", "qc", False),
        ("Ann", "instructor", False),
        ("Ann", "qc", True),
    ]:
        with pytest.raises(DeviceError, match='--role qc, --trainee "Ann", in person'):
            table.join(name, role, autopilot=autopilot)


@pytest.mark.parametrize(("limit", "value"), [("SILENT_BEATS", 1), ("MOST_QUEUED", 0)])
def test_the_host_ticks_on_past_a_stalled_guest_and_drops_it(table, monkeypatch, limit, value):
    table = table(2)
    proxy = table.enter_context(Proxy(table.invite.address))
    stalled = table.join(invite=proxy.reroute(table.invite))
    table.begin()
    table.seats.remove(stalled)
    proxy.silent = True
    table.host.frame(5 * TICK_RATE)  # It would never return if a tick waited for the guest.
    monkeypatch.setattr(limits, limit, value)
    table.until(lambda: "playerLeft" in [event.type for event in table.host.sim.events])
    proxy.silent = False
    wait_until(lambda: stalled.status.host_lost, lambda: stalled.frame(60))


def test_a_guest_leaves_out_a_command_that_is_not_its_roles(table):
    table = table(3)
    technician, instructor = table.join(role="technician"), table.join(role="instructor")
    table.begin()
    for seat, command in ((technician, Command.LEAVE), (table.host, Command.MARK)):
        seat.input.command = command
    instructor.input.command, instructor.input.argument = Command.MARK, 5
    table.until(lambda: table.host.sim.progress.crew.marks)
    table.until(lambda: technician.trial.follower.taken)
    table.end()
    assert len(table.host.sim.progress.crew.marks) == 1
    assert "playerLeft" not in [event.type for event in table.host.sim.events]


def test_a_tone_at_one_guests_microphone_reaches_the_others_mixers(table, monkeypatch):
    microphones = []

    def microphone(*arguments):
        microphones.append(FedMicrophone())
        return microphones[-1]

    monkeypatch.setattr(chat, "Microphone", microphone)
    monkeypatch.setattr(limits, "VOICE_PACKETS", (60, 10_000))  # It is fed faster than speech.
    table = table(4)
    talker, _, deaf = table.join(), table.join(), table.join()
    table.begin()
    table.until(lambda: not any(seat.status.loading for seat in table.seats))
    ears = [Ears() for _ in table.seats]
    talks = [Talk(s.line, s.status, lambda e=e: e) for s, e in zip(table.seats, ears, strict=True)]
    for talk, seat in zip(talks, table.seats, strict=True):
        table.callback(talk.close)
        talk.update(seat.sim)
    assert not any(each.starts for each in microphones)

    talker.status.microphone, deaf.status.muted = True, {1}
    talks[1].update(talker.sim)
    heard, speaking = [[] for _ in ears], set()
    listeners = [seat for seat in table.seats if seat is not talker]
    for block in tone(440, 1.5).reshape(-1, FRAME):
        microphones[1].feed(block)
        talks[1].update(talker.sim)
        if 1 in talker.status.speaking:
            wait_until(lambda: all(seat.line.heard for seat in listeners))
        for talk, seat, ear, its in zip(talks, table.seats, ears, heard, strict=True):
            talk.update(seat.sim)
            its.append(ear.record(FRAME)[:, 0])
        speaking |= table.host.status.speaking
    host, own, other, muted = map(np.concatenate, heard)
    assert (pitch(host), pitch(other), speaking) == (440, 440, {1})
    assert min(amplitude(host), amplitude(other)) > 0.01
    assert amplitude(own) == amplitude(muted) == 0.0


def test_a_guest_learns_that_the_host_has_ended_the_attempt(table):
    table = table(2)
    guest = table.join("Bo")
    table.begin()
    assert not guest.status.away
    table.end()
    guest.frame()
    assert (guest.status.away, guest.status.host_lost) == ({0}, False)


def test_whoever_takes_a_muted_players_place_in_the_lobby_is_heard(table):
    table = table(3)
    guest, status = table.join("Bo"), table.host.status
    table.until(lambda: status.seats[1] is not None)
    status.muted.add(1)
    table.seats.remove(guest)
    guest.line.close()
    table.until(lambda: status.seats[1] is None)
    assert not status.muted


def test_asyncio_keeps_its_warnings_about_a_team_to_itself(caplog):
    network, warn = Network(), logging.getLogger("asyncio").warning
    network.call(warn, "socket.send() raised exception.")
    network.close()
    warn("of another loop")
    assert caplog.messages == ["of another loop"]
