"""The name and the role over each other player's head."""

from functools import lru_cache

from drillbay.app.hud.team import signs
from drillbay.app.hud.team.roster import Roster
from drillbay.app.hud.words import Voice
from drillbay.formats.mission import Role
from drillbay.kernels.rotation import UPRIGHT
from drillbay.kernels.vector import Vec, distance
from drillbay.render.presence import head_in_view
from drillbay.ui import theme, widgets
from drillbay.ui.direction import isolate
from drillbay.ui.panel import Face, Facing, Panel
from drillbay.ui.sheet import Rect, Sheet, Style

_OVER_THE_EYES, _SCALE, _LEAD = (0.0, 0.16, 0.0), 0.001, 0.2  # m
_NAME, _ROLE = Style(18, bold=True), Style(13.5, theme.MUTED)
_START, _END, _WIDEST, _HEIGHT = 38.0, 12.0, 220.0, 50.0


class HeadTags:
    def __init__(self, roster: Roster, facing: Facing, watching: bool) -> None:
        """One who is only `watching` sees the tag of this seat too."""
        self._roster, self._facing, self._watching = roster, facing, watching
        self._seats: object = None
        self._made: dict[int, Panel] = {}

    def panels(self, viewer: Vec) -> list[Panel]:
        """The furthest first."""
        sim, seats = self._roster.sim, self._roster.seats
        if seats is not self._seats:
            self._seats, self._made = seats, self._make()
        seen = [seat for seat in self._made if head_in_view(sim, seat, viewer)]
        seen.sort(key=lambda seat: -distance(sim.inputs[seat].head.frame[0], viewer))
        return [self._made[seat] for seat in seen]

    def _make(self) -> dict[int, Panel]:
        sim, say, made = self._roster.sim, self._roster.say, {}
        for seat in self._roster.seats if sim.team else ():
            if seat.number != sim.seat or self._watching:
                face = _tag(seat.name, seat.role, seat.state == "speaking", seat.muted, say)
                head, frame = sim.cast.players[seat.number].head, (_OVER_THE_EYES, UPRIGHT)
                made[seat.number] = Panel(face, frame, _SCALE, head, self._facing, _LEAD)
        return made


@lru_cache(maxsize=64)
def _tag(name: str, role: Role, speaking: bool, muted: bool, say: Voice) -> Face:
    """It stands on its origin, and is as wide in every state."""
    lines = (isolate(name), _NAME), (say(role.label), _ROLE)
    width = min(max(Sheet(0, say.rtl).measure(*line) for line in lines), _WIDEST)
    sheet, middle = Sheet(_START + width + _END, say.rtl), (_START / 2 + 2, _HEIGHT / 2)
    sheet.label(lines[0][0], Rect(_START, 1, width, 28), _NAME)
    sheet.label(lines[1][0], Rect(_START, 25, width, 21), _ROLE)
    heard = speaking and not muted
    if speaking or muted:
        signs.loudspeaker(sheet, middle, 11, theme.GOOD if heard else theme.MUTED, not muted)
    else:
        sheet.disc(middle, 8, role.color)
    widgets.card(sheet, _HEIGHT, 12, role.color)
    if heard:
        sheet.box(Rect(0, 0, sheet.width, _HEIGHT).inset(-4, -4), theme.GOOD, 16, outline=4)
    return sheet.face(_HEIGHT, (sheet.width / 2, _HEIGHT))
