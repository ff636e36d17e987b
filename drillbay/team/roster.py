"""The lobby's rules: who gets which seat, when the attempt begins, and who may come back."""

from dataclasses import dataclass, replace

from drillbay.formats.pack import Pack
from drillbay.formats.problems import quoted
from drillbay.formats.team import Member, PlayedBy, Team, free_role, role_refusal, roles_of
from drillbay.team.greeting import Hello
from drillbay.team.messages import Breach, Kind, Refusal, Said, listed

_AS: dict[PlayedBy, str] = {
    "person": "in person",
    "autopilot": "with --autopilot",
    "input_file": "with --input",
}


@dataclass(frozen=True)
class Seating:
    """The roster at one moment, as every player is told it."""

    seats: tuple[Member | None, ...]
    loading: frozenset[int] = frozenset()
    away: frozenset[int] = frozenset()

    def message(self) -> bytes:
        states = {"loading": sorted(self.loading), "away": sorted(self.away)}
        return Kind.SEATING.saying(seats=listed(self.seats), **states)

    @staticmethod
    def read(payload: bytes) -> "Seating":
        said = Said.of(payload)
        seats = said.members("seats")
        loading, away = (frozenset(said.items(key, int)) for key in ("loading", "away"))
        if not all(0 <= seat < len(seats) for seat in loading | away):
            raise Breach("it names a seat that does not exist")
        return Seating(seats, loading, away)

    def likely_team(self, pack: Pack) -> Team:
        """For the scene behind the lobby: the empty seats have the roles that would be given."""
        taken, team = [member.role for member in self.seats if member], []
        for member in self.seats:
            if member is None:
                taken.append(free_role(pack, len(self.seats), taken) or roles_of(pack)[0].id)
            team.append(member or Member("", taken[-1]))
        return tuple(team)


def called(member: Member) -> str:
    return f"{member.name} ({member.role})" if member.name else f"the {member.role}"


class Roster:
    def __init__(self, pack: Pack, players: int, host: Hello) -> None:
        """Raises `Refusal` if the host cannot have its role."""
        self._pack = pack
        self._seats: list[Member | None] = [None] * players
        self._loading: set[int] = set()
        self._away: set[int] = set()
        self.begun = False
        self.admit(host)

    @property
    def seating(self) -> Seating:
        return Seating(tuple(self._seats), frozenset(self._loading), frozenset(self._away))

    def member(self, seat: int) -> Member:
        member = self._seats[seat]
        assert member is not None
        return member

    def admit(self, hello: Hello) -> int:
        """Gives a seat, which is then loading. Raises `Refusal`."""
        seat = self._old_seat(hello) if self.begun else self._new_seat(hello)
        self._loading.add(seat)
        return seat

    def held_by(self, hello: Hello) -> list[int]:
        """The guests' seats whose players this may be."""
        return [
            seat
            for seat, member in enumerate(self._seats)
            if seat and member and member.name == hello.name
            if hello.role in (None, member.role)
            if hello.played_by in (None, member.played_by)
        ]

    def ready(self, seat: int, played_by: PlayedBy) -> None:
        """Raises `Refusal`. The attempt's marks were fixed when it began."""
        member = self.member(seat)
        if self.begun and played_by != member.played_by:
            raise Refusal(f"{called(member)} played {_AS[member.played_by]}. Rejoin in that way.")
        self._seats[seat] = replace(member, played_by=played_by)
        self._loading.discard(seat)
        self._away.discard(seat)

    def leave(self, seat: int) -> None:
        self._loading.discard(seat)
        if self.begun:
            self._away.add(seat)
        else:
            self._seats[seat] = None

    def begin(self) -> Team | None:
        """The team, if the lobby is full and all have loaded."""
        if self.begun or self._loading or None in self._seats:
            return None
        self.begun = True
        return tuple(filter(None, self._seats))

    def _new_seat(self, hello: Hello) -> int:
        pack, players = self._pack, len(self._seats)
        taken = [member.role for member in self._seats if member]
        role = hello.role or free_role(pack, players, taken) or roles_of(pack)[0].id
        if refusal := role_refusal(pack, players, taken, role):
            raise Refusal(refusal)
        seat = self._seats.index(None)
        self._seats[seat] = Member(hello.name, role, hello.played_by or "person")
        return seat

    def _old_seat(self, hello: Hello) -> int:
        empty = sorted(self._away - self._loading)
        for seat in self.held_by(hello):
            if seat in empty:
                return seat
        if not empty:
            raise Refusal(f"the attempt has begun, and all {len(self._seats)} places are taken.")
        ways = "; or ".join(_way_back(self.member(seat)) for seat in empty)
        raise Refusal(f"the attempt has begun, so only who has left can join, as before: {ways}.")


def _way_back(member: Member) -> str:
    name = f"--trainee {quoted(member.name)}" if member.name else "no --trainee"
    return f"--role {member.role}, {name}, {_AS[member.played_by]}"
