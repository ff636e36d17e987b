"""Follows a simulation tick by tick, and hands what it sees to a thread that writes it."""

import queue
import threading
from pathlib import Path

import numpy as np

from drillbay.components.input import INPUT_SIZE, TICK_RATE
from drillbay.records.format import Header
from drillbay.records.store import Batch, Store
from drillbay.sim.simulation import Simulation

_BATCH_TICKS = TICK_RATE // 2
"""With one batch being written and one being filled, a crash loses at most a second."""
_SAMPLE_TICKS = TICK_RATE // 30


class Recorder:
    def __init__(self, path: Path, header: Header, sim: Simulation, *, real_time: bool) -> None:
        """Creates the file, which must be new, for a simulation that has not ticked yet.

        In `real_time`, nothing ever waits for the disk. Otherwise ticks can outrun it by many
        simulated seconds, so each batch waits until the one before it is written.
        """
        self.path = path
        self.failure: Exception | None = None
        """Why writing stopped. The file keeps all that was written before."""
        self._sim, self._real_time = sim, real_time
        self._store = Store(path, header, sim, durable=real_time)
        self._queue: queue.Queue[Batch] = queue.Queue()
        self._batch = Batch(1, np.empty((_BATCH_TICKS, len(sim.inputs), INPUT_SIZE)))
        self._filled = self._events_seen = 0
        self._ended = False
        self._take_events()
        self._sample()
        self._hand_over()
        self._thread = threading.Thread(target=self._write, name="attempt writer", daemon=True)
        self._thread.start()

    def capture(self) -> None:
        """Call it after every tick."""
        sim, batch = self._sim, self._batch
        for seat, used in enumerate(sim.inputs):
            batch.inputs[self._filled, seat] = used.values
        self._filled += 1
        if len(sim.events) > self._events_seen:
            self._take_events()
        tick = sim.ticks
        if tick % _SAMPLE_TICKS == 0:
            self._sample()
            if tick % TICK_RATE == 0:
                batch.checkpoints.append(sim.snapshot())
        if self._filled == _BATCH_TICKS:
            self._hand_over()

    def flush(self) -> None:
        """Sends the ticks so far to the file, for when no more may come for a while."""
        if self._filled:
            self._hand_over()

    def end(self) -> None:
        """Adds the result. The thread then closes the file."""
        if self._ended:
            return
        sim = self._sim
        if sim.ticks % _SAMPLE_TICKS:
            self._sample()
        self._batch.result = {k: value for k, value in sim.summary().items() if k != "events"}
        self._hand_over_last()

    def close(self) -> None:
        """Waits for the file, which is cut short unless `end` came first. See `failure` then."""
        if not self._ended:
            self._hand_over_last()
        self._thread.join()

    def _hand_over_last(self) -> None:
        self._batch.last = True
        self._hand_over()
        self._ended = True

    def _sample(self) -> None:
        sim, batch = self._sim, self._batch
        batch.samples.append((sim.ticks, sim.sample().copy()))
        if sim.plugins.components:
            batch.states.append((sim.ticks, sim.plugins.states()))

    def _take_events(self) -> None:
        events, tick = self._sim.events, self._sim.ticks
        self._batch.events += [(tick, event) for event in events[self._events_seen :]]
        self._events_seen = len(events)

    def _hand_over(self) -> None:
        if not self._real_time:
            self._queue.join()
        batch, filled = self._batch, self._filled
        self._batch = Batch(batch.first_tick + filled, np.empty_like(batch.inputs))
        self._filled = 0
        batch.inputs = batch.inputs[:filled]
        self._queue.put(batch)

    def _write(self) -> None:
        while True:
            batch = self._queue.get()
            try:
                if self.failure is None:
                    self._store.write(batch)
            except Exception as error:  # The loop's thread reports it, and must not wait for ever.
                self.failure = error
            self._queue.task_done()
            if batch.last:
                self._store.close()
                return
