"""Someone who stands at a mission's spawn and works its window."""

import math

from drillbay.app.hud.choices import Order
from drillbay.app.hud.window.keys import Handle, Pane, Read
from drillbay.components.input import Command
from drillbay.formats.mission import ANSWERS
from drillbay.kernels.rotation import about, multiply, to_local, to_world
from drillbay.kernels.vector import X, Y, add
from tests.support.trainee import Trainee

_UNHURRIED = 26  # frames between clicks, so that two are not one double click


class Operator(Trainee):
    def __init__(self, pack, kind="vr", language="en", difficulty="guided", **options):
        self._pack = pack
        super().__init__(kind, language, difficulty=difficulty, pack=pack, **options)

    def wait(self, frames=1, typed=""):
        if pack := vars(self).pop("_pack", None):
            self.stand(pack.scene.eyes)
        super().wait(frames, typed)

    def stand(self, eyes, yaw=0.0, pitch=-10.0):
        """In degrees. The hand hangs down, and points at nothing."""
        turn = multiply(about(Y, math.radians(yaw)), about(X, math.radians(pitch)))
        self.body.head.frame = eyes, turn
        self.hand.place((add(eyes, (0.2, -0.7, 0.0)), about(X, -0.5 * math.pi)))

    @property
    def head(self):
        return self.body.head.frame

    @property
    def progress(self):
        return self.sim.mission

    @property
    def done(self):
        return [task.id for task in self.progress.done]

    @property
    def window(self):
        return self.hud.window.panels[0]

    @property
    def keys(self):
        return [hit.key for hit in self.window.face.hits]

    @property
    def page(self):
        return [_bare(text) for text in self.window.face.texts]

    @property
    def toasts(self):
        panels = self.hud.window.toast_panels
        return "\n".join(_bare(text) for panel in panels for text in panel.face.texts)

    def events(self, type):
        return [dict(event.fields) for event in self.sim.events if event.type == type]

    def aim(self, point, origin=None):
        super().aim(point, origin or to_world(self.head, (0.15, -0.25, -0.1)))

    def click(self, key):
        super().click(key)
        self.wait(_UNHURRIED if isinstance(key, Order) else 1)

    def find(self, key):
        """Turns the pages until the button is there, and clicks it."""
        while key not in self.keys:
            self.click(Handle.LATER_PAGE)
        self.click(key)

    def answer(self, id, answer=1):
        number = next(task.number for task in self.progress.phase.tasks if task.id == id)
        self.find(Order(Command.TASK, ANSWERS * number + answer))

    def pages(self):
        """What this page and each later one say."""
        read = [self.page]
        while Handle.LATER_PAGE in self.keys:
            self.click(Handle.LATER_PAGE)
            read.append(self.page)
        return read

    def drag(self, by):
        """Takes the bar by the ray, and moves the hand without turning it."""
        self.aim(self.button(Handle.BAR)[0])
        self.wait()
        self.pull(True)
        position, orientation = self.hand.aim.frame
        self.carry(add(position, by), orientation, frames=5)
        self.pull(False)

    def corners(self, panel):
        """As the tangents of their angles from the gaze, right and up."""
        left, bottom, right, top = (edge * panel.scale for edge in panel.face.bounds)
        points = [(x, y, 0.0) for x in (left, right) for y in (bottom, top)]
        seen = [to_local(self.head, to_world(panel.frame, point)) for point in points]
        return [(x / -z, y / -z) if z < 0 else (math.inf, math.inf) for x, y, z in seen]

    def covers(self, point):
        x, y, z = to_local(self.head, point)
        across, up = zip(*self.corners(self.window), strict=True)
        return min(across) < x / -z < max(across) and min(up) < y / -z < max(up)


def _bare(text):
    return text.translate({0xA0: " ", 0x200E: None, 0x200F: None})


def clicked_through(person):
    """Does each next task rightly, until one needs hands or the mission ends."""
    while not person.sim.finished:
        task = person.progress.task
        if task is None:
            person.click(Order(Command.ADVANCE))
        elif task.kind == "goal":
            break
        elif task.kind == "view":
            person.click(Read(task.tab))
            person.click(Pane.STEPS)
        else:
            right = [option.right for option in task.options].index(True) if task.options else 1
            person.answer(task.id, right)
    return person
