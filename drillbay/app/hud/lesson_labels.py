"""A demonstration's writing: the name over its ghost, and its subtitle over the work."""

from drillbay.app.hud.words import Voice
from drillbay.components.errand import Ghost
from drillbay.formats.scene import Text
from drillbay.kernels.rotation import UPRIGHT, Frame
from drillbay.kernels.vector import ZERO
from drillbay.render.presence import is_guided
from drillbay.scenario.mission.lesson import Lesson, Tutor, lesson_for
from drillbay.scenario.stage import Stage
from drillbay.sim.simulation import Simulation
from drillbay.ui import theme, widgets
from drillbay.ui.panel import ON_TOP, Face, Facing, Panel
from drillbay.ui.sheet import CENTRE, Rect, Sheet, Style

TAKE_FROM = Text("take from: {}", "مكان الالتقاط: {}")
_SCALE = 0.0009
_NAME, _SLOT = Style(17, bold=True, align=CENTRE), Style(15, theme.WARN, True, CENTRE)
_SUBTITLE = Style(17, align=CENTRE)
_MARGIN, _STEM, _GAP = 10.0, 20.0, 6.0
_WIDEST_NAME, _WIDEST_SUBTITLE, _TALLEST = 260.0, 380.0, 135.0


class LessonLabels:
    def __init__(self, sim: Simulation, say: Voice, facing: Facing) -> None:
        """Every lesson's text is laid out now, since that takes longer than a frame can spare."""
        self._sim, self._say, self._facing = sim, say, facing
        scene = sim.pack.scene
        buttons = (button for panel in scene.panels for button in panel.buttons)
        self._names = {spec.id: spec.label for spec in scene.objects}
        self._names |= {button.id: button.label for button in buttons}
        stage = Stage(sim.world, sim.cast)
        self._made: dict[tuple[int, str, str], list[Panel]] = {}
        self._tutor = Tutor(stage)
        for task in sim.pack.mission.tasks if sim.pack.mission else ():
            if task.kind == "goal":
                self._panels_of(lesson_for(stage, task))

    def panels(self, head: Frame) -> list[Panel]:
        sim = self._sim
        if sim.mission is None or not is_guided(sim):
            return []
        return self._panels_of(self._tutor.playing(sim.mission, sim.time))

    def _panels_of(self, lesson: Lesson | None) -> list[Panel]:
        if lesson is None:
            return []
        key = lesson.task.index, lesson.item, lesson.slot.id if lesson.slot else ""
        if key not in self._made:
            self._made[key] = self._make(lesson)
        return self._made[key]

    def _make(self, lesson: Lesson) -> list[Panel]:
        say, (ghost, work) = self._say, self._sim.world.rows(Ghost).tolist()
        name = say(self._names.get(lesson.item, Text()))
        slot = say.fill(TAKE_FROM, lesson.slot.label) if lesson.slot else ""
        tag = _name_tag(name, slot, say.rtl) if name or slot else None
        text = say(lesson.task.step.instruction)
        subtitle = _subtitle(text, say.rtl, tag.bounds.top + _GAP if tag else _STEM)
        # A name that comes down from above passes behind the subtitle.
        faces = (tag, ghost), (subtitle if text else None, work)
        return [
            Panel(face, (ZERO, UPRIGHT), _SCALE, row, self._facing, ON_TOP, hides_guides=True)
            for face, row in faces
            if face
        ]


def _name_tag(name: str, slot: str, rtl: bool) -> Face:
    """It stands on a stem, whose foot is its origin."""
    lines = [(text, style) for text, style in ((name, _NAME), (slot, _SLOT)) if text]
    width = min(max(Sheet(0, rtl).measure(*line) for line in lines), _WIDEST_NAME)
    sheet, height = Sheet(width + 2 * _MARGIN, rtl), 3.5
    for text, style in lines:
        height += sheet.paragraph(text, Rect(_MARGIN, height, width, 0.5 * _TALLEST), style)
    height += 3.5
    widgets.card(sheet, height, 8, theme.ACCENT)
    foot = sheet.width / 2, height + _STEM
    sheet.line((foot[0], height), foot, 1.2, theme.ACCENT, cap=False)
    return sheet.face(height, foot)


def _subtitle(text: str, rtl: bool, clearance: float) -> Face:
    """It stands `clearance` above its origin, where the name comes to rest."""
    width = min(Sheet(0, rtl).measure(text, _SUBTITLE), _WIDEST_SUBTITLE)
    sheet = Sheet(width + 2 * _MARGIN, rtl)
    height = 12 + sheet.paragraph(text, Rect(_MARGIN, 6, width, _TALLEST), _SUBTITLE)
    sheet.ground(Rect(0, 0, sheet.width, height), theme.INK, 8)
    return sheet.face(height, (sheet.width / 2, height + clearance))
