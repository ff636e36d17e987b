"""A small facility with things to carry and use, and a trainee who has X and Y."""

from drillbay.components.collider import Collider
from drillbay.components.input import LEFT, RIGHT
from drillbay.components.pose import Pose
from drillbay.kernels.rotation import about, multiply, swing
from drillbay.kernels.vector import FORWARD, X, Y, along, sub, unit
from tests.support.facilities import LAYOUT, Visitor, control, load_facility


def lock(part, x, **fields):
    use = {"category": "lockout", "effect": "attach"}
    own = {"part": part, "property": "locked", "default": False, "tool": use}
    return {"key": f"{part}-locked", "kind": "state", "position": [x, 1.17, 0.23], **own, **fields}


def breaker(part, x, **fields):
    rule = {"key": f"{part}-locked", "value": False}
    return control(part, "switch", x, 1.2, part=part, default=True, requires=[rule], **fields)


_VOLTS = {"key": "one", "values": {"true": "live", "false": "dead"}}
BOARD = {
    "id": "board",
    "parts": [{"size": [1.0, 1.8, 0.4], "position": [0, 0.9, 0]}],
    "hotspots": [
        breaker("one", -0.3), lock("one", -0.3),
        breaker("two", 0.0), lock("two", 0.0),
        breaker("inner", 0.3, behind="door"), lock("inner", 0.3),
        control("door", "toggle", 0.3, 1.6, part="door"),
        {"key": "volts", "kind": "state",
         "tool": {"category": "electrical_test", "effect": "measure", "reads": _VOLTS}},
        {"key": "tight", "kind": "state", "default": False, "position": [-0.3, 0.8, 0.2],
         "tool": {"category": "fastener"}},
    ],
}  # fmt: skip
CAMERA = {
    "id": "camera",
    "toolCategory": "thermal_imaging",
    "parts": [{"size": [0.08, 0.2, 0.04], "position": [0, 0.1, 0]}],
    "hotspots": [{"key": "on", "kind": "button", "part": "on", "position": [0, 0.15, 0.03]}],
}


def block(id, size, **fields):
    return {"id": id, "parts": [{"size": size, "position": [0, size[1] / 2, 0]}], **fields}


WORKSHOP = LAYOUT | {
    "customEquipmentTypes": [
        BOARD, CAMERA, block("bench", [1.0, 0.8, 0.6]),
        block("trolley", [0.6, 1.1, 0.5], grabbable=True, mass=40),
        block("crate", [0.4, 0.3, 0.3], grabbable=True, mass=6),
    ],
    "equipment": [
        {"id": "a", "type": "board", "position": [0, 0, -2]},
        {"id": "bench", "type": "bench", "position": [-2, 0, -2]},
        {"id": "camera", "type": "camera", "position": [-2.3, 0.8, -1.9]},
        {"id": "crate", "type": "crate", "position": [-1.8, 0.8, -2]},
        {"id": "trolley", "type": "trolley", "position": [2, 0, -1]},
        {"id": "far", "type": "crate", "position": [4.5, 0, 2]},
    ],
}  # fmt: skip


def toolbox(*types):
    return [{"equipmentType": name, "count": 1} for name in types]


def porter(*steps, belt=(), layout=WORKSHOP, **fields):
    return Porter(load_facility(*steps, layout=layout, toolbox=toolbox(*belt), **fields).pack)


def aimed(start, end):
    return start, swing(FORWARD, unit(sub(end, start)))


class Porter(Visitor):
    @property
    def inventory(self):
        return self.sim.inventory

    @property
    def eyes(self):
        return self.input.head.frame[0]

    def frame(self, id):
        return self.sim.world.view(self.sim.cast.rows[id], Pose).frame

    def box(self, id):
        collider = self.sim.world.view(self.sim.cast.rows[id], Collider)
        return collider.low.copy(), collider.high.copy()

    def middle(self, id):
        return tuple((0.5 * sum(self.box(id))).tolist())

    def look(self, yaw=0.0, pitch=0.0):
        self.input.head.orientation = multiply(about(Y, yaw), about(X, pitch))

    def aim(self, target, side=RIGHT):
        """From in front of the chest, at a point or at the middle of an object."""
        point = self.middle(target) if isinstance(target, str) else target
        chest = along(self.eyes, Y, -0.15)
        self.input.hands[side].place(aimed(along(chest, unit(sub(point, chest)), 0.1), point))
        self.wait(0.02)

    def tap(self, button):
        for down in (True, False):
            setattr(self.input.hands[LEFT], button, down)
            self.wait(0.02)

    def take(self, id):
        self.aim(id)
        self.tap("primary")

    def drop(self, target):
        self.aim(target)
        self.tap("secondary")

    def trigger(self, down, side=RIGHT, seconds=0.05):
        self.input.hands[side].trigger = float(down)
        self.wait(seconds)

    def pull(self, target, side=RIGHT):
        self.aim(target, side)
        self.trigger(True, side)
        self.trigger(False, side, 0.3)

    def squeeze(self, id, side=RIGHT):
        self.input.hands[side].move_to(self.middle(id))
        self.wait(0.02)
        self.input.hands[side].squeeze = 1.0
        self.wait(0.25)

    def let_go(self, side=RIGHT):
        self.input.hands[side].squeeze = 0.0
        self.wait(0.02)

    def reach(self, point, side=RIGHT, seconds=0.5):
        grip = self.input.hands[side].grip
        (start, turn), ticks = grip.frame, round(240 * seconds)
        for tick in range(1, ticks + 1):
            self.input.hands[side].place((along(start, sub(point, start), tick / ticks), turn))
            self.sim.tick(self.input)
        self.wait(0.1)

    def teleport(self, x, z):
        """The head and the hands go with the play space."""
        jump = sub((x, 0.0, z), self.input.rig.frame[0])
        poses = (pose for hand in self.input.hands for pose in (hand.grip, hand.aim))
        for pose in (self.input.rig, self.input.head, *poses):
            pose.position = pose.position + jump
        self.wait()
