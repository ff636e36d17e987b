"""A person at a mouse and keyboard: the real controls, Hud and frame loop, with no window."""

import itertools
import math
from collections import deque

from drillbay.app.hud import Hud
from drillbay.app.loop import FrameLoop
from drillbay.app.playthrough import Trial
from drillbay.components.flight import Flight
from drillbay.components.grab import Grip
from drillbay.components.hinge import Hinge
from drillbay.components.input import Command, Input
from drillbay.devices.desktop import controls_for
from drillbay.devices.desktop.controls import Controls
from drillbay.devices.desktop.sight import frame_at, grabbable_under
from drillbay.devices.display import DisplayFrame
from drillbay.kernels.rotation import (
    about,
    angle_between,
    multiply,
    rotate,
    to_local,
    to_world,
    turn_between,
)
from drillbay.kernels.vector import X, Y, Z, across, add, length, sub
from drillbay.records.format import Header
from drillbay.sim.simulation import Simulation

_STEP = math.radians(15)


class _Late(Trial):
    """Each input takes effect some ticks later, as a guest's does."""

    def __init__(self, sim, header, delay):
        super().__init__(sim, header, None)
        sim.delay, self._under_way = delay, deque([Input()] * round(240 * delay))

    def step(self, given):
        self._under_way.append(given.copy())
        super().step(self._under_way.popleft())


class Desk:
    """It is the loop's `Stage`. `gestures` lists what was done, to play on a real window."""

    closed = paused = False
    watched = True
    anywhere = True
    """False keeps the cursor inside the window."""

    def __init__(self, pack, fps=60, size=(640, 400), delay=0.0):
        self.sim, self.fps, self.size = Simulation(pack), fps, size
        self.controls = Controls(self.sim, size[0] / size[1])
        self.camera = self.controls.camera
        self.hud = Hud(self.sim, "en", "", "desktop", controls_for(pack))
        self.gestures, self.actions, self.typed = [], [], ""
        self._loop = FrameLoop(self, _Late(self.sim, Header(pack.id, pack.source), delay))
        self.wait(0.1 + delay)

    def load(self, playthrough):
        pass

    def begin_frame(self):
        player = self.controls.frame(self.sim, 1.0 / self.fps)
        return DisplayFrame(self.controls.time, player)

    def interact(self, player, frame):
        self.typed += self.controls.typed
        if action := self.hud.update(player, self.controls.typed or self.controls.shortcuts):
            self.actions.append(action)
        self.paused, self.controls.typing = self.hud.paused, self.hud.typing

    def announce(self, event):
        pass

    def end_frame(self, player, blend, buzz):
        self.closed = True

    def frame(self):
        self.closed = False
        self._loop.run()

    def wait(self, seconds):
        for _ in range(math.ceil(seconds * self.fps)):
            self.frame()

    def until(self, condition, seconds=15.0):
        for _ in range(math.ceil(seconds * self.fps)):
            if condition():
                return
            self.frame()
        raise AssertionError(f"it never happened; the last events: {self.sim.events[-4:]}")

    def settle(self):
        """Waits until all that was done has played out."""
        self.until(lambda: self.controls.idle)
        self.wait(2 / self.fps + 0.05 + self.sim.delay)

    def pixel(self, point):
        """A pinhole camera with a 70 degree vertical view, as of a window of 4:3 or wider."""
        x, y, z = to_local(self.camera.frame, point)
        width, height = self.size
        focal = 0.5 * height / math.tan(math.radians(35))
        return math.floor(0.5 * width - focal * x / z), math.floor(0.5 * height + focal * y / z)

    def cursor(self, point):
        x, y = self.pixel(point)
        return (x + 0.5) / self.size[0], (y + 0.5) / self.size[1]

    def point(self, point):
        assert self.anywhere or all(0 < share < 1 for share in self.cursor(point)), "out of view"
        self.gestures.append(("move", self.pixel(point)))
        self.controls.move(self.cursor(point))

    def button(self, down):
        self.gestures.append(("button", down))
        self.controls.left_button(down)

    def key(self, key, down):
        self.gestures.append(("key", (key, down)))
        self.controls.key(key, down)

    def tap(self, *keys):
        for key in keys:
            self.key(key, True)
            self.key(key, False)

    def click(self, point):
        self.point(point)
        self.button(True)
        self.button(False)

    def card_button(self, matches):
        """Where the button is whose key `matches`, on the panel that is drawn last."""
        for panel in reversed(self.hud.panels):
            for hit in panel.face.hits:
                if matches(hit.key):
                    x, y = hit.area.centre
                    return to_world(panel.frame, (x * panel.scale, y * panel.scale, 0.0))
        raise AssertionError("no card has that button")

    def take(self, point):
        """Presses on what is at `point`, and gives the point of its surface that was taken."""
        self.point(point)
        self.button(True)
        self.until(lambda: self.held() is not None)
        return grabbable_under(self.sim, self.camera.ray(self.cursor(point)))[1]

    def position(self, name):
        return self.pose(name)[0]

    def pose(self, name):
        return frame_at(self.sim, self.sim.cast.rows[name])

    def angle(self, name):
        return float(self.sim.world.table(Hinge)["angle"][self.sim.cast.rows[name]])

    def held(self, side=1):
        return self.sim.cast.ids.get(self.sim.world.table(Grip)["held"][self.sim.cast.hands[side]])

    def events(self, kind):
        return [event.fields for event in self.sim.events if event.type == kind]

    def handle(self, name):
        """A visible point of an object: a lever's furthest from its hinge, a part's nearest."""
        row, spec = self.sim.cast.rows[name], self.spec(name)
        centre, found = self.position(name), []
        for shape in spec.shapes:
            frame = to_world(self.pose(name), shape.position), self.pose(name)[1]
            ends = [0.0, *(sign * 0.4 * size for size in shape.size for sign in (1, -1))]
            offsets = [tuple(end * part for part in axis) for end in ends for axis in (X, Y, Z)]
            for offset in offsets:
                point = to_world(frame, rotate(shape.orientation, offset))
                hit = grabbable_under(self.sim, self.camera.ray(self.cursor(point)))
                if hit and hit[0] == row and length(sub(hit[1], point)) < 0.04:
                    found.append(hit[1])
        assert found, f"{name} cannot be seen"
        if spec.hinge:
            axis = rotate(spec.orientation, spec.hinge.axis)
            return max(found, key=lambda point: length(across(sub(point, centre), axis)))
        return min(found, key=lambda point: length(sub(point, centre)))

    def spec(self, name):
        scene = self.sim.pack.scene
        return next(item for item in (*scene.objects, *scene.zones) if item.id == name)

    def round_hinge(self, name, point, angle):
        spec = self.spec(name)
        turn = about(rotate(spec.orientation, spec.hinge.axis), angle)
        return add(spec.position, rotate(turn, sub(point, spec.position)))

    def turn_lever(self, name, angle):
        start, handle = self.angle(name), self.handle(name)
        self.point(handle)
        self.button(True)
        for share in (0.25, 0.5, 0.75, 1.03):
            self.point(self.round_hinge(name, handle, share * (angle - start)))
        self.button(False)

    def place(self, name, zone):
        self.point(self.handle(name))
        self.button(True)
        self.tap(*self.keys_to_line_up(name, self.spec(zone)))
        self.point(self.position(zone))
        self.button(False)

    def scoop(self, name):
        """Drags it through the first bed from right to left, and back to its home."""
        bed = next(spec for spec in self.sim.pack.scene.objects if spec.regolith)
        start, end = (add(bed.position, (s * bed.regolith.size[0], 0, 0)) for s in (0.25, -0.1))
        self.take(self.handle(name))
        self.key("f", True)
        for point in (start, end):
            self.point(point)
            self.wait(0.7)
        self.key("f", False)
        self.wait(0.5)
        self.point(self.position(self.spec(name).home))
        self.button(False)

    def fit_lid(self, name):
        vessel = self.spec(name).vessel
        self.take(self.handle(vessel.lid))
        self.point(to_world(self.pose(name), vessel.seat))
        self.button(False)

    def toss(self, name, catch_at=0.15):
        """Presses the key again once the part has fallen to `catch_at` above its release."""
        flight = self.sim.world.view(self.sim.cast.rows[name], Flight)
        self.take(self.handle(name))
        self.point(add(self.position(name), (0.0, 0.08, 0.0)))
        self.wait(0.5)
        self.tap("t")
        self.until(lambda: flight.flying and flight.thrown)
        lead = 0.25 if self.fps < 10 else 0.0  # The next frame shows a press too late.
        self.until(lambda: flight.climb < 0.0 and -flight.drop + flight.climb * lead < catch_at)
        self.tap("t")
        self.until(lambda: not flight.flying)
        self.point(self.position(self.spec(name).home))
        self.button(False)

    def keys_to_line_up(self, name, zone):
        if zone.tolerance is None:
            return []
        seat, choices = zone.orientation or self.spec(name).orientation, []
        for tips, pitch, yaw, roll in itertools.product(range(2), *[range(-6, 7)] * 3):
            turned = self.pose(name)[1]
            for axis, steps in ((X, 6 * tips + pitch), (Y, yaw), (Z, roll)):
                turned = multiply(about(axis, steps * _STEP), turned)
            if zone.axis:
                error = angle_between(rotate(turned, zone.axis), rotate(seat, zone.axis))
            else:
                error = length(turn_between(turned, seat))
            if error < zone.tolerance:
                keys = ["space"] * tips + ["up"] * pitch + ["down"] * -pitch
                keys += ["left"] * yaw + ["right"] * -yaw + ["q"] * roll + ["e"] * -roll
                choices.append(keys)
        return min(choices, key=len)

    def do_goal(self):
        """Does what the card asks, in one burst of events, as the quickest of users might."""
        progress = self.sim.progress
        goal, before = progress.goal, (progress.index, progress.preparing, len(progress.answers))
        match goal.kind:
            case "poke" | "toggle" | "verify":
                self.click(self.position(goal.target))
            case "inspect":
                self.point(self.position(goal.target))
            case "grab":
                self.click(self.handle(goal.target))
            case "place":
                self.place(goal.target, goal.zone)
            case "rotate":
                self.turn_lever(goal.target, goal.angle)
            case "bleed":
                self.turn_lever(goal.target, self.spec(goal.target).hinge.limits[1])
            case "collect":
                self.scoop(goal.target)
            case "seal":
                self.fit_lid(goal.target)
            case "throw" | "catch":
                self.toss(goal.target)
            case "quiz":
                answer = progress.question.answer
                self.click(self.card_button(lambda key: key == (Command.ANSWER, answer)))
        self.until(lambda: (progress.index, progress.preparing, len(progress.answers)) != before)
        self.settle()
