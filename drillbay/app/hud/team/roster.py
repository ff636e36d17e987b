"""Who is in the team, as one seat's cards show them."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from drillbay.app.hud.choices import Microphone, Mute
from drillbay.app.hud.facility.wording import FacilityWording
from drillbay.app.hud.notices import Wording
from drillbay.app.hud.team import phrases
from drillbay.app.hud.words import Voice
from drillbay.app.team_status import TeamStatus
from drillbay.formats.mission import Role
from drillbay.formats.scene import Text
from drillbay.formats.team import Member, role_refusal, roles_of
from drillbay.sim.simulation import Simulation
from drillbay.ui.direction import isolate, plain
from drillbay.ui.text import measure

State: TypeAlias = Literal["", "loading", "ready", "away", "speaking"]
Hearing: TypeAlias = Literal["off", "on", "failed"]

_WIDEST_NAME = 11.0  # ems
_MOST_NAMED = 3
_GAPS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def brief(text: str, ems: float) -> str:
    """Anyone's text on one line, cut short where it is wider than `ems` in bold."""
    whole = _GAPS.sub(" ", plain(text)).strip()
    kept = whole[: int(4 * ems)]  # which bounds letters that have no width
    while (width := measure(kept, bold=True)) > ems:
        kept = kept[: min(len(kept) - 1, int(len(kept) * ems / width))]
    return whole if kept == whole else f"{kept.rstrip()}…"


class Seat(NamedTuple):
    number: int
    name: str
    """It is fit to be shown."""
    role: Role
    own: bool
    state: State
    muted: bool

    def title(self, say: Voice) -> str:
        return say.fill(phrases.YOU, self.name) if self.own else isolate(self.name)

    def post(self, say: Voice) -> str:
        return say(self.role.label) if self.number else say.fill(phrases.HOST, self.role.label)


class Roster:
    def __init__(
        self, sim: Simulation, status: TeamStatus | None, say: Voice, spectator: bool
    ) -> None:
        """A replay or a screenshot has no `status`, and so no voice and no seat of its own."""
        self.sim, self.status, self.say = sim, status, say
        self.plays = status is not None and not spectator
        """This seat's commands come from these cards."""
        procedure = sim.pack.procedure
        self.wording = (
            FacilityWording(sim.pack, procedure.layout, say)
            if procedure
            else Wording(sim.pack, say)
        )
        self.roles = {role.id: role for role in roles_of(sim.pack)}
        self.seats: tuple[Seat, ...] = ()
        """Those that are taken. It is the same object until one of them changes."""
        self.microphone: Hearing = "off"
        """It has failed if the run has closed it unasked."""
        self._seen: object = None
        self.update()

    def update(self) -> None:
        sim = self.sim
        status = self.status or TeamStatus([*sim.team], seat=-1, waiting=False)
        if status.microphone or self.microphone == "on":
            self.microphone = "on" if status.microphone else "failed"
        members = (*status.seats,) if status.waiting else sim.team
        gone = status.away | sim.progress.crew.away
        sets = status.loading, gone, status.speaking, status.muted
        loading, away, speaking, muted = frozen = tuple(map(frozenset, sets))
        if (seen := (members, frozen, status.waiting)) == self._seen:
            return

        def seat(number: int, member: Member) -> Seat:
            state: State = "ready" if status.waiting else ""
            if number in loading | away:
                state = "loading" if number in loading else "away"
            elif number in speaking:
                state = "speaking"
            name = brief(member.name, _WIDEST_NAME) or self.say.fill(phrases.PLAYER, number + 1)
            own = number == status.seat
            return Seat(number, plain(name), self.roles[member.role], own, state, number in muted)

        self._seen = seen
        self.seats = tuple(seat(number, each) for number, each in enumerate(members) if each)

    def press(self, key: Mute | Microphone) -> None:
        if self.status is None:
            return
        if isinstance(key, Mute):
            self.status.muted ^= {key.seat}
        else:
            self.status.microphone, self.microphone = not self.status.microphone, "off"
        self.update()

    def free_roles(self) -> tuple[Role, ...]:
        """Those that the next to join may ask for."""
        places = len(self.status.seats) if self.status else 0
        taken, pack = [seat.role.id for seat in self.seats], self.sim.pack
        free = (id for id in self.roles if role_refusal(pack, places, taken, id) is None)
        return tuple(self.roles[id] for id in free)

    def listed(self, names: Iterable[str], between: Text = phrases.COMMA) -> str:
        return self.say(between).join(map(isolate, names))

    def names(self) -> str:
        """Short enough for a result."""
        first, *rest = names = [seat.name for seat in self.seats] or [""]
        if len(names) > _MOST_NAMED:
            return self.say.fill(phrases.AND_MORE, first, len(rest))
        return self.listed(names)
