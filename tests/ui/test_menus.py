import math

import numpy as np
import pytest

from drillbay.app.hud import HudAction
from drillbay.app.hud.choices import Order, Screen
from drillbay.app.hud.name_entry import LONGEST_NAME, Layout
from drillbay.components.input import Command
from drillbay.components.pick import Pointer
from drillbay.formats.scene import Text
from drillbay.kernels.rotation import UPRIGHT, about, to_local
from drillbay.kernels.vector import X, Y, distance
from tests.support.trainee import HEAD, SHOULDER, Trainee

HINT = Order(Command.HINT)


def types(trainee):
    return [event.type for event in trainee.sim.events]


def finished(**options):
    trainee = Trainee(**options)
    for step in ("notify", "lock"):
        trainee.hear("stepPassed", step=step)
    trainee.click(Order(Command.ANSWER, 1))
    trainee.wait()
    return trainee


@pytest.mark.parametrize(("kind", "bare"), [("vr", False), ("vr", True), ("desktop", False)])
def test_a_click_on_a_card_commands_once_and_never_reaches_the_scene(kind, bare):
    trainee = Trainee(kind)
    trainee.hand.tracked = bare
    point = trainee.button(HINT)[0]
    trainee.aim(point)
    assert trainee.hud.ray_lengths == (None, pytest.approx(distance(point, SHOULDER)))
    trainee.pull(True)
    assert trainee.sent.command == Command.HINT
    trainee.hand.aim.orientation = about(X, -1.0)  # It slips off the card while still pulled.
    trainee.wait()
    assert trainee.sent.command == Command.NONE
    assert not trainee.sim.world.table(Pointer)["pulled"].any()
    assert types(trainee) == ["hintUsed"]
    assert trainee.sees("The panel is on your left.")


def test_a_trigger_pulled_elsewhere_is_the_scenes_even_when_it_crosses_a_card():
    trainee = Trainee()
    trainee.aim(trainee.button(HINT)[0])
    on_card, trainee.hand.aim.orientation = trainee.hand.aim.frame, about(X, -1.5)
    trainee.pull(True)
    trainee.hand.aim.frame = on_card
    trainee.wait()
    assert (trainee.sent.right.trigger, types(trainee)) == (1.0, [])


def test_a_command_from_a_key_goes_first_and_the_click_follows():
    trainee = Trainee("desktop")
    trainee.aim(trainee.button(HINT)[0])
    trainee.body.command = Command.RECALL
    trainee.pull(True)
    assert trainee.sent.command == Command.RECALL
    trainee.body.command = Command.NONE
    trainee.wait()
    assert trainee.sent.command == Command.HINT


def test_the_menu_button_toggles_pause_once_for_each_press():
    trainee = Trainee()
    trainee.press_menu()
    assert trainee.hud.paused
    assert trainee.sees("Teleport")
    trainee.press_menu()
    assert not trainee.hud.paused


def test_choosing_a_hint_resumes():
    trainee = Trainee()
    trainee.press_menu()
    trainee.click(HINT)
    assert (trainee.hud.paused, types(trainee)) == (False, ["hintUsed"])


@pytest.mark.parametrize("action", [HudAction.RECENTRE, HudAction.CALIBRATE_HEIGHT, HudAction.QUIT])
def test_the_pause_menu_hands_its_actions_to_the_loop(action):
    trainee = Trainee()
    trainee.press_menu()
    trainee.click(action)
    assert trainee.actions == [action]


@pytest.mark.parametrize("kind", ["vr", "desktop"])
def test_restart_asks_first_and_a_double_click_does_not_answer(kind):
    trainee = Trainee(kind)
    trainee.press_menu()
    point = trainee.button(Screen.CONFIRM_RESTART)[0]
    trainee.click_at(point)
    trainee.click_at(point)
    assert (trainee.actions, trainee.hud.paused) == ([], True)
    trainee.click(Screen.PAUSE)
    trainee.click(Screen.CONFIRM_RESTART)
    trainee.click(HudAction.RESTART)
    assert trainee.actions == [HudAction.RESTART]


def test_a_menu_stays_put_as_the_head_moves_and_follows_one_that_turns_away():
    trainee = Trainee()
    trainee.press_menu()
    opened = trainee.panel("Paused").frame
    trainee.body.head.orientation = about(Y, 0.4)
    trainee.wait()
    assert trainee.panel("Paused").frame == opened
    trainee.body.head.orientation = about(Y, math.pi)
    trainee.wait()
    x, _, z = to_local(trainee.body.head.frame, trainee.panel("Paused").frame[0])
    assert (x, z) == pytest.approx((0, -0.55), abs=0.01)


def test_bare_hands_pause_from_the_card_and_resume_with_a_fingertip():
    trainee = Trainee()
    assert "Pause" not in trainee.panel("Step 1").face.texts
    trainee.hand.tracked = True
    trainee.pull(False)
    trainee.click(Screen.PAUSE)
    assert trainee.hud.paused
    trainee.poke(Screen.NONE)
    assert not trainee.hud.paused


@pytest.mark.parametrize(
    ("depths", "presses"),
    [
        ((0.05, 0.01, -0.01, 0.05), 1),
        ((0.2, 0.04, -0.04), 1),
        ((0.05, 0.0, 0.005, 0.0, 0.005, 0.0), 1),
        ((0.05, 0.0, 0.03, 0.0), 2),
        ((0.05, 0.006, 0.05), 0),
        ((-0.2, -0.05, 0.0, 0.05), 0),
    ],
    ids=["poke", "jab", "tremor", "twice", "short", "from behind"],
)
def test_a_fingertip_presses_once_for_each_push_from_the_front(depths, presses):
    trainee = Trainee()
    trainee.press_menu()
    trainee.poke(HudAction.RECENTRE, depths)
    assert len(trainee.actions) == presses


def test_the_quiz_is_answered_on_the_card_and_leads_to_the_result():
    trainee = finished(marks=["autopilot", "exam {0}"], name="{trainee} <b>%s")
    (answer,) = (event for event in trainee.sim.events if event.type == "quizAnswered")
    assert (answer.fields["option"], answer.fields["correct"]) == (1, True)
    card = trainee.panel("Passed").face.texts
    assert {"100", "Sequence", "Time", "Hints", "Tools", "Safety", "Quiz"} <= set(card)
    assert {"not scored", "{trainee} <b>%s", "Played by the autopilot  ·  exam {0}"} <= set(card)
    trainee.click(HudAction.RESTART)
    assert trainee.actions == [HudAction.RESTART]


@pytest.mark.parametrize(("last", "suggested"), [("Amal", "Trainee 2"), ("crew-09", "crew-10")])
def test_the_next_trainee_can_start_at_once_under_a_new_name(last, suggested):
    trainee = finished(name=last)
    trainee.click(Screen.NAME)
    assert trainee.hud.typing
    trainee.click(HudAction.NEXT_TRAINEE)
    assert (trainee.actions, trainee.hud.next_trainee) == ([HudAction.NEXT_TRAINEE], suggested)
    assert not trainee.hud.typing


def test_a_name_is_spelt_in_either_script_by_ray_and_fingertip():
    trainee = finished()
    trainee.click(Screen.NAME)
    for key in ("J", "x", "\b", "o", " ", Layout.ARABIC):
        trainee.click(key)
    for key in ("ن", "و", "ر", HudAction.NEXT_TRAINEE):
        trainee.poke(key)
    assert trainee.hud.next_trainee == "Jo نور"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" Lena  Kx\b\nmore", "Lena K"),
        ("\u202eA\0\ud800{0}王\n", "A{0}王"),
        ("n" * 99 + "\n", "n" * LONGEST_NAME),
        ("\b\b  \n", "Trainee 2"),
    ],
)
def test_a_name_can_be_typed(typed, name):
    trainee = finished(kind="desktop")
    trainee.click(Screen.NAME)
    trainee.wait(typed=typed[:2])
    trainee.wait(typed=typed[2:])
    assert (trainee.actions, trainee.hud.next_trainee) == ([HudAction.NEXT_TRAINEE], name)


def test_a_spectator_can_pause_and_quit_but_never_changes_the_input():
    trainee = Trainee(spectator=True)
    trainee.hear("stepPassed", step="notify")
    trainee.hear("stepPassed", step="lock")
    trainee.aim(trainee.button(Order(Command.ANSWER, 0))[0])
    trainee.pull(True)
    assert np.array_equal(trainee.sent.values, trainee.body.values)
    trainee.press_menu()
    assert not trainee.sees("Restart")
    trainee.click(HudAction.QUIT)
    assert trainee.actions == [HudAction.QUIT]


def test_controllers_are_labelled_at_the_start_and_when_raised_and_looked_at():
    trainee = Trainee()
    assert trainee.sees("A / B")
    trainee.skip(15)
    assert not trainee.sees("A / B")
    trainee.hand.place(((0.03, 0.57, 0.2), UPRIGHT))
    trainee.wait()
    assert trainee.sees("A / B")
    trainee.body.head.orientation = about(Y, 1.0)
    trainee.wait()
    assert not trainee.sees("A / B")


def test_only_a_window_shows_the_keys_and_they_stay_at_its_edge():
    controls = [(Text(f"Key {n}"), Text("Does a thing of some length")) for n in range(14)]
    assert not Trainee("none", controls=controls).sees("Key 1")
    trainee = Trainee("desktop", controls=controls)
    trainee.body.head.frame = (1.0, 0.7, 1.0), about(Y, 2.0)
    trainee.wait()
    strip = trainee.panel("Key 13")
    _, y, z = to_local(trainee.body.head.frame, strip.frame[0])
    bounds, edge = strip.face.bounds, -z * math.tan(math.radians(35))
    assert -edge < y < y + bounds.top * strip.scale < -0.7 * edge
    assert bounds.right * strip.scale < edge * 4 / 3


@pytest.mark.parametrize("bad", [math.nan, math.inf])
def test_unusable_poses_press_nothing_and_misplace_nothing(bad):
    trainee = Trainee()
    trainee.body.head.frame = (bad, 0, 0), HEAD[1]
    trainee.hand.place(((bad, bad, 0), (bad, 0, 0, 1)))
    trainee.pull(True)
    placements = b"".join(panel.placement for panel in trainee.hud.panels)
    trainee.press_menu()
    placements += b"".join(panel.placement for panel in trainee.hud.panels)
    assert np.isfinite(np.frombuffer(placements, np.float32)).all()
    assert (trainee.actions, types(trainee)) == ([], [])
