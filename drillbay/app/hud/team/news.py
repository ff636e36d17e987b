"""Tells a player what the others have done. Like all notices, it is timed by the simulation."""

from collections.abc import Iterable

from drillbay.app.hud.notices import Notice
from drillbay.app.hud.team import duties, phrases
from drillbay.app.hud.team.mark_entry import signed
from drillbay.app.hud.team.roster import Roster, brief
from drillbay.formats.mission import Permit
from drillbay.scenario.events import Event

TYPES = frozenset(
    {"playerLeft", "playerRejoined", "instructorSkip", "instructorMark", "roleRefused"}
)
_PRIVATE = frozenset({"roleRefused", "refused", "blocked"})
"""These answer a try, and mean nothing to one who did not make it."""
_KEPT, _LOOK_BACK = 8, 200
_LONGEST_NOTE = 90.0  # ems


def news_of(roster: Roster | None) -> "News | None":
    return News(roster) if roster else None


class News:
    def __init__(self, roster: Roster) -> None:
        self._roster, self._say = roster, roster.say
        self._progress: object = None
        self._heard = 0
        self._told: dict[object, tuple[float, Notice]] = {}
        self._latest: tuple[tuple[float, Notice], ...] = ()

    def latest(self) -> tuple[tuple[float, Notice], ...]:
        """Each with its time. Of one player's comings and goings there is only the last."""
        sim = self._roster.sim
        events = sim.events
        if sim.progress is not self._progress:
            self._progress, self._told, self._latest = sim.progress, {}, ()
            self._heard = 0
        if (count := len(events)) != self._heard:
            first, self._heard = max(self._heard, count - _LOOK_BACK), count
            for event in events[first:]:
                if event.type in TYPES and self._concerns(event):
                    self._tell(event)
        return () if sim.finished else self._latest

    def retold(self, event: Event, notice: Notice) -> Notice | None:
        """One of a lone trainee's notices, as this seat should have it."""
        if not self._concerns(event):
            return None
        if notice.sign in ("tick", "info") or event.fields.get("player") in (None, self._own):
            return notice
        by = self._say.fill(phrases.BY, self._name(event))
        return notice._replace(body="\n".join(filter(None, (by, notice.body))))

    def notice(self, event: Event) -> Notice:
        """Of an event of one of the `TYPES`."""
        say, fields, name = self._say, event.fields, self._name(event)
        match event.type:
            case "playerLeft":
                return Notice("warning", say.fill(phrases.LEFT, name))
            case "playerRejoined":
                return Notice("info", say.fill(phrases.REJOINED, name))
            case "instructorSkip":
                way = fields["direction"]
                body = self._skipped(fields["step"], way)
                return Notice("info", say.fill(phrases.STEPPED[way], name), body)
            case "instructorMark":
                points, note = fields["delta"], brief(fields["note"], _LONGEST_NOTE)
                title = say.fill(
                    phrases.MARKED if points else phrases.REMARKED, name, signed(points)
                )
                return Notice("warning" if points < 0 else "info", title, note)
        return self._refusal(event, fields["roles"])

    @property
    def _own(self) -> int | None:
        return self._roster.status.seat if self._roster.status else None

    def _concerns(self, event: Event) -> bool:
        player, own = event.fields.get("player"), self._own
        if own is None or player is None:
            return True
        if event.type in ("playerLeft", "playerRejoined"):
            return bool(player != own)
        return event.type not in _PRIVATE or player == own

    def _tell(self, event: Event) -> None:
        topic = {"playerLeft": "playerRejoined", "instructorMark": event.t}.get(event.type)
        key = topic or event.type, event.fields["player"]
        self._told.pop(key, None)
        self._told[key] = event.t, self.notice(event)
        self._told = dict(list(self._told.items())[-_KEPT:])
        self._latest = tuple(self._told.values())

    def _refusal(self, event: Event, roles: Iterable[str]) -> Notice:
        roster, say, mission = self._roster, self._say, self._roster.sim.mission
        task = mission.task_of(event) if mission else None
        whose = duties.awaited(roster, task.permit if task else Permit(tuple(roles)))
        notice = Notice(
            "warning", say.fill(phrases.NOT_YOURS, whose), say(task.label) if task else ""
        )
        return self.retold(event, notice) or notice

    def _name(self, event: Event) -> str:
        return self._roster.seats[int(event.fields["player"])].name

    def _skipped(self, left: str, way: str) -> str:
        """A facility has a notice of its own that names the step."""
        pack = self._roster.sim.pack
        if pack.procedure:
            return ""
        ids = [step.id for step in pack.steps]
        step = left if way == "forward" else ids[ids.index(left) - 1]
        return self._say.fill(phrases.STEPPED_OVER[way], self._roster.wording.title(step))
