"""The figures of frames whose every time is made up."""

import gc
import mmap
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from drillbay.app.timing import timeline as timeline_module
from drillbay.app.timing.figures import figures_of, frames_at, share, spread
from drillbay.app.timing.memory import process_memory, working_set
from drillbay.app.timing.timeline import Part, Timeline
from drillbay.components.input import Input
from drillbay.devices.display import DisplayFrame
from drillbay.sim.simulation import Simulation
from tests.support.small_pack import small_pack


class Staged:
    """Gives a timeline frames on a clock of its own."""

    def __init__(self, monkeypatch, **options):
        self.now, self.timeline = 1, Timeline(**options)
        monkeypatch.setattr(timeline_module, "perf_counter_ns", lambda: self.now)
        self.timeline.start(Simulation(small_pack()))

    def frame(self, time, ticks=0, focused=True, paused=False, period=None):
        """A tick takes 100 us, its recording 10, the cards 20, preparing 500 and drawing 900."""
        timeline, self.now = self.timeline, round(time * 1e9)
        timeline.begin_frame(DisplayFrame(time, Input(), focused, period=period), self.now)
        self.spend(Part.CARDS, 20_000)
        for _ in range(ticks):
            timeline.tick(self.now, self.now + 100_000, self.now + 110_000)
            self.now += 110_000
        self.spend(Part.PREPARATION, 500_000)
        self.spend(Part.DRAWING, 900_000, 7)
        timeline.end_frame(paused=paused)

    def spend(self, part, nanoseconds, *calls):
        self.now += nanoseconds
        self.timeline.part(part, self.now - nanoseconds, *calls)


@pytest.mark.parametrize("count", [1, 2, 99, 100, 101, 1000])
def test_percentiles_are_by_nearest_rank(count):
    times = np.random.default_rng(count).integers(1, 10**7, count)
    expected = *np.percentile(times, (50, 99, 100), method="inverted_cdf"), times.mean()
    assert spread(times) == pytest.approx(np.array(expected) / 1e3)


@pytest.mark.parametrize(
    ("hz", "due"), [(72, [3, 3, 4]), (90, [2, 3, 3]), (120, [2] * 5), (240, [1] * 10)]
)
def test_a_frame_at_each_rate_has_its_due_ticks_and_the_last_ones_preparation(hz, due):
    frames = frames_at(hz, np.full(10, 1000), np.arange(1, 11))
    assert frames.tolist() == (1000 * np.array(due) + np.cumsum(due)).tolist()


def test_a_frame_is_its_ticks_recording_and_preparation_but_not_its_drawing(monkeypatch):
    staged = Staged(monkeypatch)
    for number, ticks in enumerate([0, *[2, 3, 3] * 30]):
        staged.frame(1 + number / 90, ticks)
    figures = figures_of(staged.timeline)
    assert {key: times.p50 for key, times in figures.spreads.items()} == pytest.approx(
        {"frame": 850, "tick": 100, "recording": 10, "frame_preparation": 520}
        | {"tick_and_preparation": 620, "drawing": 900, "frame_interval": 1e6 / 90}
    )
    longest = {hz: times.max for hz, times in figures.budgets.items()}
    assert longest == {72: 960, 90: 850, 120: 740, 240: 630}
    assert figures.budgets[90] == figures.spreads["frame"]
    assert (share(630, 240), figures.draw_calls) == (pytest.approx(0.1512), 7)


def test_refreshes_are_missed_only_while_the_clock_runs(monkeypatch):
    staged = Staged(monkeypatch)
    for time in (1.0, 1.0101, 1.0199, 1.05):
        staged.frame(time, period=0.01)
    staged.frame(1.1, focused=False, period=0.01)
    staged.frame(1.2, period=0.01)
    staged.frame(1.3, paused=True, period=0.01)
    staged.frame(1.4, period=0.01)
    staged.timeline.begin_frame(None, 0)
    staged.frame(1.5, period=0.01)
    staged.frame(1.52, period=0.01)
    assert staged.timeline.frames.rows()["missed"].tolist() == [0, 0, 2, 1]
    assert staged.timeline.missed == 3


def test_a_bounded_timeline_forgets_all_but_its_last_seconds(monkeypatch):
    staged = Staged(monkeypatch, bounded=True)
    for number in range(1200):
        staged.frame(1 + number / 120, 0 if number == 0 else 4 if number < 900 else 2)
    timeline = staged.timeline
    assert len(timeline.frames) < 2.3 * 120
    assert len(timeline.ticks) == timeline.frames.rows()["ticks"].sum()
    assert len(timeline.parts) < 0.3 * 120 * len(Part)
    assert figures_of(timeline, 2.0).spreads["frame"].max == 740


def test_the_collectors_pauses_are_noted_while_frames_run(monkeypatch):
    staged, before = Staged(monkeypatch), list(gc.callbacks)
    with staged.timeline.noting_pauses():
        gc.collect(0)
        assert len(staged.timeline.pauses) == 0
        staged.frame(1.0)
        gc.collect(0)
    assert (len(staged.timeline.pauses), gc.callbacks) == (1, before)


@pytest.mark.skipif(sys.platform not in ("linux", "win32"), reason="no other system is asked")
def test_resident_memory_follows_an_array_and_the_peak_stays():
    before = process_memory()
    # New pages from the system. The allocator might hand out freed ones that are still resident.
    block = np.frombuffer(mmap.mmap(-1, 64_000_000), np.uint8)
    block[:] = 1
    assert process_memory().resident - before.resident == pytest.approx(block.nbytes, rel=0.1)
    del block
    after = process_memory()
    assert after.peak - after.resident > 55e6


def test_windows_is_asked_with_the_layout_that_it_documents():
    def answer(process, counters, size):
        words = np.frombuffer(counters.contents, np.uint64)
        words[1:3] = 900, 700
        return (size, words[0]) == (72, 72)

    assert working_set(SimpleNamespace(K32GetProcessMemoryInfo=answer)) == (700, 900)
