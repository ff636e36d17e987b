"""The UUID of an attempt. Stores keep it for good, so how it is derived may never change."""

import hashlib
import json
from uuid import UUID, uuid5

from drillbay.records.attempt import Attempt

_NAMESPACE = UUID("6d1f0c52-7a3e-4b89-9c47-e2b58d03a6f1")


def registration_of(attempt: Attempt) -> UUID:
    """From what the file holds, and not from its name.

    The header alone would not do, since a class can start one pack in the same second with no
    names. The state hashes tell any two people's movements apart.
    """
    header = attempt.header
    facts = [
        [header.started, header.pack_id, revision_of(attempt), header.app_version, header.solver],
        [header.seed, header.difficulty, header.language, sorted(header.marks)],
        [header.trainee, header.participant, header.condition],
        [[member.name, member.role, member.played_by] for member in header.team],
        [[tick, event.as_dict()] for tick, event in attempt.events],
        [attempt.checkpoints[tick] for tick in sorted(attempt.checkpoints)],
        [attempt.ticks, attempt.result["state_hash"] if attempt.result else None],
    ]
    return uuid5(_NAMESPACE, _digest(facts))


def revision_of(attempt: Attempt) -> str:
    """It changes with the pack's text, and with any override."""
    source = attempt.header.source
    return _digest([source.text.replace("\r\n", "\n"), source.overrides])[:16]


def _digest(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()
