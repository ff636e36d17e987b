"""A facility's ticket, and the notes that a trainee adds to it."""

import pytest

from drillbay.app.hud.choices import Fold, NoteKey, Page, Screen, Switch
from drillbay.app.hud.keyboard import Layout
from drillbay.scenario.drafts import LONGEST_NOTE
from tests.support.desk import Desk
from tests.support.facilities import load_facility, step
from tests.support.reader import Reader

TICKET = {"subject": "Hot rack", "description": "It alarmed.", "category": "Incident"}
TICKET |= {"priority": "Critical", "dueDate": "2026-03-25"}


def reader(*steps, kind="desktop", **options):
    return Reader(load_facility(*steps, ticket=TICKET).pack, kind, **options)


def notes(trainee):
    return [note.text for note in trainee.sim.procedure.notes]


def write(trainee, text):
    trainee.wait(1, "n")
    for key in text:
        trainee.wait(1, key)
        trainee.wait()


def test_the_ticket_shows_its_fields_and_folds_to_its_subject():
    trainee = reader()
    details = {"It alarmed.", "Incident", "Critical", "Due 2026-03-25"}
    assert details | {"Hot rack"} <= set(trainee.texts)
    trainee.click(Fold.TICKET)
    assert trainee.sees("Hot rack")
    assert not details & set(trainee.texts)


def test_a_note_from_the_on_screen_keyboard_has_its_time_and_author():
    trainee = reader(kind="vr")
    trainee.seconds(1)
    for key in (Screen.NOTE, "O", "k", "x", "\b", ",", Layout.ARABIC, "ب", NoteKey.ADD):
        trainee.click(key)
    assert notes(trainee) == ["Ok,ب"]
    assert {"Ok,ب", "0:01 · Amal"} <= set(trainee.texts)


def test_real_keys_write_a_note_and_neither_walk_nor_toggle_meanwhile():
    desk = Desk(load_facility(ticket=TICKET).pack)
    desk.tap("n")
    desk.settle()
    start = desk.camera.frame
    for key in "wg":
        desk.key(key, True)
        desk.controls.text(key)
        desk.wait(0.1)
        desk.key(key, False)
    for key in ("escape", "n"):
        desk.tap(key)
        desk.settle()
        assert desk.hud.typing == (key == "n")
    desk.controls.text("\n")
    desk.settle()
    assert (notes(desk), desk.camera.frame, desk.hud.switches) == (["wg"], start, set())
    desk.tap("g")
    desk.tap("tab")
    desk.settle()
    assert desk.hud.switches == {Switch.DISCOVERING, Switch.HIDDEN}


def test_the_longest_note_is_on_the_ticket_in_the_frame_that_adds_it():
    trainee = reader()
    write(trainee, "س" * (LONGEST_NOTE + 3))
    trainee.wait(1, "\n")
    assert notes(trainee) == ["س" * LONGEST_NOTE]


def test_a_discarded_note_leaves_nothing_and_one_put_aside_is_kept():
    trainee = reader()
    write(trainee, "wrong")
    trainee.click(NoteKey.DISCARD)
    write(trainee, "Fan ")
    trainee.press_menu()
    assert trainee.sees("Go on with the note")
    trainee.press_menu()
    trainee.press_menu()
    write(trainee, "stopped\n")
    assert notes(trainee) == ["Fan stopped"]


def test_a_note_that_the_end_of_the_scenario_cuts_short_is_kept():
    ending = {"kind": "auto-advance-after-seconds", "seconds": 1}
    trainee = reader(
        step("s", "audio_cue", audio={"soundKey": "doorbell", "cueCompletion": ending})
    )
    write(trainee, "Half a no")
    trainee.seconds(1)
    assert notes(trainee) == ["Half a no"]
    assert (trainee.hud.typing, trainee.offers(Screen.NOTE)) == (False, False)


def test_older_notes_are_on_later_pages():
    trainee = reader()
    for number in range(4):
        write(trainee, f"note {number}\n")
    assert (trainee.sees("note 3"), trainee.sees("note 0")) == (True, False)
    trainee.click(Page("notes", 1))
    assert (trainee.sees("note 3"), trainee.sees("note 0")) == (False, True)


@pytest.mark.parametrize(("fields", "spectator"), [({}, False), ({"ticket": TICKET}, True)])
def test_no_keyboard_opens_without_a_ticket_of_ones_own(fields, spectator):
    trainee = Reader(load_facility(**fields).pack, "desktop", spectator=spectator)
    trainee.wait(1, "n")
    assert not trainee.hud.typing
