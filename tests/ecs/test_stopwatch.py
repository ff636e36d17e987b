from itertools import count

from drillbay.ecs import Schedule, World, schedule


def test_a_stopwatch_gets_each_systems_ends_until_it_is_taken_away(monkeypatch):
    clock, ran, stamps = count(100, 10), [], []
    monkeypatch.setattr(schedule, "perf_counter_ns", lambda: next(clock))
    systems = [(name, lambda world, dt, name=name: lambda: ran.append(name)) for name in "ba"]
    timed = Schedule(World(), systems, 0.1)
    assert timed.time_systems(stamps.append) == ("b", "a")
    timed.tick()
    timed.time_systems(None)
    timed.tick()
    times = timed.profile()
    timed.tick()
    assert (stamps, times, ran) == ([[100, 110, 120]], {"b": [10], "a": [10]}, [*"bababa"])
