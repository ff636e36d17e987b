"""Makes the frozen sample of format 1: `python -m tests.records.make_sample`.

The sample stands for the attempts that users already have. Once a release has made such attempts,
leave it as it is: if it stops verifying, raise `SOLVER`.
"""

import contextlib
import sys
import tempfile
from pathlib import Path

from drillbay.app.cli import main
from tests.support.small_pack import write_small

SAMPLE = Path(__file__).resolve().parent / "files" / "format-1.attempt"

if __name__ == "__main__":
    SAMPLE.unlink(missing_ok=True)
    # From inside the folder, so that the attempt holds no path of this computer's.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        pack = write_small(Path(folder)).name
        settings = ["--seed", "7", "--lang", "ar", "--trainee", "ليلى", "--set", "scoring.pass=80"]
        sys.exit(
            main(["run", pack, "--headless", "--autopilot", *settings, "--record", str(SAMPLE)])
        )
