"""The plant model, against the closed forms of its lags."""

from math import exp

import pytest

from drillbay.components.input import Input
from drillbay.components.plant import Plant
from drillbay.kernels.plant import AMPS
from drillbay.sim.simulation import Simulation
from drillbay.sim.station import plant_report
from tests.support.consoles import CHAPTERS, CONTROLS, STORY, load_console
from tests.support.missions import Technician, goal

HEAD = 40.0  # psi: the middle of the dial's band


class Operator(Technician):
    def __init__(self, **changes):
        # On an upright fascia, a level ray meets each control squarely.
        super().__init__(load_console(tilt=0, **changes).pack)

    @property
    def plant(self):
        return plant_report(self.sim.world)["plant"]

    def flip(self, id, then):
        """Returns the readings that many seconds after the control has changed."""
        x, y, z = self.object(id)["position"]
        self.hand.trigger = 0.0
        self.appear((x, y, z + 0.5))
        self.hand.trigger = 1.0
        self.wait(then + 1 / 240)
        assert self.events("poked")[-1]["object"] == id
        return self.plant

    def after(self, task, seconds):
        self.answer(task)
        self.wait(seconds)
        return self.plant


def test_a_sound_line_starts_steady_on_ground_power():
    assert Operator().plant == {
        "pressure_psi": HEAD, "bus_v": 27.5, "pump_a": 27.5 / 4.4, "supply_l_h": 240,
        "return_l_h": 240, "mismatch_l_h": 0, "ng_percent": 0, "tgt_c": 25,
        "lamps": ["groundPower", "pump"], "faults": [],
    }  # fmt: skip


def test_pressure_is_trapped_when_the_pump_stops_and_the_bleed_valve_dumps_it():
    operator = Operator()
    stopped = operator.flip("breaker", 3.0)
    assert stopped["pressure_psi"] == pytest.approx(HEAD * exp(-3 / 6))
    assert stopped["return_l_h"] == pytest.approx(240 * exp(-3 / 0.8))
    assert stopped["pump_a"] < 1e-5
    assert operator.flip("bleed", 0.8)["pressure_psi"] == pytest.approx(
        HEAD * exp(-(3.05 + 1 / 240) / 6 - 2)
    )


def test_a_pump_with_its_supply_shut_runs_light_and_says_so():
    dry = Operator().flip("selector", 0.4)
    assert dry["pump_a"] == pytest.approx(27.5 / 4.4 * (0.6 + 0.4 * exp(-0.4 / 0.2)))
    assert dry["faults"] == ["F03"]


def test_a_start_overshoots_its_idle_temperature_and_brings_the_generator_on_line():
    operator = Operator()
    early = operator.flip("engine", 3.0)
    left = exp(-3 / 3)
    assert early["ng_percent"] == pytest.approx(70 * (1 - left))
    # The solution of 1.5 T' = 540 + 600 exp(-t / 3) - T, from 25.
    assert early["tgt_c"] == pytest.approx(540 - 515 * left**2 + 1200 * (left - left**2), rel=1e-3)
    assert (early["tgt_c"] > 700, early["bus_v"]) == (True, 27.5)
    operator.wait(14.0)
    idle = operator.plant
    assert (idle["tgt_c"], idle["bus_v"]) == pytest.approx((540, 28.5), rel=0.01)
    assert idle["lamps"] == ["groundPower", "generator", "pump", "engine"]
    assert operator.flip("generator", 0.45)["bus_v"] == pytest.approx(27.5 + exp(-1))


@pytest.mark.parametrize("bind", [{}, {"breaker": "breaker"}, {id: id for id in CONTROLS}])
def test_it_agrees_with_the_story_whichever_controls_are_bound(bind):
    operator = Operator(fx=STORY, bind=bind)
    pressures = []
    for _ in range(20):
        operator.wait(0.05)
        pressures.append(operator.plant["pressure_psi"])
    assert sum(pressures) / 20 == pytest.approx(0.75 * HEAD)
    assert 0.02 * HEAD < max(pressures) - min(pressures) < 0.045 * HEAD
    leaking, shown = operator.plant, operator.sim.pack.scene.fluid.leaks[0].flow
    assert leaking["supply_l_h"] - leaking["return_l_h"] == pytest.approx(shown * 1000 * 3600)
    assert leaking["faults"] == ["F01", "F02"]

    isolated = operator.after("isolate", 0.9)
    assert isolated["bus_v"] == pytest.approx(27.5 * exp(-0.9 / 0.45))
    assert isolated["mismatch_l_h"] == pytest.approx(leaking["mismatch_l_h"] * exp(-0.9 / 6))
    vented = operator.after("vent", 2.5)
    assert (vented["pressure_psi"] < 0.1, vented["lamps"]) == (True, ["lowPressure"])
    assert operator.after("repair", 0.1)["pressure_psi"] < 0.1
    proved = operator.after("test", 4.5)
    assert proved["pressure_psi"] == pytest.approx(HEAD, rel=0.01)
    assert (proved["mismatch_l_h"], proved["faults"]) == (0, [])


def test_a_line_that_still_sprays_never_reads_empty():
    operator = Operator(fx=STORY)
    operator.flip("breaker", 0.1)
    assert operator.flip("bleed", 2.5)["pressure_psi"] == pytest.approx(0.5 * 0.75 * HEAD, rel=0.04)


def test_the_engine_of_the_effects_is_the_plants_and_doubles_the_leak():
    operator = Operator(fx=STORY | {"engine": {"control": "engine"}}, bind={})
    before, running = operator.plant, operator.flip("engine", 0.3)
    assert running["ng_percent"] == pytest.approx(70 * (1 - exp(-0.1)))
    assert running["mismatch_l_h"] == pytest.approx(2 * before["mismatch_l_h"])


def test_a_tap_that_only_confirms_a_switch_leaves_the_plant_undisturbed():
    operator = Operator(tasks=(goal("off", "toggle", "engine", {"state": False}), *CHAPTERS))
    before = operator.plant
    assert operator.flip("engine", 0.1) == before
    assert operator.done == ["off"]


def held_currents(sim, ticks):
    plant, held = sim.world.view(int(sim.world.rows(Plant)[0]), Plant), []
    for _ in range(ticks):
        sim.tick(Input())
        held.append(float(plant.shown[AMPS]))
    return held


def test_digits_are_held_for_a_fifth_of_a_second_and_jitter_by_the_seed():
    pack = load_console().pack
    first, again, other = (held_currents(Simulation(pack, seed), 480) for seed in (1, 1, 2))
    assert [tick + 1 for tick in range(1, 480) if first[tick] != first[tick - 1]] == [
        *range(48, 481, 48)
    ]
    assert first == again != other
    assert 0.001 < max(abs(each / 6.25 - 1) for each in first) <= 0.004


def test_a_restored_plant_goes_on_bit_for_bit_and_a_presented_one_shows_where_it_was_heading():
    operator = Operator(fx=STORY)
    operator.after("isolate", 0.3)
    sim = operator.sim
    restored, shown = Simulation(sim.pack), Simulation(sim.pack)
    restored.restore(sim.snapshot())
    shown.present(sim.ticks, sim.sample(), list(sim.events)[len(shown.events) :])
    assert held_currents(restored, 100) == held_currents(sim, 100)
    assert restored.state_hash() == sim.state_hash()
    assert plant_report(shown.world)["plant"]["bus_v"] == 0
