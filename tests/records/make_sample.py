"""Records the attempts that pin today's solver: `python -m tests.records.make_sample`.

Run it only after raising `SOLVER`. Each `format-N.attempt` beside them stands for the attempts that
users already have, and is never made again.
"""

import contextlib
import sys
import tempfile
from pathlib import Path

from drillbay.app.cli import main
from drillbay.components.input import Command
from drillbay.records.attempt import read_attempt
from drillbay.records.format import Header
from drillbay.records.recorder import Recorder
from drillbay.sim.simulation import SOLVER
from tests.support.bench import thing
from tests.support.crew import seat_people, write
from tests.support.missions import Technician
from tests.support.small_pack import SMALL, small_pack, small_text

SAMPLE = Path(__file__).resolve().parent / "files" / "format-1.attempt"
TODAYS = SAMPLE.with_name("todays-solver.attempt")
TODAYS_TEAM = SAMPLE.with_name("todays-team.attempt")

_MOTOR = {"effort": 1, "rate": 2, "target": 3}
_BODIES = [
    *(thing(f"box-{n}", (-0.5, 0.031 + 0.07 * n, -0.2), dynamic=True) for n in range(3)),
    thing("can", (0.5, 0.3, -0.2), "cylinder", (0.02, 0.1), dynamic=True, spin=[3, 1, 2]),
    thing("paddle", (-0.43, 0.1, -0.2), size=(0.02, 0.02, 0.12))
    | {"joint": {"type": "hinge", "motor": _MOTOR}},
]


def record_a_team(path):
    """A technician does the small drill, and an instructor takes five points off."""
    pack = small_pack()
    technician, instructor = seat_people(Technician, pack, "technician", "instructor")
    sim = technician.sim.shared
    header = Header(pack.id, pack.source, trainee=sim.team[0].name, team=sim.team)
    recorder = Recorder(path, header, sim, real_time=False)
    technician.sim.after_tick = instructor.sim.after_tick = recorder.capture
    technician.grab("block")
    technician.move((-0.1, 0.03, 0.2))
    technician.let_go()
    write(instructor, "Too slow", Command.MARK, -5)
    technician.click("bell")
    recorder.end()
    recorder.close()


if __name__ == "__main__":
    if TODAYS.exists() and read_attempt(TODAYS).header.solver == SOLVER:
        sys.exit("Raise SOLVER first: attempts of this solver must go on verifying.")
    for path in (TODAYS, TODAYS_TEAM):
        path.unlink(missing_ok=True)
    record_a_team(TODAYS_TEAM)
    # From inside the folder, so that the attempt holds no path of this computer's.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        text = small_text(objects=SMALL["objects"] + _BODIES)
        Path("small.json").write_text(text, encoding="utf-8")
        sys.exit(main(["run", "small.json", "--headless", "--autopilot", "--record", str(TODAYS)]))
