"""Tells the trainee what has just happened. It is timed by the simulation, so a replay matches."""

import math
from collections.abc import Iterator
from functools import lru_cache

from drillbay.app.hud.notices import Notice, TeamNews, newest_first
from drillbay.app.hud.window import look, pages, phrases
from drillbay.app.hud.window.look import BODY, MARGIN, SMALL, WIDTH
from drillbay.app.hud.window.messages import Messages, floor_area
from drillbay.app.hud.words import Voice
from drillbay.scenario.events import Event
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.ui import theme, widgets
from drillbay.ui.panel import Face
from drillbay.ui.sheet import Rect, Sheet, Style

_MOST_SHOWN, _LOOK_BACK, _LONGEST = 3, 16, 20.0
_TOLERANCE = 0.05  # m by which a play area may fall short
_COLORS = {"tick": theme.GOOD, "cross": theme.BAD, "warning": theme.WARN, "info": theme.ACCENT}
_TOPICS = {"refused": "proceduralError", "toolError": "proceduralError"}
"""Only the newest of a topic is shown. Any other event's type is its topic."""
_SETTLED = {
    "stepPassed": {"proceduralError", "stepFailed", "sequenceError"},
    "phaseStarted": {"humanFactor", "proceduralError", "stepPassed"},
}
"""The topics that an event makes stale."""


class Toasts:
    def __init__(self, progress: MissionProgress, say: Voice, news: TeamNews | None) -> None:
        self.face: Face | None = None
        """All of them, the newest on top. Its origin is the middle of its top edge."""
        self._progress, self._say, self._messages = progress, say, Messages(progress, say)
        self._news = news
        self._told: tuple[tuple[float, Notice], ...] = ()
        self._worded: dict[int, Notice | None] = {}
        self._shown: tuple[Notice, ...] = ()
        self._count, self._since, self._until = -1, 0.0, 0.0
        self._room: list[tuple[float, Notice]] = []
        """What is said of the trainee's own room, and from when."""
        if area := progress.mission.footprint:
            self._room = [
                (0.0, Notice("info", say.fill(phrases.KEEP_CLEAR, floor_area(area, say))))
            ]

    def compare_play_area(self, area: tuple[float, float], now: float) -> None:
        """The trainee can face either way in it."""
        needed, say = self._progress.mission.footprint, self._say
        sides = zip(sorted(area), sorted(needed or area), strict=True)
        if needed and any(has < wanted - _TOLERANCE for has, wanted in sides):
            title = say.fill(phrases.SMALL_PLAY_AREA, floor_area(area, say))
            mend = say.fill(phrases.SMALL_PLAY_AREA_MEND, floor_area(needed, say))
            self._room, self._count = [(now, Notice("warning", title, mend))], -1

    def update(self, now: float) -> None:
        count, told = len(self._progress.notices), self._news.latest() if self._news else ()
        if count == self._count and told is self._told and self._since <= now < self._until:
            return
        self._count, self._told, self._since, self._until = count, told, now, math.inf
        current: dict[Notice, None] = {}
        candidates = *newest_first(told, self._candidates()), *self._room
        for began, notice in candidates if self._progress.running else ():
            if now < (end := began + min(notice.seconds, _LONGEST)):
                current[notice] = None
                self._until = min(self._until, end)
        # Good news never takes the place of a mistake, nor praise that of something to read.
        kept = sorted(current, key=lambda n: (n.sign in ("tick", "info"), n.is_praise))
        shown = tuple(notice for notice in current if notice in kept[:_MOST_SHOWN])
        if shown != self._shown:
            self._shown, faces = shown, [_toast(notice, self._say.rtl) for notice in shown]
            self.face = pages.joined(look.space(pages.height_of(faces)), faces) if faces else None

    def _candidates(self) -> Iterator[tuple[float, Notice]]:
        """Newest first, without those that a later one has overtaken."""
        events, overtaken = self._progress.notices, set[str]()
        for index in reversed(range(max(0, len(events) - _LOOK_BACK), len(events))):
            event = events[index]
            if (topic := _TOPICS.get(event.type, event.type)) not in overtaken:
                if index not in self._worded:
                    self._worded[index] = self._word(event)
                if notice := self._worded[index]:
                    yield event.t, notice
            overtaken |= {topic, *_SETTLED.get(event.type, ())}

    def _word(self, event: Event) -> Notice | None:
        notice = self._messages.notice(event)
        return self._news.retold(event, notice) if notice and self._news else notice


@lru_cache(maxsize=64)
def _toast(notice: Notice, rtl: bool) -> Face:
    sheet, color, plain = Sheet(WIDTH, rtl), _COLORS[notice.sign], Style(SMALL + 2)
    room = Rect(MARGIN + 50, 12, WIDTH - 2 * MARGIN - 50, 190)
    y = 12 + sheet.paragraph(notice.title, room._replace(height=115), Style(BODY, color, True))
    body = pages.clipped("\n".join((notice.body, *notice.figures)), room.width, plain, rtl, 5)
    height = y + sheet.paragraph(body.strip(), room._replace(y=y), plain) + 12
    widgets.icon(sheet, notice.sign, (MARGIN + 17, height / 2), 17, color)
    widgets.card(sheet, height, 18, color)
    return look.block(sheet, height + look.GAP)
