"""Does what `run` does before its first frame, draws that offscreen, and prints "drawn"."""

import sys

from drillbay.app.collector import expect_loading


def draw_first_frame(scene: str, size: int | None) -> None:
    from drillbay.app.bench.scenes import load_scene
    from drillbay.app.commands.run import RunPlan
    from drillbay.app.displays import Viewing
    from drillbay.app.screenshot import Camera
    from drillbay.app.startup import load_kernels
    from drillbay.records.format import Header

    pack, viewing = load_scene(scene, size).pack, Viewing()
    header = Header(pack.id, pack.source)
    load_kernels(pack)
    Camera(viewing.window, viewing.samples()).photograph(RunPlan(pack, header).simulation(), header)


if __name__ == "__main__":
    expect_loading()
    draw_first_frame(sys.argv[1], int(sys.argv[2]) or None)
    print("drawn", flush=True)
