"""Runs a sweep on a Dask cluster."""

import asyncio
import concurrent.futures
from collections.abc import Generator, Sequence
from copy import copy
from typing import Any

from drillbay.app.console import log
from drillbay.app.sweep.grid import Point
from drillbay.app.sweep.job import Row, Study, crashed, edition, play
from drillbay.errors import DeviceError, UnusableError

_PATIENCE = 10  # s for the scheduler to answer
_GONE = (OSError, asyncio.CancelledError, concurrent.futures.CancelledError)


def run_on_cluster(
    study: Study, points: Sequence[Point], address: str
) -> Generator[tuple[Point, Row], None, None]:
    """Yields the runs as they finish. Closing it cancels the rest."""
    try:
        import distributed
    except ImportError as error:
        raise UnusableError(
            '--dask needs Dask. In drillbay\'s folder, run `pip install ".[dask]"`.'
        ) from error
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise DeviceError(
            f"{address}: no Dask scheduler answers there: {error} Check the address, which is "
            "written like tcp://127.0.0.1:8786."
        ) from error
    with client:
        if not client.nthreads():
            log(f"{address} has no workers yet. Waiting for one.")
            client.wait_for_workers(1)
        _check_workers(client, address)
        # As a task, it is sent once, and is made again if the worker that has it dies.
        shared = client.submit(copy, study, pure=False)
        runs = {client.submit(_play_as, edition(), shared, p, pure=False): p for p in points}
        for future in dask.as_completed(runs, loop=client.loop):
            try:
                row = future.result()
            except _GONE as error:
                raise DeviceError(
                    f"{address}: the scheduler has gone. Start it, and run the same command again."
                ) from error
            except dask.KilledWorker:
                row = crashed("the workers that it was given to died.")
            except Exception as error:
                row = crashed(f"{type(error).__name__}: {error}")
            yield runs.pop(future), row


def _check_workers(client: Any, address: str) -> None:
    mend = f"Install {edition()} on every worker."
    try:
        editions = client.run(edition)
    except Exception as error:
        raise DeviceError(f"{address}: a worker cannot run drillbay: {error}. {mend}") from error
    for worker, theirs in editions.items():
        if theirs != edition():
            raise DeviceError(f"{address}: the worker {worker} has {theirs}. {mend}")


def _play_as(wanted: str, study: Study, point: Point) -> Row:
    """A worker may join after the others were checked."""
    return play(study, point) if edition() == wanted else crashed(f"its worker has {edition()}.")
