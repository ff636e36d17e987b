"""Says whose a mission's task is, now that these players are here."""

from drillbay.app.hud.team import phrases
from drillbay.app.hud.team.roster import Roster, Seat
from drillbay.formats.mission import INSTRUCTOR, Permit
from drillbay.formats.scene import Color
from drillbay.ui.direction import plain


def holders(roster: Roster, permit: Permit) -> list[Seat]:
    """An instructor may do anything, and so counts only where named, or where nobody else may."""
    progress = roster.sim.mission
    if progress is None or not permit.roles:
        return []
    here = (seat for seat in roster.seats if seat.number not in progress.crew.away)
    able = [seat for seat in here if progress.acting_role(permit, seat.number)]
    named = INSTRUCTOR in permit.roles
    return [seat for seat in able if named or seat.role.id != INSTRUCTOR] or able


def whose(roster: Roster, permit: Permit) -> tuple[tuple[str, Color], ...]:
    """As a row's tags. Where nobody here may act, they are the roles that are missing."""
    say, roles, tags = roster.say, [roster.roles[id] for id in permit.roles], []
    able = holders(roster, permit)
    if len({seat.role.id for seat in able}) > 1 and not any(seat.role in roles for seat in able):
        return ((say.fill(phrases.IN_PLACE_OF, phrases.ANYONE, roles[0].label), roles[0].color),)
    for seat in able:
        if seat.role in roles:
            text = say.fill(phrases.HOLDER, seat.title(say), seat.role.label)
        else:
            text = say.fill(phrases.IN_PLACE_OF, seat.title(say), roles[0].label)
        tags.append((text, seat.role.color))
    return tuple(tags) or tuple((say(role.label), role.color) for role in roles)


def awaited(roster: Roster, permit: Permit) -> str:
    """Their names, or else their roles."""
    names = [seat.name for seat in holders(roster, permit)]
    roles = [roster.say(roster.roles[id].label) for id in permit.roles]
    return plain(roster.listed(names or roles, phrases.OR))
