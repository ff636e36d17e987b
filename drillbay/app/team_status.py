"""What a team run and its display tell each other, outside the simulation."""

from dataclasses import dataclass, field

from drillbay.formats.team import Member


@dataclass
class TeamStatus:
    seats: list[Member | None]
    """None where nobody has joined yet."""
    seat: int
    """This player's."""
    waiting: bool = True
    """The lobby is open, and the attempt has not begun."""
    loading: set[int] = field(default_factory=set)
    """The seats of those who have joined, and cannot play yet."""
    away: set[int] = field(default_factory=set)
    speaking: set[int] = field(default_factory=set)
    host_lost: bool = False

    # The display sets these two, and the run obeys.
    microphone: bool = False
    muted: set[int] = field(default_factory=set)
    """The seats that this player does not want to hear."""
