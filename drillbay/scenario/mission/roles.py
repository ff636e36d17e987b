"""Who may do a task."""

from collections.abc import Collection

from drillbay.formats.mission import INSTRUCTOR, ROLES, Permit
from drillbay.scenario.crew import Crew


def acting_role(
    permit: Permit, held: Collection[str] = ROLES, present: Collection[str] = ROLES
) -> str | None:
    """The role, of those `held`, in which a person may act. A lone trainee holds them all."""
    allowed = [*(permit.roles or ROLES), INSTRUCTOR]
    if permit.fallback and not any(role in present for role in permit.roles):
        allowed.insert(0, permit.fallback)
    return next((role for role in allowed if role in held), None)


def role_in_team(permit: Permit, crew: Crew, seat: int) -> str | None:
    """A team that has nobody for a task, even away, leaves it to anybody, in the task's role."""
    roles = {member.role for member in crew.team}
    if acting_role(permit, roles, roles) is None:
        return permit.roles[0]
    return acting_role(permit, (crew.team[seat].role,), crew.present)
