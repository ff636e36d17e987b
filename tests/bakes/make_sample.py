"""Made files/format-1.bake, which must never change: it proves that old bakes still open.

    python -m tests.bakes.make_sample NEW_FILE

Its samples are sparse, to keep it small.
"""

import sys
from pathlib import Path

from drillbay.app.bakes.baking import make_bake
from drillbay.app.outputs import create
from drillbay.formats.loading import load_pack
from drillbay.records.bake.file import encode
from drillbay.records.bake.recording import Fidelity

if __name__ == "__main__":
    bake = make_bake(sys.argv[1], load_pack("lunar").pack, 0, Fidelity(2, 1e-3, 1e-2))
    create(Path(sys.argv[1]), encode(bake))
