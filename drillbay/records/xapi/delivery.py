"""Empties the outbox into a store. A statement leaves it only on the store's own word."""

import json
from collections import Counter
from collections.abc import Sequence

from drillbay.errors import DeviceError
from drillbay.records.xapi.client import Answer, Client
from drillbay.records.xapi.comparison import same_statement
from drillbay.records.xapi.endpoint import ENDPOINT, PASSWORD, USERNAME
from drillbay.records.xapi.outbox import Entry, Outbox, State

BATCH = 50


class Delivery:
    def __init__(self, outbox: Outbox, client: Client, store: str) -> None:
        self._outbox, self._client, self._store = outbox, client, store
        self.counts: Counter[State] = Counter()
        self.last_rejection = ""

    def run(self) -> None:
        """Call it in one's turn. After a `DeviceError`, all that is not counted still waits."""
        while batch := self._outbox.waiting(self._store, BATCH):
            if broken := [entry for entry in batch if not entry.intact]:
                self._settle(broken, "rejected", "it is damaged in the outbox, and was not sent")
            else:
                self._send(batch)

    def _send(self, batch: Sequence[Entry]) -> None:
        answer = self._client.post([entry.statement for entry in batch])
        if answer.status in (200, 204):
            self._accepted(batch, answer)
        elif answer.status not in (400, 409, 413, 422):
            raise self._refusal(answer)
        elif half := len(batch) // 2:
            self._send(batch[:half])
            self._send(batch[half:])
        elif answer.status == 409:
            self._conflict(batch[0])
        else:
            self._settle(batch, "rejected", f"the store answered {self._client.quote(answer)}")

    def _accepted(self, batch: Sequence[Entry], answer: Answer) -> None:
        listed = [] if answer.status == 204 else answer.json
        ids = {str(id).lower() for id in listed} if isinstance(listed, list) else set()
        stored = [entry for entry in batch if entry.id in ids]
        if not stored and listed != []:  # A portal's login page is a 200 too.
            raise DeviceError(
                f"{ENDPOINT}: what answers there does not list the statements that it stored, so "
                "it is no learning record store. Check the address, and any network login."
            )
        if len(batch) == 1:
            self._settle(batch, "delivered")
            return
        self._settle(stored, "delivered")
        # 204 says that the store had one of them already, and not what it did with the rest.
        for entry in batch:
            if entry.id not in ids:
                self._send([entry])

    def _conflict(self, entry: Entry) -> None:
        """The store has this id. Some stores say 409 even where the statement is the same."""
        answer = self._client.get(entry.id)
        theirs = answer.json if answer.status == 200 else None
        if isinstance(theirs, dict) and isinstance(theirs.get("statements"), list):
            theirs = next(iter(theirs["statements"]), None)  # Ralph wraps it.
        if not isinstance(theirs, dict) or str(theirs.get("id")).lower() != entry.id:
            why = f"the store has its id, but answered {answer.status} when asked to show it"
            self._settle([entry], "unconfirmed", why)
        elif same_statement(json.loads(entry.statement), theirs):
            self._settle([entry], "delivered")
        else:
            self._settle([entry], "rejected", "the store has a different statement with its id")

    def _settle(self, entries: Sequence[Entry], state: State, reason: str = "") -> None:
        self._outbox.settle(entries, state, reason)
        self.counts[state] += len(entries)
        if state == "rejected":
            self.last_rejection = reason

    def _refusal(self, answer: Answer) -> DeviceError:
        if answer.status in (401, 403):
            return DeviceError(
                f"{USERNAME}, {PASSWORD}: the store answers {self._client.quote(answer)}. Set them "
                "to credentials that may write statements, and send again."
            )
        cause = self._client.quote(answer)
        if 300 <= answer.status < 400:
            cause = f"{answer.status}, a redirect, which is never followed"
        return DeviceError(
            f"{ENDPOINT}: the store answers {cause}. Set it to the store's own xAPI address, and "
            "send the attempts again."
        )
