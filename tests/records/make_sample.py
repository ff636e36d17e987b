"""Records the attempt that pins today's solver: `python -m tests.records.make_sample`.

Run it only after raising `SOLVER`. `format-1.attempt` beside it stands for the attempts that users
already have, and is never made again.
"""

import contextlib
import sys
import tempfile
from pathlib import Path

from drillbay.app.cli import main
from drillbay.records.attempt import read_attempt
from drillbay.sim.simulation import SOLVER
from tests.support.bench import thing
from tests.support.small_pack import SMALL, small_text

SAMPLE = Path(__file__).resolve().parent / "files" / "format-1.attempt"
TODAYS = SAMPLE.with_name("todays-solver.attempt")

_MOTOR = {"effort": 1, "rate": 2, "target": 3}
_BODIES = [
    *(thing(f"box-{n}", (-0.5, 0.031 + 0.07 * n, -0.2), dynamic=True) for n in range(3)),
    thing("can", (0.5, 0.3, -0.2), "cylinder", (0.02, 0.1), dynamic=True, spin=[3, 1, 2]),
    thing("paddle", (-0.43, 0.1, -0.2), size=(0.02, 0.02, 0.12))
    | {"joint": {"type": "hinge", "motor": _MOTOR}},
]

if __name__ == "__main__":
    if TODAYS.exists() and read_attempt(TODAYS).header.solver == SOLVER:
        sys.exit("Raise SOLVER first: attempts of this solver must go on verifying.")
    TODAYS.unlink(missing_ok=True)
    # From inside the folder, so that the attempt holds no path of this computer's.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        text = small_text(objects=SMALL["objects"] + _BODIES)
        Path("small.json").write_text(text, encoding="utf-8")
        sys.exit(main(["run", "small.json", "--headless", "--autopilot", "--record", str(TODAYS)]))
