"""Who may do a task."""

from collections.abc import Collection

from drillbay.formats.mission import INSTRUCTOR, ROLES, Permit


def acting_role(
    permit: Permit, held: Collection[str] = ROLES, present: Collection[str] = ROLES
) -> str | None:
    """The role, of those `held`, in which a person may act. A lone trainee holds them all."""
    allowed = [*(permit.roles or ROLES), INSTRUCTOR]
    if permit.fallback and not any(role in present for role in permit.roles):
        allowed.insert(0, permit.fallback)
    return next((role for role in allowed if role in held), None)
