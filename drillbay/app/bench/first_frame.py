"""Does what `run` does before its first frame, draws that offscreen, and prints "drawn"."""

import sys

from drillbay.app.commands.run import RunPlan
from drillbay.app.displays import Viewing
from drillbay.app.screenshot import Camera
from drillbay.app.startup import load_kernels
from drillbay.formats.loading import load_pack
from drillbay.records.format import Header

if __name__ == "__main__":
    pack, viewing = load_pack(sys.argv[1]).pack, Viewing()
    header = Header(pack.id, pack.source)
    load_kernels()
    Camera(viewing.window, viewing.msaa).photograph(RunPlan(pack, header).simulation(), header)
    print("drawn", flush=True)
