import math

import pytest

from drillbay.components.input import Command
from drillbay.errors import UnusableError
from drillbay.records.attempt import read_attempt
from drillbay.records.mistakes import mistakes_of
from drillbay.records.quantities import against_gate, against_limit
from drillbay.records.reopening import pack_of
from tests.reports.takes import take
from tests.support.missions import choice, load_mission, phase, task


def found_in(path):
    attempt = read_attempt(path)
    return mistakes_of(attempt, pack_of(attempt, [], print))


def plain(words):
    steering = dict.fromkeys([0x200E, 0x200F, 0x2068, 0x2069])
    return words.translate(steering).replace("\u00a0", " ")


def test_a_lockouts_mistakes_have_their_kinds_and_steps(lockout):
    assert [(each.kind, each.step) for each in found_in(lockout)] == [
        ("error", "notify"),
        ("safety", "try-start"),
        ("failure", "verify"),
    ]


def test_a_reading_is_told_against_its_limit_in_both_languages(lockout):
    mistake, trapped = found_in(lockout)[-1], f"{10 * math.exp(-0.5 * math.pi / 2):.3f}"
    assert plain(mistake.line("en")).endswith(f"Measured: {trapped} bar. Required: under 0.1 bar.")
    assert plain(mistake.line("ar")).endswith(f"المَقيس: {trapped} بار. المطلوب: أقل من 0.1 بار.")
    assert mistake.tick == round(240 * mistake.event.t)
    assert mistake.things == ("gauge",)


def test_a_hint_and_a_right_answer_are_no_mistakes(controls):
    zone, tool, answer = found_in(controls)
    assert (zone.things, tool.things, tool.wanted) == (
        ("blade-sweep",),
        ("torch",),
        ("screwdriver",),
    )
    assert answer.required.en == "Keep hands and tools away"


def test_a_facilitys_wrong_control_and_lapsed_time(facility):
    control, late = found_in(facility)
    assert (control.things, control.wanted) == (("a-breaker2",), ("a-breaker1",))
    # A limit of 1 s lapses one tick later, which must not be rounded back to it.
    assert (plain(late.measured.en), plain(late.required.en)) == ("1.01 s", "at most 1 s")


def test_a_missions_wrong_pick_skipped_task_and_broken_rule(tmp_path):
    pack = load_mission(
        phase("BRIEFING", choice("risk"), task("read", "check"), advance={}),
        phase("DIAGNOSIS", choice("cause", critical="guessed", criticalLabel="A guess")),
    ).pack
    with take(tmp_path / "a.attempt", pack, difficulty="assessment") as trainee:
        trainee.answer("risk", 0)
        trainee.send(Command.ADVANCE)
        trainee.answer("cause", 0)
    assert [(each.step, plain(each.line("en"))) for each in found_in(tmp_path / "a.attempt")] == [
        ("BRIEFING:risk", "Wrong answer. Measured: wrong. Required: right."),
        ("BRIEFING:read", "A required step was left undone. Measured: Not done. Required: read."),
        ("DIAGNOSIS:cause", "Wrong answer. Measured: wrong. Required: right."),
        ("DIAGNOSIS:cause", "Critical failure: A guess"),
    ]


def test_a_teams_mistake_names_its_seat(team):
    assert [each.player for each in found_in(team)] == [1]


@pytest.mark.parametrize(
    ("quantity", "measured", "required", "told"),
    [
        ("angle", math.pi / 4, math.pi / 2, ("45.0°", "90.0° ± 2.9°")),
        ("alignment", math.pi / 6, math.pi / 12, ("30.0°", "at most 15.0°")),
        ("distance", 0.0314, 0.02, ("31.4 mm", "under 20 mm")),
        ("mass", 0.01999, 0.02, ("19.9 g", "at least 20 g")),
        ("catches", 0, 1, ("0", "at least 1")),
        ("glow", 2.5, 3, ("2.5", "3")),
    ],
)
def test_each_quantity_has_its_unit_and_its_bound(quantity, measured, required, told):
    fields = {"quantity": quantity, "measured": measured, "required": required, "tolerance": 0.05}
    assert tuple(plain(each.en) for each in against_limit(fields)) == told


def test_a_gate_that_asks_for_any_force_says_more_than_none():
    told = against_gate({"measured": 0.0, "least": 1e-9, "unit": "N"})
    assert [plain(each.en) for each in told] == ["0 N", "more than 0 N"]


def test_an_event_that_lacks_a_field_is_damage(lockout, altered):
    path = altered(lockout, sql="UPDATE events SET event = json_remove(event, '$.required')")
    with pytest.raises(UnusableError, match=r"altered\.attempt: this attempt is damaged"):
        found_in(path)
