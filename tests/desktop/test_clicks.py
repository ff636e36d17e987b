import random
from typing import get_args

import numpy as np
import pytest

from drillbay.app.hud import HudAction
from drillbay.app.hud.choices import Screen
from drillbay.devices.desktop import CONTROLS
from drillbay.devices.desktop.controls import Key
from drillbay.devices.desktop.sight import _first_hit
from drillbay.formats.loading import load_pack
from drillbay.kernels.jit import KERNELS
from drillbay.kernels.vector import distance
from drillbay.sim.simulation import Simulation
from tests.support.desk import Desk
from tests.support.packs import DRILLS

MISTAKES = {"sequenceError", "toolError", "safetyViolation", "stepFailed"}
RATES = [3, 60, 1000]


def play(desk):
    desk.anywhere = False
    while not desk.sim.finished:
        desk.do_goal()
    assert [event for event in desk.sim.events if event.type in MISTAKES] == []
    assert desk.sim.progress.result.outcome == "passed"


@pytest.mark.parametrize("fps", [3, 60])
@pytest.mark.parametrize("name", DRILLS)
def test_every_built_in_pack_can_be_done_from_the_start_with_no_mistake(name, fps):
    play(Desk(load_pack(name).pack, fps))


@pytest.mark.parametrize("fps", RATES)
def test_each_kind_of_goal_can_be_met_and_a_card_shields_the_part_behind_it(workshop, fps):
    desk = Desk(workshop, fps)
    play(desk)
    assert [event["object"] for event in desk.events("grabbed")] == ["wrench", "cap", "key"]


def test_the_result_card_works_when_the_attempt_ends_with_a_part_in_the_hand(desk):
    play(desk)
    desk.click(desk.card_button(lambda key: key is HudAction.RESTART))
    desk.settle()
    assert desk.actions == [HudAction.RESTART]


@pytest.mark.parametrize("fps", RATES)
def test_clicks_between_two_frames_each_land_where_they_were_made(workshop, fps):
    desk = Desk(workshop, fps)
    desk.click(desk.position("run"))
    desk.click(desk.handle("cap"))
    desk.click(desk.position("stop"))
    desk.point((0.0, 0.0, 0.0))
    desk.settle()
    acts = [
        e.fields["object"] for e in desk.sim.events if e.type in ("poked", "toggled", "grabbed")
    ]
    assert acts == ["run", "cap", "stop"]


def test_a_plain_click_leaves_a_part_where_it_was(desk):
    before = desk.position("cap")
    desk.click(before)
    desk.settle()
    desk.wait(0.5)
    assert distance(desk.position("cap"), before) < 0.002


def test_the_idle_hand_presses_nothing_and_enters_no_safety_zone(desk):
    desk.controls.right_button(True)
    desk.controls.move((0.5, 1.0))
    desk.controls.right_button(False)
    for keys, seconds in (("w", 0.15), ("a", 0.5), ("d", 0.9), ("w", 0.2), ("a", 0.9)):
        desk.key(keys, True)
        for step in range(round(seconds * 60)):
            desk.controls.move((step % 10 / 9, step % 7 / 6))
            desk.frame()
        desk.key(keys, False)
    assert [event.type for event in desk.sim.events] == []


@pytest.mark.parametrize("fps", RATES)
def test_escape_pauses_and_a_click_on_the_menu_takes_nothing_behind_it(workshop, fps):
    desk = Desk(workshop, fps)
    desk.tap("escape")
    desk.settle()
    assert desk.paused
    desk.click(desk.handle("cap"))
    desk.click(desk.card_button(lambda key: key is Screen.NONE))
    desk.settle()
    assert not desk.paused
    assert desk.events("grabbed") == []


def test_a_held_escape_key_opens_the_menu_once(desk):
    for _ in range(4):
        desk.key("escape", True)
    desk.settle()
    assert desk.paused


def test_h_asks_for_the_hint(desk):
    desk.tap("h")
    desk.settle()
    assert len(desk.events("hintUsed")) == 1


def test_while_typing_keys_only_give_text(workshop):
    desk = Desk(workshop)
    controls, start = desk.controls, desk.camera.frame
    controls.text("x")
    controls.frame(desk.sim, 1.0)
    assert controls.typed == ""
    controls.typing = True
    for key in ("w", "h", "r", "escape"):
        controls.key(key, True)
    controls.text("wم\b\n")
    player = controls.frame(desk.sim, 1.1)
    assert controls.typed == "wم\b\n"
    assert (player.command, player.left.menu, desk.camera.frame) == (0, False, start)


def test_nothing_compiles_during_play(desk):
    before = [len(kernel.signatures) for kernel in KERNELS]
    play(desk)
    assert [len(kernel.signatures) for kernel in KERNELS] == before
    assert len(_first_hit.signatures) == 1


def test_a_new_attempt_begins_at_the_start_with_an_open_hand(desk, workshop):
    start = desk.camera.frame
    desk.tap("s")
    desk.frame()
    desk.take(desk.position("cap"))
    player = desk.controls.frame(Simulation(workshop), 10.0)
    assert (player.right.valid, player.right.squeeze) == (True, 0.0)
    assert player.head.frame == start


@pytest.mark.parametrize("seed", range(6))
def test_after_any_flurry_of_events_the_hand_ends_open_and_the_next_click_lands(workshop, seed):
    chance = random.Random(seed)
    desk = Desk(workshop, chance.choice([5, 30, 90]))
    keys = [key for key in get_args(Key) if key != "escape"]
    for _ in range(60):
        desk.point(desk.position(chance.choice(["cap", "key", "wrench", "crank", "hot", "pump"])))
        desk.button(chance.random() < 0.6)
        desk.controls.scroll(chance.uniform(-3, 3))
        desk.tap(chance.choice(keys))
        desk.key("shift", chance.random() < 0.3)
        desk.wait(chance.choice([0.0, 0.0, 0.1]))
        assert np.isfinite(desk.controls.input.values).all()
    desk.button(False)
    desk.tap("home", "r")
    desk.until(lambda: desk.controls.idle, 200.0)
    desk.settle()
    assert (desk.held(0), desk.held(1)) == (None, None)
    before = len(desk.events("poked"))
    desk.click(desk.position("stop"))
    desk.settle()
    assert len(desk.events("poked")) == before + 1


def test_every_control_is_explained_in_both_languages():
    assert all(keys.en and does.en and does.ar for keys, does in CONTROLS)


@pytest.mark.parametrize("name", ["controls", "loto", "leak-response"])
def test_a_guest_can_do_it_all_though_each_input_shows_a_fifth_of_a_second_late(name):
    play(Desk(load_pack(name).pack, delay=0.22))
