"""`python -m benchmarks.soak`, briefly, and with no judgement of its figures."""

import gc
import mmap

import numpy as np
import pytest

from benchmarks import soak
from drillbay.app.bench.scenes import load_scene
from drillbay.app.bench.workload import workload_of
from drillbay.components.input import TICK_RATE
from drillbay.render.renderer import Renderer
from tests.support.gl import gl  # noqa: F401
from tests.support.small_pack import write_small


@pytest.fixture
def prepared(gl, monkeypatch):  # noqa: F811
    """The simulation of each frame that was prepared. None is drawn."""
    frames, prepare = [], Renderer.prepare

    def note(renderer, sim, view, panels=()):
        frames.append(sim)
        prepare(renderer, sim, view, panels)

    monkeypatch.setattr(Renderer, "prepare", note)
    monkeypatch.setattr(Renderer, "draw", lambda *_: None)
    monkeypatch.setattr(soak, "_WARM_UP", 0.1)
    yield frames
    gl.__enter__()  # The fixture releases the current context.


def test_a_pack_is_played_to_its_end_again_and_again(prepared, tmp_path):
    path = str(write_small(tmp_path))
    one = workload_of(load_scene(path)).ticks / TICK_RATE
    data = soak.soak(path, 2.5 * one)
    attempts = list(dict.fromkeys(prepared))
    assert [sim.finished for sim in attempts] == [True, True, False]
    assert (data["attempts"], data["events"]) == (3, sum(len(sim.events) for sim in attempts))
    assert data["frames"] == pytest.approx(90 * (2.5 * one + 0.1), abs=6)
    assert len(prepared) >= data["frames"]
    assert data["recorded_mb"] > 0


def test_a_leak_and_a_collection_in_play_are_both_seen(prepared, monkeypatch):
    kept, prepare = [], Renderer.prepare

    def leak(*arguments):
        prepare(*arguments)
        if len(prepared) == 25:
            # The heap may have that much resident and free already, so it takes fresh pages.
            kept.append(mmap.mmap(-1, 40_000_000))
            np.frombuffer(kept[0], np.uint8)[:] = 1
            gc.collect(0)

    monkeypatch.setattr(Renderer, "prepare", leak)
    data = soak.soak("leak", 0.4)
    assert (data["growth_mb"] > 30, data["met"], data["attempts"]) == (True, False, 1)
    assert data["collector"]["pauses"] >= 1
    assert "MISSED" in soak.describe(data)
