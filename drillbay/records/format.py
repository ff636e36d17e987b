"""The attempt file's tables and what describes an attempt. `docs/attempts.md` explains them."""

from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime

from drillbay import __version__
from drillbay.formats.mission import Difficulty
from drillbay.formats.pack import Pack, PackSource
from drillbay.formats.scene import Language
from drillbay.formats.team import Team
from drillbay.sim.simulation import SOLVER, Simulation

FORMAT = 3
APPLICATION_ID = int.from_bytes(b"DRLB")

TABLES = (
    "CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE files (name TEXT PRIMARY KEY, content BLOB NOT NULL)",
    "CREATE TABLE inputs (tick INTEGER PRIMARY KEY, count INTEGER NOT NULL, data BLOB NOT NULL)",
    "CREATE TABLE samples (tick INTEGER PRIMARY KEY, count INTEGER NOT NULL, data BLOB NOT NULL)",
    "CREATE TABLE events (number INTEGER PRIMARY KEY, tick INTEGER NOT NULL, event TEXT NOT NULL)",
    "CREATE TABLE checkpoints (tick INTEGER PRIMARY KEY, state_hash TEXT NOT NULL)",
    "CREATE TABLE states (tick INTEGER NOT NULL, component TEXT NOT NULL, data BLOB NOT NULL)",
)
MODEL_PREFIX = "model:"
"""Of a model's name in `files`."""
SAMPLE_WIDTH = 8
"""A position, a quaternion and a value."""

AUTOPILOT, INPUT_FILE = "autopilot", "input_file"
SOLO_PRACTICE, ASSISTED = "solo_practice", "assisted"
PARTIAL, LEFT_EARLY = "partial", "left_early"
MARKS = (AUTOPILOT, INPUT_FILE)
"""Each says that the attempt was not simply a person's own work."""


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


@dataclass(frozen=True)
class Header:
    """All that is known of an attempt before its first tick."""

    pack_id: str
    source: PackSource
    seed: int = 0
    difficulty: Difficulty = "guided"
    language: Language = "en"
    trainee: str = ""
    marks: tuple[str, ...] = ()
    solver: int = SOLVER
    app_version: str = __version__
    started: str = field(default_factory=now)
    participant: str = ""
    condition: str = ""
    """Of a study."""
    team: Team = ()
    seat: int = 0
    """Of the player who recorded it. With any but the host's, it is a guest's copy."""

    def simulation(self, pack: Pack, seat: int = 0) -> Simulation:
        """At its start, as the player in `seat` has it."""
        return Simulation(pack, self.seed, self.difficulty, team=self.team, seat=seat)

    def participant_in(self, seat: int) -> str:
        """Only the player who recorded it has one."""
        return self.participant if seat == self.seat else ""

    def describe(self) -> dict[str, object]:
        """What every result and export says of whose attempt it is, and how it was made."""
        return {
            "pack": self.pack_id,
            "trainee": self.trainee,
            "participant": self.participant,
            "condition": self.condition,
            "seed": self.seed,
            "difficulty": self.difficulty,
            "overrides": list(self.source.overrides),
            "plugins": [stamp._asdict() for stamp in self.source.plugins],
            **({"team": [asdict(member) for member in self.team]} if self.team else {}),
            **{mark: mark in self.marks for mark in (*MARKS, *self.marks)},
        }
