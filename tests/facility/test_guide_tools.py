"""The guide's worked examples that need a tool, on the `datacenter` layout's own equipment."""

import pytest

from drillbay.autopilot.figure import facing
from drillbay.kernels.rotation import to_world
from drillbay.kernels.vector import distance, sub
from tests.support.carrying import porter
from tests.support.facilities import load_facility, preset, reaction, step
from tests.support.odd_facilities import play


def place_of(trainee, id, point):
    return to_world(trainee.sim.pack.installation.by_id[id].frame, point)


def hotspot_of(trainee, id, key):
    return place_of(trainee, id, trainee.sim.pack.installation.by_id[id].by_key[key].frame[0])


def go_before(trainee, id, away=1.0):
    trainee.teleport(*place_of(trainee, id, (0.0, 0.0, away))[::2])


def use(id, category, target, key, state):
    config = {"toolCategory": category, "hotspotKey": key, "expectedState": state}
    return step(id, "tool_use", targetId=target, **config)


def passed(trainee):
    return [each.fields["step"] for each in trainee.events("stepPassed")]


def test_a_pdu_is_locked_out_in_five_steps():
    steps = [
        step("go", "location_visit", zoneId="zone-power"),
        step("off", "object_interaction", targetId="pdu-1-main", requiredState="off"),
        step("take", "equipment_grab", equipmentType="loto_padlock"),
        use("lock", "lockout", "pdu-1-main", "locked", "true"),
        step("see", "observation", targetId="pdu-1", hotspotKey="power-led", minDurationSeconds=3),
    ]
    trainee = porter(*steps, belt=["loto_padlock"], layout="datacenter")
    go_before(trainee, "pdu-1")
    trainee.pull("pdu-1-main")
    trainee.take("toolbox:loto_padlock-1")
    trainee.pull("pdu-1-main")
    assert distance(trainee.middle("toolbox:loto_padlock-1"), trainee.middle("pdu-1-main")) < 0.2
    trainee.input.head.orientation = facing(
        sub(hotspot_of(trainee, "pdu-1", "power-led"), trainee.eyes)
    )
    trainee.wait(3.1)
    assert passed(trainee) == [each["id"] for each in steps]
    assert trainee.value("pdu-1", "power-led") == "false"


def test_a_meter_finds_a_pdu_live_until_its_main_breaker_opens():
    steps = [
        use("live", "electrical_test", "pdu-2", "voltage-test", "live"),
        step("off", "button_press", targetId="pdu-2-main", requiredState="off"),
        use("dead", "electrical_test", "pdu-2", "voltage-test", "dead"),
    ]
    trainee = porter(*steps, belt=["multimeter"], layout="datacenter")
    go_before(trainee, "pdu-2")
    trainee.take("toolbox:multimeter-1")
    for target in (hotspot_of(trainee, "pdu-2", "voltage-test"), "pdu-2-main") * 2:
        trainee.pull(target)
    assert passed(trainee) == ["live", "off", "dead"]


def test_the_thermal_scanner_takes_a_generators_temperature():
    steps = [
        step("take", "equipment_grab", targetId="thermal-scanner"),
        use("scan", "thermal_imaging", "gen-1", "temp-reading", "ok"),
    ]
    trainee = porter(*steps, layout="datacenter")
    go_before(trainee, "thermal-scanner", 0.7)
    trainee.take("thermal-scanner")
    go_before(trainee, "gen-1", 1.5)
    assert passed(trainee) == ["take"]
    trainee.pull(hotspot_of(trainee, "gen-1", "temp-reading"))
    assert passed(trainee) == ["take", "scan"]


SPRAY = use("spray", "fire_suppression", "gen-1", "status", "ok")
BURNING = preset("gen-1", "status", "failed")
PUT_OUT = [
    [reaction((cause, key, True), ("gen-1", "status", "ok"))]
    for cause, key in (("yard-extinguisher", "discharged"), ("fire-panel", "activated"))
]


@pytest.mark.parametrize("reactions", [[], *PUT_OUT])
@pytest.mark.parametrize(("pin", "status"), [(False, "failed"), (True, "ok")])
def test_an_extinguisher_puts_a_fire_out_once_its_pin_is_out(reactions, pin, status):
    start = [BURNING, preset("yard-extinguisher-pin", "pulled", pin)]
    trainee = porter(SPRAY, layout="datacenter", preConditions=start, stateReactions=reactions)
    go_before(trainee, "yard-extinguisher")
    trainee.take("yard-extinguisher")
    go_before(trainee, "gen-1", 1.5)
    trainee.pull(hotspot_of(trainee, "gen-1", "status"))
    assert (trainee.value("gen-1", "status"), passed(trainee)) == (status, ["spray"] * pin)
    assert trainee.value("yard-extinguisher", "discharged") == str(pin).lower()
    assert [each.fields["because"] for each in trainee.events("blocked")] == ["pin"] * (not pin)


@pytest.mark.parametrize("reactions", PUT_OUT)
def test_the_autopilot_pulls_the_pin_and_sprays_the_fire_itself(reactions):
    fields = {"layout": "datacenter", "preConditions": [BURNING], "stateReactions": reactions}
    sim, _ = play(load_facility(SPRAY, **fields).pack)
    acts = [e.fields["target"] for e in sim.events if e.type == "worked"]
    used = [e.fields["object"] for e in sim.events if e.type == "toolUsed"]
    assert (acts, used, sim.summary()["score"]) == (["yard-extinguisher-pin"], ["gen-1"], 100)


def test_a_test_that_is_aimed_at_a_breaker_does_not_throw_it():
    test = use("test", "electrical_test", "pdu-1", "voltage-test", "live")
    trainee = porter(test, belt=["multimeter"], layout="datacenter")
    go_before(trainee, "pdu-1")
    trainee.take("toolbox:multimeter-1")
    trainee.pull("pdu-1-switch2")
    assert (passed(trainee), trainee.value("pdu-1", "switch2")) == (["test"], "true")


def test_a_padlock_on_another_breaker_is_a_mistake():
    lock = use("lock", "lockout", "pdu-1-main", "locked", "true")
    trainee = porter(lock, belt=["loto_padlock"], layout="datacenter")
    go_before(trainee, "pdu-2")
    trainee.take("toolbox:loto_padlock-1")
    trainee.pull("pdu-2-main")
    assert [each.fields["object"] for each in trainee.events("proceduralError")] == ["pdu-2-main"]
