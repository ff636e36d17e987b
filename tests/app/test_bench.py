import tracemalloc

import numpy as np
import pytest

from drillbay.app.bench.scenes import load_scene
from drillbay.app.bench.workload import workload_of
from drillbay.components.body import Body
from drillbay.components.fluid import PARTICLES
from drillbay.components.input import Input
from drillbay.formats.loading import load_pack
from drillbay.kernels.body import FREE
from drillbay.sim.simulation import Simulation
from tests.support.command_line import drillbay, drillbay_process


def test_bench_times_the_autopilots_own_run(gl, small):
    played = drillbay("run", small, "--headless", "--json").json
    timed = drillbay_process("bench", small, "--repeats", 1, "--json").json
    assert (timed["state_hash"], timed["ticks"]) == (played["state_hash"], played["ticks"])
    assert list(timed["systems"]) == list(Simulation(load_pack(str(small)).pack).profile())
    parts = [timed[name] for name in ("tick", "recording", "frame_preparation")]
    assert all(
        0 < part["p50_us"] <= part["p99_us"] for part in [*parts, *timed["systems"].values()]
    )
    assert 0 < timed["draw_calls"] <= 60
    assert (timed["left_out"], timed["first_frame_s"] > 0) == (None, True)
    assert timed["kernels"]["loaded"] + timed["kernels"]["compiled"] > 10
    assert timed["kernels"]["seconds"] > 0
    assert (timed["gpu_time"] is None) == timed["picture"]["software"]
    if timed["picture"]["software"]:
        assert timed["picture"]["width"] < 200


def test_the_bodies_scene_ends_as_a_pile_in_its_bin():
    workload = workload_of(load_scene("bodies"))
    sim = workload.scene.simulation()
    at_work = []
    for given in workload.inputs():
        sim.tick(given)
        at_work.append(np.count_nonzero(sim.world.table(Body)["mode"] == FREE) > 100)
    assert np.mean(at_work) > 0.75
    while sim.time < 15 and (sim.world.table(Body)["mode"] == FREE).any():
        sim.tick(given)
    found = sim.summary()["objects"]
    assert {entry["state"] for name, entry in found.items() if name != "bin"} == {"resting"}
    places = np.array([entry["position"] for name, entry in found.items() if name != "bin"])
    assert len(places) == 200
    assert np.abs(places[:, ::2]).max() < 0.27 - 0.017
    assert 0.017 < places[:, 1].min() < places[:, 1].max() < 0.25


@pytest.mark.parametrize("size", [1000, 10_000, 100_000])
def test_the_leak_scene_keeps_its_size_alive_and_allocates_nothing_that_grows(size):
    sim, idle = Simulation(load_scene("leak", size).pack), Input()

    def run(ticks):
        for _ in range(ticks):
            sim.tick(idle)
        return tracemalloc.get_traced_memory()[0], sim.world.version

    run(120)
    tracemalloc.start()
    try:
        (before, version), after = run(10), run(200)
    finally:
        tracemalloc.stop()
    assert (after[0] - before < 2000, after[1]) == (True, version)
    assert len(sim.world.swarm(PARTICLES)) == pytest.approx(size, rel=0.1)
