"""Runs drillbay and each peer in turn, on one thread, and checks that their results agree."""

import argparse
import json
import os
import sys
from typing import Any

from benchmarks.peers.jobs import JOBS, Missing, matches
from benchmarks.peers.match import Disagreement, check, race
from drillbay.app import console
from drillbay.app.collector import settle_memory
from drillbay.errors import UnusableError

_THREAD_COUNTS = ("OMP", "OPENBLAS", "MKL", "RAYON", "NUMBA")


def main() -> int:
    arguments = _parse()
    # Before any library that reads them is imported.
    os.environ.update({f"{library}_NUM_THREADS": "1" for library in _THREAD_COUNTS})
    stdout = console.reserve_stdout()
    rows, failures, exit_code = [], [], 0
    for job in arguments.job or JOBS:
        for peer in (peer for peer in JOBS[job] if peer in (arguments.peer or JOBS[job])):
            console.log(f"{job} against {peer}")
            try:
                rows += _rows(job, peer, arguments.size, arguments.rounds)
            except Missing as error:
                failures.append(f"{job} against {peer}: {error}")
                exit_code = exit_code or 3
            except UnusableError as error:
                failures.append(f"{job} against {peer}: {error}")
                exit_code = exit_code or 2
            except Disagreement as error:
                failures.append(f"{job} against {peer}: the results differ: {error}")
                exit_code = 1
    for failure in failures:
        console.log(failure)
    reply = {"rows": rows} | ({"error": "\n".join(failures)} if failures else {})
    console.say(json.dumps(reply) if arguments.json else _table(rows), stdout)
    return exit_code


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.peers", description=__doc__)
    add, peers = parser.add_argument, sorted({peer for peers in JOBS.values() for peer in peers})
    add("--json", action="store_true", help="print one JSON object")
    add("--job", action="append", choices=JOBS, help="only this job; may be repeated")
    add("--peer", action="append", choices=peers, help="only this peer; may be repeated")
    add("--size", type=int, metavar="N", help="in place of each job's usual size")
    add("--rounds", type=int, default=15, metavar="N", help="turns for each side (default: 15)")
    arguments = parser.parse_args()
    if arguments.rounds < 1 or (arguments.size is not None and arguments.size < 1):
        parser.error("--rounds and --size must be at least 1")
    if not any(p in (arguments.peer or peers) for job in arguments.job or JOBS for p in JOBS[job]):
        parser.error("none of those jobs has any of those peers")
    return arguments


def _rows(job: str, peer: str, size: int | None, rounds: int) -> list[dict[str, Any]]:
    rows = []
    for match in matches(job, peer, size):
        agreement = check(match)
        settle_memory()
        ours, theirs = race(match, rounds)
        row = {"job": job, "size": match.size, "peer": peer}
        row |= {"ours_us": round(ours, 2), "peer_us": round(theirs, 2)}
        rows.append(row | {"case": match.case, "aim": match.aim, "agreement": agreement})
    return rows


def _table(rows: list[dict[str, Any]]) -> str:
    lines: list[tuple[str, ...]] = [
        ("job", "size", "peer", "ours us", "peer us", "ratio", "aim", "")
    ]
    for row in rows:
        ratio = row["peer_us"] / row["ours_us"]
        times = f"{row['ours_us']:.1f}", f"{row['peer_us']:.1f}", f"{ratio:.2f}", f"{row['aim']:g}"
        job = f"{row['job']} {row['case']}".strip()
        verdict = "met" if ratio >= row["aim"] else "missed"
        lines.append((job, str(row["size"]), row["peer"], *times, verdict))
    return console.table(lines, right=(1, 3, 4, 5, 6))


if __name__ == "__main__":
    sys.exit(main())
