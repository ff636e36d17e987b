"""A team's lobby, its card, its news and the instructor's controls."""

import math

import pytest

from drillbay.app.hud import Hud, HudAction
from drillbay.app.hud.choices import Microphone, Mute, NoteKey, Order, Points, Screen
from drillbay.app.team_status import TeamStatus
from drillbay.components.input import Command
from drillbay.kernels.rotation import about
from drillbay.kernels.vector import X, add
from drillbay.scenario.drafts import LONGEST_NOTE
from tests.support.small_pack import small_pack
from tests.support.teammate import Teammate, team_of
from tests.support.trainee import glyphs

BACK, FORWARD = Order(Command.BACK), Order(Command.FORWARD)
ROLES = ("technician", "instructor", "qc")


def teammate(seat=0, kind="desktop", language="en", strict=False, **options):
    return Teammate(small_pack(strict=strict), team_of(*ROLES), seat, kind, language, **options)


def open_card(player):
    player.press_menu()
    player.click(Screen.TEAM)


@pytest.mark.parametrize("kind", ["desktop", "vr"])
def test_the_lobby_says_who_is_there_and_gives_way_to_the_first_step(kind):
    team = team_of(*ROLES)
    status = TeamStatus([team[0], None, team[2]], seat=0, loading={2})
    player = teammate(kind=kind, status=status)
    shown = {"Players: 2 of 3", "Amal (you)", "Technician · host", "Loading…", "Free place"}
    assert shown | {"Free roles", "Instructor"} <= set(player.texts)
    assert not player.sees("Place the block")
    player.click(Microphone.SWITCH)
    assert status.microphone
    player.press_menu()
    assert player.sees("Recentre")
    assert Order(Command.HINT) not in player.keys
    player.press_menu()
    status.seats[1] = team[1]
    player.wait()
    assert player.sees("Ben")
    assert not player.sees("Free")
    status.waiting = False
    player.wait()
    assert player.sees("Place the block")
    assert not player.hud.menu_open


@pytest.mark.parametrize("kind", ["desktop", "vr"])
def test_the_card_mutes_a_player_and_shows_who_speaks_or_is_away(kind):
    player = teammate(kind=kind)
    player.status.speaking, player.status.away = {1}, {2}
    open_card(player)
    assert {"Speaking", "Away", "Players: 2 of 3"} <= set(player.texts)
    assert not {Mute(0), FORWARD, Screen.MARK} & set(player.keys)
    player.click(Mute(1))
    assert (player.status.muted, player.sees("Unmute")) == ({1}, True)
    player.click(Mute(1))
    assert player.status.muted == set()


@pytest.mark.parametrize("kind", ["desktop", "vr"])
def test_an_open_microphone_is_shown_whatever_else_is(kind):
    player = teammate(1, kind)
    assert "Microphone on" not in player.texts
    player.press_menu()
    for key in (Microphone.SWITCH, Screen.TEAM, Screen.MARK, NoteKey.DISCARD):
        player.click(key)
        assert "Microphone on" in player.texts


def test_a_microphone_that_the_run_cannot_open_is_said_to_be_missing():
    player = teammate(kind="vr")
    player.press_menu()
    player.click(Microphone.SWITCH)
    player.status.microphone = False
    player.wait()
    assert player.sees("No microphone")
    player.click(Microphone.SWITCH)
    assert (player.status.microphone, player.sees("No microphone")) == (True, False)


def test_the_menu_pauses_nothing_and_asks_before_the_host_leaves():
    player = teammate(kind="vr")
    player.press_menu()
    assert not player.hud.paused
    assert not any(player.sees(word) for word in ("Pause", "Resume", "Restart"))
    player.click(Screen.CONFIRM_LEAVE)
    assert player.sees("ends for everyone")
    player.click(HudAction.QUIT)
    assert player.actions == [HudAction.QUIT]


def test_a_tag_stands_over_each_head_that_can_be_seen():
    player = teammate()
    player.wait()
    assert {"Ben", "Instructor", "Chloé"} <= set(player.texts)
    assert "Amal" not in player.texts
    quiet = player.panel("Ben").face
    player.status.speaking = {1}
    player.put(2, add(player.body.head.frame[0], (0.1, 0.0, 0.0)))
    assert len(player.panel("Instructor").face.elements) > len(quiet.elements)
    player.sends(1, Command.LEAVE)
    assert not {"Instructor", "Chloé"} & set(player.texts)


def test_coming_back_takes_the_place_of_the_notice_of_leaving():
    player = teammate()
    player.sends(2, Command.LEAVE)
    assert player.sees("Chloé has left")
    player.sends(2, Command.REJOIN)
    assert (player.sees("Chloé has left"), player.sees("Chloé is back")) == (False, True)


def test_a_lost_host_is_told_of_unless_the_attempt_was_over():
    player, done = teammate(2), teammate(2)
    for _ in range(2):
        done.sends(1, Command.FORWARD)
    for each in (player, done):
        each.status.host_lost = True
        each.press_menu()
        each.press_menu()
    assert (player.sees("The host is lost"), player.keys) == (True, [HudAction.QUIT])
    assert not done.sees("The host is lost")


def test_a_guest_is_told_that_the_host_ended_an_unfinished_attempt():
    player, done = teammate(2), teammate(2)
    for _ in range(2):
        done.sends(1, Command.FORWARD)
    for each in (player, done):
        each.status.away.add(0)
        each.wait(2)
    assert (player.sees("The host ended the attempt"), player.keys) == (True, [HudAction.QUIT])
    assert not done.sees("The host ended")


def test_an_instructor_steps_only_where_the_pack_allows():
    player, strict = teammate(1), teammate(1, strict=True)
    for each in (player, strict):
        each.click(Screen.TEAM)
    assert not {BACK, FORWARD} & set(strict.keys)
    assert BACK not in player.keys
    player.click(FORWARD)
    assert player.sees("Now: Ring the bell")
    player.click(BACK)
    player.click(Screen.NONE)
    assert {"Ben went back a step", "To do again: Place the block"} <= set(player.texts)


def test_an_instructor_gives_a_mark_with_a_note_and_the_result_has_it():
    player = teammate(1, "vr")
    player.sends(1, Command.NONE, note="left over from before")
    open_card(player)
    for key in (Screen.MARK, *[Points(-5)] * 3, Points(1), "N", "o", NoteKey.ADD):
        player.click(key)
    assert [(mark.delta, mark.note) for mark in player.sim.progress.crew.marks] == [(-9, "No")]
    assert {"Mark from Ben: −9", "No"} <= set(player.texts)
    for _ in range(2):
        player.sends(1, Command.FORWARD)
    assert {"Steps skipped: 2  ·  Instructor's marks: −9", "Amal, Ben, Chloé"} <= set(player.texts)
    assert player.keys == [HudAction.QUIT]


def test_a_replay_has_the_news_and_the_tags_but_no_voice_and_does_pause():
    player = teammate()
    player.sends(1, Command.MARK, 2, "Tidy")
    player.hud = Hud(player.sim, "en", "Amal", "desktop", spectator=True)
    player.put(0, (0.0, 0.7, 2.0))
    assert {"Mark from Ben: +2", "Chloé"} <= set(player.texts)
    player.press_menu()
    assert player.hud.paused
    assert not {Screen.TEAM, Microphone.SWITCH} & set(player.keys)


@pytest.mark.parametrize("language", ["en", "ar"])
@pytest.mark.parametrize(
    "name", ["", "W" * 3000, "\u202e{}\n\x00" * 40, "ع" + "\u064b" * 900, "李明\ud800"], ids=len
)
def test_any_name_and_note_keep_to_their_cards(name, language):
    team = team_of("technician", "instructor", names=["Amal", name])
    player = Teammate(small_pack(), team, language=language)
    player.status.speaking = {1}
    player.sends(1, Command.MARK, -1, "ظ" * (LONGEST_NOTE // 4))
    panels = player.hud.panels
    player.click(Screen.TEAM)
    for face in (panel.face for panel in (*panels, *player.hud.panels)):
        x = glyphs(face)[:, 0]
        assert ((face.bounds.left <= x) & (x <= face.bounds.right)).all()
        assert all(len(text) < 400 for text in face.texts)


def test_anothers_mistake_is_told_with_their_name():
    bystander, culprit = teammate(0, strict=True), teammate(2, strict=True)
    for each in (bystander, culprit):
        for height in (0.12, 0.1, 0.07):
            each.bodies[2].right.place(((0.3, height, 0.2), about(X, -0.5 * math.pi)))
            each.wait(3)
        assert each.sees("Not yet")
    assert (bystander.sees("By: Chloé"), culprit.sees("By:")) == (True, False)
