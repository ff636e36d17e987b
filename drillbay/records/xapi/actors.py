"""The people of an attempt, as agents."""

from typing import Any
from uuid import UUID

from drillbay.formats.mission import INSTRUCTOR
from drillbay.formats.team import Member
from drillbay.records.format import Header
from drillbay.records.xapi.activities import Json
from drillbay.records.xapi.iris import Iris


class Actors:
    def __init__(self, header: Header, registration: UUID, iris: Iris) -> None:
        self._home, self._in_team = iris.base, bool(header.team)
        self._members = header.team or (Member(header.trainee, ""),)
        self._agents: list[Json] = []
        accounts: list[str] = []
        for seat, member in enumerate(self._members):
            account = header.participant_in(seat) or member.name.strip()
            # Two people must never share an account, be they nameless or namesakes.
            if not account or account in accounts:
                account = f"{account or 'anonymous'}-{registration}-{seat}"
            accounts.append(account)
            self._agents.append(self._agent(account, member.name.strip()))
        seats = range(len(self._members))
        self.trainees = [s for s in seats if self._members[s].role != INSTRUCTOR] or list(seats)
        """Their seats. Each of them gets the result."""
        self._instructors = [self._agents[seat] for seat in seats if seat not in self.trainees]
        self._team = {
            **self._agent(f"team-{registration}", ""),
            "objectType": "Group",
            "member": [self._agents[seat] for seat in self.trainees],
        }
        self.inspector = self._agent("drillbay-virtual-inspector", "Virtual inspector")

    def at(self, seat: Any) -> Json:
        """What no one player caused is the whole team's doing."""
        if self._is_seat(seat):
            return self._agents[int(seat)]
        return self._team if len(self.trainees) > 1 else self._agents[self.trainees[0]]

    def role(self, seat: Any) -> str:
        return self._members[int(seat)].role if self._is_seat(seat) else ""

    def beside(self, actor: Json) -> Json:
        """The `team` and the `instructor` of a context, which do not repeat the actor."""
        beside: Json = {}
        if self._in_team and actor != self._team:
            beside["team"] = self._team
        # xAPI allows a group of instructors, but Ralph's model does not.
        if self._instructors and actor not in self._instructors:
            beside["instructor"] = self._instructors[0]
        return beside

    def _is_seat(self, seat: Any) -> bool:
        return seat in range(len(self._members))

    def _agent(self, account: str, name: str) -> Json:
        named = {"name": name} if name else {}
        return {
            "objectType": "Agent",
            **named,
            "account": {"homePage": self._home, "name": account},
        }
