"""What only a new process can time: its first frame, and compiling into an empty cache.

`python -m drillbay.app.bench.new_process JOB` reads the command's arguments from standard input.
"""

import os
import pickle
import subprocess
import sys
from argparse import Namespace
from pathlib import Path
from time import perf_counter

from drillbay.app.collector import expect_loading
from drillbay.errors import DeviceError

_DONE = b"drillbay: done "


def time_first_frame(arguments: Namespace) -> float:
    """Seconds from starting a new process until it has drawn the scene."""
    return _ask("first_frame", arguments, {}, subprocess.DEVNULL)[0]


def time_cold_compile(arguments: Namespace, empty_folder: Path) -> float:
    """Seconds that a new process spends on its kernels, with none cached. It shows its progress."""
    return _ask("kernels", arguments, {"DRILLBAY_CACHE": str(empty_folder)}, None)[1]


def _ask(
    job: str, arguments: Namespace, environment: dict[str, str], errors: int | None
) -> tuple[float, float]:
    """Seconds until it is done, and those that it spent on kernels."""
    command, pipe = (
        [sys.executable, "-P", "-m", "drillbay.app.bench.new_process", job],
        subprocess.PIPE,
    )
    start = perf_counter()
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=errors, env=os.environ | environment
    ) as child:
        assert child.stdin is not None
        assert child.stdout is not None
        try:
            child.stdin.write(pickle.dumps(arguments))
            child.stdin.close()
            for line in child.stdout:
                if line.startswith(_DONE):
                    return perf_counter() - start, float(line.removeprefix(_DONE))
            child.wait()
        except OSError:  # It ended before it had read anything.
            pass
        finally:
            child.kill()
    raise DeviceError(
        f"A new process did not get that far, and ended with code {child.returncode}."
    )


def _carry_out(job: str, arguments: Namespace) -> float:
    """Does what `run` does before its first frame, and draws that offscreen."""
    from drillbay.app.bench.compile_time import CompileTime
    from drillbay.app.bench.workload import subject_of
    from drillbay.app.displays import Viewing
    from drillbay.app.screenshot import Camera
    from drillbay.app.startup import load_kernels
    from drillbay.sim.simulation import Simulation

    compile_time, usual = CompileTime(), Viewing()
    with compile_time.counting():
        subject = subject_of(arguments)
        pack, header = subject.scene.pack, subject.header
        load_kernels(pack)
        sim = Simulation(pack, header.seed, header.difficulty)
        try:
            Camera(usual.window, usual.samples()).photograph(sim, header)
        except DeviceError:
            if job == "first_frame":
                raise
    return compile_time.seconds


if __name__ == "__main__":
    expect_loading()
    try:
        spent = _carry_out(sys.argv[1], pickle.load(sys.stdin.buffer))
    except KeyboardInterrupt:  # A terminal sends it to both processes, and the other reports it.
        sys.exit(130)
    print(f"\n{_DONE.decode()}{spent}", flush=True)
