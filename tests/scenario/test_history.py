"""A long attempt's events, most of which are kept only as text."""

import tracemalloc

from drillbay.scenario.events import Event
from drillbay.scenario.history import KEPT
from drillbay.sim.simulation import Simulation
from tests.support.small_pack import small_pack


def noted(number):
    return Event(number / 240, "noted", {"object": f"part-{number}", "position": [0.1, number, 0]})


def test_old_events_read_as_they_were_written_also_after_a_restore():
    sim, other = Simulation(small_pack()), Simulation(small_pack())
    written = [*sim.events, *map(noted, range(2 * KEPT + 7))]
    for event in written[len(sim.events) :]:
        sim.events.append(event)
    other.restore(sim.snapshot())
    for events in (sim.events, other.events):
        assert events == written != events[1:]
        assert (events[0], events[-1], events[-KEPT - 1]) == tuple(
            written[n] for n in (0, -1, -KEPT - 1)
        )
        assert events[KEPT : KEPT + 20] == written[KEPT : KEPT + 20]
        assert events[len(written) :] == []


def test_a_growing_log_makes_no_system_bind_again():
    sim = Simulation(small_pack())
    version = sim.world.version
    for number in range(100):
        sim.events.append(noted(number))
    assert sim.world.version == version


def test_an_event_costs_little_more_memory_than_its_text():
    events, count = Simulation(small_pack()).events, 10 * KEPT
    tracemalloc.start()
    try:
        for number in range(count):
            events.append(noted(number))
        held = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    # The pool of text may be half empty. As objects, each would take over 500 bytes more.
    assert held / count < 3 * len(noted(count).to_json())
