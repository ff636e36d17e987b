"""Several people in one attempt: the roles that a pack offers, and who may hold them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from drillbay.components.input import MOST_PLAYERS as MOST_PLAYERS
from drillbay.formats.mission import INSTRUCTOR, TECHNICIAN, USUAL_ROLES, Role
from drillbay.formats.pack import Pack
from drillbay.formats.problems import quoted
from drillbay.formats.scene import Text

OPERATOR = "operator"
PlayedBy: TypeAlias = Literal["person", "autopilot", "input_file"]

_USUAL = {role.id: role for role in USUAL_ROLES}
_FIELD = replace(_USUAL[TECHNICIAN], label=Text("Field technician", "الفني الميداني"))
_OPERATOR = Role(OPERATOR, Text("Control room operator", "مشغّل غرفة التحكم"), (0.3, 0.8, 0.75))


@dataclass(frozen=True)
class Member:
    name: str
    role: str
    played_by: PlayedBy = "person"


Team: TypeAlias = tuple[Member, ...]
"""In the order of their seats, the host's first. It is empty for a lone trainee."""


def roles_of(pack: Pack) -> tuple[Role, ...]:
    """In the order in which they are given to those who ask for none."""
    if pack.mission:
        return pack.mission.roles
    if pack.procedure:
        return _FIELD, *((_OPERATOR,) if pack.procedure.cooperative else ()), _USUAL[INSTRUCTOR]
    # A step module's steps are shared, so its roles are only names.
    return tuple(
        role if role.id == INSTRUCTOR else replace(role, most=MOST_PLAYERS) for role in USUAL_ROLES
    )


def size_refusal(pack: Pack, players: int) -> str | None:
    """Why a team of so many cannot play it."""
    least, most = pack.mission.mode.participants if pack.mission else (1, MOST_PLAYERS)
    most = min(most, MOST_PLAYERS, sum(role.most for role in roles_of(pack)))
    if least <= players <= most:
        return None
    what = f"mode {quoted(pack.mission.mode.id)} of" if pack.mission else "the pack"
    refusal = f"{what} {quoted(pack.id)} is for {least} to {most} players, not {players}."
    if pack.procedure and not pack.procedure.cooperative:
        return f"{refusal} An operator needs --set settings.cooperative=true."
    return refusal


def role_refusal(pack: Pack, players: int, taken: Sequence[str], role: str) -> str | None:
    """Why one more of `players` cannot hold `role`, where others hold those in `taken`."""
    roles = {each.id: each for each in roles_of(pack)}
    if role not in roles:
        if role == OPERATOR and pack.procedure:
            return "this scenario has no operator. Host it with --set settings.cooperative=true."
        return f"this pack has no role {quoted(role)}. Choose from {', '.join(roles)}."
    if len(taken) >= players:
        return f"all {players} places are taken."
    if taken.count(role) >= roles[role].most:
        free = ", ".join(id for id, each in roles.items() if taken.count(id) < each.most)
        return f"the role {role} is taken. Choose from {free}."
    seats_left = players - len(taken) - 1
    if pack.procedure and TECHNICIAN not in (*taken, role) and not seats_left:
        return f"the last place is the {TECHNICIAN}'s, since the scenario needs one."
    return None


def free_role(pack: Pack, players: int, taken: Sequence[str]) -> str | None:
    """The one for a player who asks for none."""
    ids = (role.id for role in roles_of(pack))
    return next((id for id in ids if role_refusal(pack, players, taken, id) is None), None)


def technician_seat(team: Team) -> int:
    """The first who holds that role, or else the host's."""
    return next((seat for seat, member in enumerate(team) if member.role == TECHNICIAN), 0)
