"""What `check` and `run` say of a robot's sequence, and when its kernels compile."""

import subprocess
import sys

from drillbay.formats.loading import builtin_packs
from tests.support.bakes import HALT
from tests.support.command_line import drillbay


def test_check_alone_finds_a_waypoint_that_is_out_of_reach(tmp_path):
    variant = '{"schema": 1, "base": "lunar",\n"set": {"sequence.store.0.position": [2, 0, 0]}}'
    (path := tmp_path / "far.json").write_text(variant)
    ran = drillbay("check", path, "--json")
    (problem,) = ran.json["files"][0]["problems"]
    assert (ran.code, problem["where"].endswith("sequence.store[0]")) == (2, True)
    assert problem["message"].startswith("unreachable")


def test_check_play_fails_a_miss_by_its_gate():
    ran = drillbay("check", "--play", builtin_packs()["lunar"].with_name("late-close.json"))
    assert (ran.code, "missed its catch" in ran.err, "touch_force" in ran.err) == (1, True, True)
    assert "pass mark" not in ran.err


def test_run_says_that_the_robot_halted_and_why():
    ran = drillbay("run", "lunar", "--headless", *HALT)
    assert (ran.code, "The robot halted: gate clearance" in ran.out) == (0, True)


_KERNELS = """
from drillbay.app.startup import load_kernels
from drillbay.formats.loading import load_pack
from drillbay.kernels.jit import KERNELS
for name in ("controls", "lunar", "leak-response", "fuel-leak", "datacenter"):
    load_kernels(load_pack(name).pack)
    print(*sorted({k.__module__.rpartition(".")[2] for k in KERNELS if not k.signatures}), "left")
"""


def test_only_a_pack_with_a_sequence_a_leak_or_a_mission_loads_those_kernels_and_before_play():
    printed = subprocess.check_output([sys.executable, "-c", _KERNELS], text=True)
    *left, after_a_facility = (line.split() for line in printed.splitlines())
    facility = set(left[-1]) - {"outside", "left"}
    assert {"footing", "mount"} <= facility - set(after_a_facility)
    assert [" ".join(name for name in names if name not in facility) for names in left] == [
        "arm control engine errand fasteners film leak ledger outside path plant ratchet seep "
        "sensors touching tray wetting left",
        "control engine errand fasteners film leak outside plant ratchet seep touching tray "
        "wetting left",
        "control engine errand fasteners outside plant ratchet seep touching left",
        "outside left",
    ]
