"""What follows a facility's trainee about: banners, labels, the inventory, and where they stand."""

import copy
import math
from itertools import pairwise

import pytest

from drillbay.app.hud import Switch
from drillbay.app.hud.choices import Order
from drillbay.app.screenshot import seen_from
from drillbay.components.collider import Collider
from drillbay.components.input import Command
from drillbay.devices.desktop.legend import CONTROLS
from drillbay.kernels.rotation import rotate, to_local, to_world
from drillbay.kernels.vector import FORWARD
from drillbay.ui.sheet import Sheet
from tests.support.facilities import LAYOUT, load_facility, preset, reaction, step
from tests.support.reader import Reader

GO = step("go", "location_visit", zoneId="zone-plant")
RESPONSE = {"kind": "zone", "zoneId": "zone-plant"}
ALARM = {"soundKey": "evac-siren", "response": RESPONSE, "visualMessage": "Get out"}
EVACUATE = step("out", "audio_response", audio=ALARM | {"visualSeverity": "danger"})
DISMISS = Order(Command.DISMISS)


def reader(*steps, kind="vr", how=(), **fields):
    return Reader(load_facility(*steps, **fields).pack, kind, **dict(how))


def told(mode, **more):
    value = {"text": "It is hot.", "stopMode": mode, **more}
    back = step("back", "location_visit", zoneId="zone-hall")
    return reader(GO, back, preConditions=[preset("narrator", "__narrative", value)])


def opacity(trainee):
    shown = trainee.sees("It is hot.") and trainee.panel("It is hot.").face.elements[:, 7].max()
    return round(float(shown), 1)


@pytest.mark.parametrize(("mode", "more", "lasts"), [("auto", {}, 8), ("timed", {"seconds": 2}, 2)])
def test_the_narrator_fades_when_its_time_is_up(mode, more, lasts):
    trainee, seen = told(mode, **more), []
    for seconds in (lasts - 0.1, 0.55, 0.6):
        trainee.skip(seconds)
        seen.append(opacity(trainee))
    assert seen == [1.0, 0.5, 0.0]


@pytest.mark.parametrize("mode", ["dismissable", "until_next_step", "persistent"])
def test_the_narrator_otherwise_stays_until_what_ends_it(mode):
    trainee = told(mode)
    trainee.skip(100)
    assert (opacity(trainee), trainee.offers(DISMISS)) == (1.0, mode == "dismissable")
    trainee.stand(6, 0)
    assert opacity(trainee) == (mode != "until_next_step")
    if mode == "dismissable":
        trainee.click(DISMISS)
        assert opacity(trainee) == 0.0


@pytest.mark.parametrize("mode", ["auto", "dismissable"])
def test_the_narrators_last_words_go_although_the_clock_has_stopped(mode):
    words = ("narrator", "__narrative", {"text": "It is hot.", "stopMode": mode})
    trainee = reader(GO, stateReactions=[reaction(("player", "currentZone", "zone-plant"), words)])
    trainee.hud.now = 50.0
    trainee.stand(6, 0)
    assert (trainee.sim.finished, opacity(trainee)) == (True, 1.0)
    if mode == "auto":
        trainee.hud.now = 60.0
    else:
        trainee.click(DISMISS)
    trainee.wait()
    assert opacity(trainee) == 0.0


@pytest.mark.parametrize(("switches", "changes"), [((), 6), ({Switch.STILL}, 0)])
def test_the_cue_flashes_once_a_second_unless_motion_is_reduced(switches, changes):
    trainee, looks = reader(EVACUATE, how={"switches": switches}), []
    for _ in range(61):
        looks.append(trainee.panel("Get out").face.elements.tobytes())
        trainee.skip(0.05)
    assert sum(a != b for a, b in pairwise(looks)) == changes


def test_the_cue_stays_in_view_while_a_note_is_written():
    trainee = reader(EVACUATE, kind="desktop", ticket={"subject": "Hot rack"})
    trainee.wait(1, "n")
    assert (trainee.hud.typing, trainee.sees("Get out")) == (True, True)


def test_holding_the_menu_button_toggles_the_hud_and_leaves_the_clock_running():
    trainee = reader(EVACUATE, ticket={"subject": "Hot rack"})
    for shown in (False, True):
        for frame in range(12):
            trainee.hud.now, trainee.body.left.menu = frame / 10, frame < 10
            trainee.wait()
            assert trainee.hud.paused == (frame < 7)
        assert [*map(trainee.sees, ("Step 1", "Hot rack", "Get out"))] == [shown] * 3


def test_the_tablet_and_the_menu_work_the_same_switches():
    trainee = reader()
    trainee.click(Switch.DISCOVERING)
    assert trainee.hud.switches == {Switch.DISCOVERING}
    trainee.press_menu()
    trainee.click(Switch.DISCOVERING)
    trainee.click(Switch.STILL)
    assert (trainee.hud.switches, trainee.sees("Allow motion")) == ({Switch.STILL}, True)


def tablet_place(trainee):
    return to_local(trainee.body.head.frame, trainee.panel("Step 1").frame[0])


def test_a_teleport_carries_the_tablet_along_at_once():
    trainee = reader()
    before = tablet_place(trainee)
    trainee.stand(6, 1, yaw=2.0)
    assert tablet_place(trainee) == pytest.approx(before)


def test_the_tablet_stays_to_be_read_and_follows_a_head_that_turns_to_other_work():
    trainee = reader()
    before, panel = tablet_place(trainee), trainee.panel("Step 1")
    trainee.look(math.radians(33), math.radians(-15))
    trainee.seconds(2)
    assert trainee.panel("Step 1").frame == panel.frame
    trainee.look(math.radians(120))
    trainee.wait()
    assert math.dist(trainee.panel("Step 1").frame[0], panel.frame[0]) < 0.15
    trainee.seconds(2)
    assert tablet_place(trainee) == pytest.approx(before, abs=0.01)


def test_the_tablet_comes_forward_of_a_wall_and_looks_no_smaller():
    trainee = reader()
    free, scale = tablet_place(trainee), trainee.panel("Step 1").scale
    trainee.stand(-3.35, 1)
    panel = trainee.panel("Step 1")
    edge = to_world(panel.frame, (panel.face.bounds.left * panel.scale, 0.0, 0.0))
    assert edge[0] > -3.9
    assert panel.scale < scale
    assert panel.scale / tablet_place(trainee)[2] == pytest.approx(scale / free[2])


@pytest.mark.parametrize("aspect", [1.0, 4 / 3, 21 / 9])
def test_in_any_window_the_panels_are_in_view_and_apart(aspect):
    trainee, up = reader(EVACUATE, kind="desktop", ticket={"subject": "Hot"}), math.radians(35)
    side = math.atan(aspect * math.tan(up))
    trainee.hud.fit((-side, side, up, -up))
    trainee.wait()
    edges = [-math.tan(side)]
    for panel in map(trainee.panel, ("Step 1", "Get out", "Ticket")):
        x, _, z = to_local(trainee.body.head.frame, panel.frame[0])
        edges += [(x + panel.scale * edge) / -z for edge in panel.face.bounds[::2]]
    assert [*edges, math.tan(side)] == sorted([*edges, math.tan(side)])


def test_a_tablet_that_is_too_tall_for_the_window_shrinks_into_it():
    wordy = EVACUATE | dict.fromkeys(("title", "description", "hint"), "Mind the busbar. " * 40)
    wordy |= {"branchGroup": "Remedial", "optional": True}
    trainee = reader(
        wordy,
        kind="desktop",
        resources=["A data sheet with a long name. " * 3] * 6,
        how={"controls": CONTROLS},
    )
    trainee.click(Order(Command.HINT))
    _, y, z = to_local(trainee.body.head.frame, trainee.button(Switch.HIDDEN)[0])
    assert trainee.panel("Step 1").scale < trainee.panel("Get out").scale
    assert y / z < math.tan(math.radians(35))


@pytest.mark.parametrize("kind", ["vr", "desktop"])
def test_a_click_on_the_inventory_selects_that_slot(kind):
    boxes = [
        {"id": id, "equipmentType": "box", "label": id.title(), "position": [x, 0, 0]}
        for id, x in (("red", -0.5), ("blue", 0.5))
    ]
    trainee = reader(kind=kind, scenarioEquipment=boxes)
    for id in ("red", "blue"):
        box = trainee.sim.world.view(trainee.sim.cast.rows[id], Collider)
        trainee.aim(tuple((0.5 * (box.low + box.high)).tolist()))
        for down in (False, True, False):
            trainee.body.left.primary = down
            trainee.wait(2)
    trainee.raise_left_hand()
    assert trainee.sim.inventory.in_use == "blue"
    assert {"Red", "Blue"} <= set(trainee.panel("Blue").face.texts)
    trainee.click(Order(Command.SELECT, 0))
    assert trainee.sim.inventory.in_use == "red"


def labelled(count=0, **fields):
    """`count` more cabinets stand in rows, in a store of their own."""
    layout = copy.deepcopy(LAYOUT) | fields
    for unit in layout["equipment"]:
        unit["label"] = f"Unit {unit['id']}"
    layout["spaces"].append({"id": "store", "min": [20, -10], "max": [40, 10]})
    for n in range(count):
        position = [29 + n % 10 / 5, 0, -(n // 10) / 5]
        box = {"id": f"s{n}", "type": "box", "label": f"Unit {n}", "position": position}
        layout["equipment"].append(box)
    return layout


def labels(trainee):
    return {text for text in trainee.texts if text.startswith("Unit ")}


def test_labels_are_for_what_is_near_and_in_the_same_room():
    trainee = reader(layout=labelled())
    assert labels(trainee) == {"Unit a"}
    trainee.stand(3.5, 2.5)
    assert labels(trainee) == set()
    trainee.stand(3.7, -0.5, yaw=-1.0)
    assert labels(trainee) == set()
    trainee.stand(4.5, -0.5)
    assert labels(trainee) == {"Unit b"}


@pytest.mark.parametrize(
    "fields",
    [
        {"layout": labelled(settings={"showLabels": False})},
        {"layout": labelled(), "settings": {"hintsEnabled": False}},
        {"layout": labelled(), "how": {"difficulty": "assessment"}},
    ],
)
def test_the_layout_an_assessment_or_no_hints_takes_the_labels_away(fields):
    assert labels(reader(**fields)) == set()


def test_a_crowd_gets_few_labels_and_a_steady_frame_lays_nothing_out(monkeypatch):
    trainee = reader(layout=labelled(60), ticket={"subject": "Hot"})
    trainee.stand(30, 2)
    assert 2 <= len(labels(trainee)) <= 8
    before = trainee.texts
    monkeypatch.delattr(Sheet, "face")
    trainee.wait(3)
    assert trainee.texts == before


@pytest.mark.parametrize("difficulty", ["guided", "assessment"])
def test_the_control_under_the_ray_is_named_in_a_guided_run(difficulty):
    trainee = reader(how={"difficulty": difficulty})
    trainee.point_at("a-breaker2")
    assert ("breaker2" in trainee.texts) == (difficulty == "guided")


def test_a_screenshot_looks_ahead_from_the_trainees_eyes_and_not_at_the_origin():
    trainee = reader()
    trainee.stand(6, 1)
    position, turn = seen_from(trainee.sim.input, trainee.sim.pack.scene).head.frame
    assert position == pytest.approx((6, 1.6, 1))
    assert rotate(turn, FORWARD) == pytest.approx(FORWARD, abs=0.15)
