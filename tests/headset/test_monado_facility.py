"""The data centre through a real OpenXR runtime."""

import json
import math

from drillbay.components.input import Input
from drillbay.devices.teleport import GRAVITY, SPEED
from drillbay.formats.bounds import object_box
from drillbay.kernels.rotation import swing
from drillbay.kernels.vector import FORWARD, add, mix, sub, unit
from drillbay.records.attempt import read_attempt
from tests.support.facilities import step
from tests.support.monado import monado
from tests.support.monado_run import run_in

SCENARIO = {
    "schema": "facility",
    "layout": "datacenter",
    "spawnRoomId": "east-corridor",
    "steps": [
        step("enter", "location_visit", zoneId="zone-power"),
        step("isolate", "object_interaction", targetId="pdu-4-main"),
    ],
}


class Wearer:
    """Stands still on the real floor, facing +Z. `at` is where teleports should have led."""

    def __init__(self, run):
        self.run, self.player, self.at = run, Input(), run.pack.scene.spawn
        self.player.head.frame = add(self.at, (0.0, 1.6, 0.0)), (0.0, 1.0, 0.0, 0.0)
        self.aim((0.0, 1.0, 0.0), FORWARD)

    def aim(self, offset, direction):
        place = add(self.run.pack.scene.spawn, offset)
        self.player.right.place((place, swing(FORWARD, unit(direction))))

    def teleport(self, to):
        """A level throw, from the height that carries it that far."""
        flight = math.dist(self.at, to) / SPEED
        self.aim((0.0, 0.5 * GRAVITY * flight**2, 0.0), sub(to, self.at))
        for self.player.right.stick in ((0.0, 1.0), (0.0, 0.0)):
            self.run.show(self.player, 3)

    def click(self, target):
        offset = (-0.1, 1.35, 0.25)
        self.aim(offset, sub(target, add(self.at, offset)))
        for self.player.right.trigger in (0.0, 1.0, 0.0):
            self.run.show(self.player, 3)


def test_a_trainee_teleports_to_another_room_and_works_a_breaker(tmp_path):
    (path := tmp_path / "drill.json").write_text(json.dumps(SCENARIO))
    with monado() as service, run_in(service, str(path), withheld="index") as run:
        scene, wearer = run.pack.scene, Wearer(run)
        breaker = mix(*object_box(next(o for o in scene.objects if o.id == "pdu-4-main")), 0.5)
        (door,) = (each for each in run.pack.procedure.layout.doors if "power" in each.between)
        run.hold_until(wearer.player, "Controllers: Touch.")

        wearer.teleport(add(wearer.at, (0.6, 0.0, 2.5)))  # through the wall
        assert "passed enter" not in run.log
        outside, inside = ((door.position[0], 0.0, door.position[1] + z) for z in (-1.0, 2.0))
        before = breaker[0], 0.0, breaker[2] - 0.8
        for landing in (outside, inside, before):
            wearer.teleport(landing)
            wearer.at = landing
        wearer.click(breaker)
        run.hold_until(wearer.player, "passed isolate")
        result, attempt = run.finish(), read_attempt(run.attempt)
        events = [event.as_dict() for _, event in attempt.events]

    def recorded(kind, *names):
        return [tuple(each[name] for name in names) for each in events if each["type"] == kind]

    assert recorded("zoneEntered", "zone") == [("zone-east-corridor",), ("zone-power",)]
    assert recorded("worked", "target", "hand", "value") == [("pdu-4-main", "right", "false")]
    assert recorded("stepPassed", "step") == [("enter",), ("isolate",)]
    assert (result["outcome"], result["display"], result["autopilot"]) == ("passed", "vr", False)
