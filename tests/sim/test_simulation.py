import numpy as np
import pytest

import drillbay
from drillbay.autopilot.pilot import Autopilot
from drillbay.components.input import Input
from drillbay.formats.loading import load_pack
from drillbay.kernels.jit import KERNELS
from drillbay.sim.simulation import Simulation
from drillbay.sim.warmup import warm_up
from tests.support.bench import Trainee, make_pack, part
from tests.support.packs import DRILLS


@pytest.fixture(scope="module", params=DRILLS)
def played(request):
    sim, inputs = Simulation(load_pack(request.param).pack), []
    pilot = Autopilot(sim)
    while given := pilot.next():
        sim.tick(given)
        inputs.append(sim.input.copy())
    assert sim.finished
    return sim, inputs


def test_the_inputs_alone_give_the_same_state_beside_another_world(played):
    original, inputs = played
    again, bystander = Simulation(original.pack), Simulation(original.pack)
    for given in inputs:
        again.tick(given)
        bystander.tick(Input())
    assert again.summary() == original.summary()
    assert bystander.state_hash() != original.state_hash()


@pytest.mark.parametrize("share", [0.17, 0.33, 0.45, 0.8])
def test_a_snapshot_restored_mid_drill_reaches_the_same_hash(played, share):
    original, inputs = played
    cut, first, fresh = (
        int(share * len(inputs)),
        Simulation(original.pack),
        Simulation(original.pack),
    )
    for given in inputs[:cut]:
        first.tick(given)
    snapshot = first.snapshot()
    for given in reversed(inputs[-500:]):
        first.tick(given)
    for sim in (first, fresh):
        sim.restore(snapshot)
        for given in inputs[cut:]:
            sim.tick(given)
        assert sim.summary() == original.summary()


def test_a_snapshot_keeps_the_contacts_of_a_tumbling_part():
    pack = make_pack([part("brick", (0, 0.2, 0), size=(0.1, 0.03, 0.05), rotation=[0.4, 0, 0.7])])
    first, second = Trainee(pack), Trainee(pack)
    first.grab((0, 0.2, 0))
    first.release()
    first.wait(0.25)
    second.sim.restore(first.sim.snapshot())
    second.input = first.input
    first.wait(1.0)
    second.wait(1.0)
    assert first.sim.state_hash() == second.sim.state_hash()


def test_a_presented_sample_looks_like_the_original(played):
    original, _ = played
    shown = Simulation(original.pack)
    shown.present(original.ticks, original.sample(), original.events)
    assert np.array_equal(shown.sample(), original.sample())
    assert shown.progress.result == original.progress.result


def test_after_the_warm_up_no_kernel_meets_a_new_signature(played):
    warm_up(pack=load_pack("lunar").pack)
    warm_up(pack=drillbay.load_pack("leak-response", plugins=drillbay.Plugin("idle")))
    warm_up(pack=load_pack("fuel-leak").pack)
    warm_up(pack=load_pack("datacenter").pack)
    simulating = [kernel for kernel in KERNELS if kernel.__module__.startswith("drillbay.kernels")]
    assert {len(kernel.signatures) for kernel in simulating} == {1}
