"""The six conditions, the retry limit and the path history, on the guide's four patterns."""

import pytest

from drillbay.components.input import Command
from drillbay.formats.equipment.values import Address
from tests.support.facilities import Visitor, load_facility, step


def press(id, number, *branches, **config):
    return step(id, "button_press", branches, targetId=f"a-breaker{number}", **config)


def visit(*steps, **fields):
    return Visitor(load_facility(*steps, **fields).pack)


def path(trainee):
    return [(v["step"], v["outcome"], v["branch"]) for v in trainee.sim.summary()["pathHistory"]]


def remediation(**fields):
    return visit(
        press("open", 3, ("step_failed", 3), ("step_completed", 2)),
        step("on", "button_press", [("always", "end")], targetId="a"),
        step("again", "object_interaction", [("always", 1)], targetId="a-door"),
        **fields,
    )


def test_a_wrong_action_leads_to_a_remedy_and_back():
    trainee = remediation()
    for id in ("a-breaker1", "a-door", "a-breaker3", "a.power"):
        trainee.click(id)
    assert path(trainee) == [
        ("open", "failed", "step_failed"),
        ("again", "completed", "always"),
        ("open", "completed", "step_completed"),
        ("on", "completed", "always"),
    ]
    assert (trainee.progress.result.outcome, trainee.progress.result.score) == ("passed", 75)
    visits = trainee.sim.summary()["pathHistory"]
    assert [v["started"] for v in visits] == [0.0, *(v["ended"] for v in visits[:-1])]


@pytest.mark.parametrize(("settings", "retries"), [({}, 3), ({"maxStepRetries": 0}, 0)])
def test_past_the_retry_limit_a_step_is_skipped_and_the_attempt_fails(settings, retries):
    trainee = remediation(settings=settings)
    for _ in range(1 + retries):
        assert trainee.step == "open"
        trainee.click("a-breaker1")
        trainee.click("a-door")
        trainee.wait(0.3)
    assert trainee.step == "on"
    trainee.click("a.power")
    summary = trainee.sim.summary()
    assert summary["pathHistory"][-2]["reason"] == "retryLimit"
    assert (summary["outcome"], summary["unmet"]) == ("failed", ["open"])


def test_a_step_that_leads_to_itself_ends_by_the_limit():
    trainee = visit(step("s", "location_visit", [("always", 1)], zoneId="zone-hall"))
    trainee.wait(0.1)
    assert [outcome for _, outcome, _ in path(trainee)] == [*["completed"] * 4, "skipped"]


@pytest.mark.parametrize("choice", ["fire", "gas"])
def test_triage_follows_the_state_that_the_choice_left(choice):
    def chose(value):
        return {"objectId": "a", "property": "selected", "value": value}

    rules = [("equipment_state", 2, chose("fire")), ("equipment_state", 3, chose("gas"))]
    asked = step("ask", "object_interaction", rules, targetId="a", hotspotKey="selected")
    trainee = visit(asked, press("fire", 1), press("gas", 2))
    trainee.click(f"a-{choice}")
    assert trainee.step == choice


@pytest.mark.parametrize(("clicked", "following"), [(1, "next"), (2, "walkthrough")])
def test_competency_skips_the_walkthrough(clicked, following):
    first = press("s", 1, ("step_completed", 3), ("step_failed", 2), requiredState="off")
    trainee = visit(first, press("walkthrough", 3), press("next", 3))
    trainee.click(f"a-breaker{clicked}")
    assert trainee.step == following


@pytest.mark.parametrize(("delay", "following"), [(1.5, "normal"), (2.1, "consequence")])
def test_time_pressure_has_its_consequence_without_waiting_for_the_trainee(delay, following):
    first = press("s", 1, ("time_exceeded", 3, {"seconds": 2}), ("step_completed", 2))
    trainee = visit(first, press("normal", 2), press("consequence", 2))
    trainee.wait(delay)
    if trainee.step == "s":
        trainee.click("a-breaker1")
    assert trainee.step == following


def test_only_an_optional_step_can_be_skipped_and_that_costs_nothing():
    first = press("s", 1, ("step_skipped", 3), optional=True)
    trainee = visit(first, press("between", 2), press("last", 3))
    trainee.send(Command.SKIP)
    trainee.send(Command.SKIP)
    assert trainee.step == "last"
    trainee.click("a-breaker3")
    assert path(trainee)[0] == ("s", "skipped", "step_skipped")
    assert trainee.progress.result.score == 100


def test_the_first_rule_that_matches_wins():
    trainee = visit(
        press("s", 1, ("always", 3), ("step_completed", 2)), press("x", 2), press("y", 2)
    )
    trainee.click("a-breaker1")
    assert trainee.step == "y"


def test_putting_back_a_breaker_that_was_opened_by_mistake_is_no_second_mistake():
    trainee = remediation()
    for id in ("a-breaker2", "a-breaker2", "a-door", "a-breaker3"):
        trainee.click(id)
    assert (trainee.step, trainee.events("proceduralError")) == ("on", [])
    trainee.click("a-breaker2")
    assert len(trainee.events("proceduralError")) == 1


def test_a_free_choice_points_at_the_unit_and_at_none_of_its_buttons():
    trainee = visit(step("ask", "object_interaction", targetId="a", hotspotKey="selected"))
    assert trainee.progress.goal.target == "a"
    trainee.click("a")
    assert trainee.step == "ask"


@pytest.mark.parametrize(("after_it", "outcome"), [(3, "passed"), ("end", "failed")])
def test_a_failure_is_made_good_only_by_a_branch_that_rejoins_the_main_path(after_it, outcome):
    first = press("s", 1, ("step_completed", 3), ("step_failed", 2))
    trainee = visit(first, press("other", 3, ("always", after_it)), press("main", 1))
    for number in (2, 3, 1):
        trainee.click(f"a-breaker{number}")
    assert trainee.progress.result.outcome == outcome


def test_the_data_centres_emergency_button_cuts_the_power():
    trainee = visit(layout="datacenter")
    trainee.sim.equipment.wiring.set(Address("epo-button", "pressed"), "true", "host")
    assert [trainee.value(f"pdu-{n}", "power-led") for n in range(1, 5)] == ["false"] * 4
