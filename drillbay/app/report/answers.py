"""Finds a wrong answer's question on the trainee's card or window, just before it is answered."""

from typing import NamedTuple

from drillbay.app.hud import Hud
from drillbay.app.hud.choices import Order
from drillbay.app.hud.window.keys import Pane, Unfold
from drillbay.app.report.framing import aimed
from drillbay.components.input import Command, Input
from drillbay.formats.mission import ANSWERS
from drillbay.kernels.rotation import to_world
from drillbay.kernels.vector import Vec
from drillbay.render.view import Eye
from drillbay.scenario.events import Event
from drillbay.sim.simulation import Simulation
from drillbay.ui.panel import Area, Panel
from drillbay.ui.pointing import Finger, Spot

ANSWERED = ("quizAnswered", "answered")
_QUESTION, _MARGIN = 120.0, 24.0  # of a face's units: over its options, and round them


class Question(NamedTuple):
    panel: Panel
    eye: Eye
    given: tuple[Vec, ...]
    right: tuple[Vec, ...]
    """With `given`, the corners of an option's button. It is empty if that is on another page."""


def question_of(
    sim: Simulation, hud: Hud, player: Input, event: Event, aspect: float
) -> Question | None:
    """None where the display does not show the answer that was given."""
    task = sim.mission.task_of(event) if sim.mission else None
    if task and hud.window and task in hud.window.progress.phase.tasks:
        finger = Finger(touches=False)
        finger.spot = Spot(hud.window.panels[0], 0.0, 0.0, 1.0, by_ray=True)
        for key in (Pane.STEPS, Unfold(task.number)):
            hud.window.press(key, finger)
        hud.update(player.copy())
        keys = [Order(Command.TASK, ANSWERS * task.number + n) for n in range(len(task.options))]
        given = [option.id for option in task.options].index(event.fields["option"])
        right = [option.right for option in task.options].index(True)
    elif asked := sim.progress.question:
        keys = [Order(Command.ANSWER, number) for number in range(len(asked.options))]
        given, right = event.fields["option"], asked.answer
    else:
        return None
    for panel in hud.panels:
        areas = {keys.index(hit.key): hit.area for hit in panel.face.hits if hit.key in keys}
        if given in areas:
            eye = _eye_on(panel, list(areas.values()), aspect)
            corners = (_corners(panel, areas.get(number)) for number in (given, right))
            return Question(panel, eye, *corners)
    return None


def _eye_on(panel: Panel, options: list[Area], aspect: float) -> Eye:
    bounds = panel.face.bounds
    top = min(max(area.top for area in options) + _QUESTION, bounds.top)
    shown = bounds._replace(top=top, bottom=min(area.bottom for area in options))
    half = 0.5 * max(shown.top - shown.bottom, (shown.right - shown.left) / aspect) + _MARGIN
    middle = _point(panel, *shown.centre), panel.frame[1]
    return aimed(middle, half * panel.scale, aspect)


def _corners(panel: Panel, area: Area | None) -> tuple[Vec, ...]:
    return (_point(panel, *area[:2]), _point(panel, *area[2:])) if area else ()


def _point(panel: Panel, x: float, y: float) -> Vec:
    return to_world(panel.frame, (x * panel.scale, y * panel.scale, 0.0))
