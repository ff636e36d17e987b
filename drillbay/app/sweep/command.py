"""Plans the runs, has the missing ones done, and writes the table."""

import csv
import io
import os
import random
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from drillbay.app.console import log
from drillbay.app.outputs import check_output, replacing
from drillbay.app.reply import INTERRUPTED, Reply
from drillbay.app.startup import load_kernels
from drillbay.app.sweep.cluster import run_on_cluster
from drillbay.app.sweep.grid import Point, grid_of
from drillbay.app.sweep.job import Carried, Row, Study
from drillbay.app.sweep.journal import Journal
from drillbay.app.sweep.local import run_locally
from drillbay.errors import DrillbayError, UnusableError
from drillbay.formats.input_file import InputFile
from drillbay.formats.loading import load_pack
from drillbay.formats.pack import Pack
from drillbay.formats.plugin_loading import is_installed, load_plugins
from drillbay.formats.problems import FileProblems
from drillbay.records.exports import spreadsheet_cell

_TRIED = 200
"""Of the grid's packs, to find one that loads."""
_LAST = ("state_hash", "error")


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    points, path = grid_of(arguments.varied, arguments.seeds), arguments.output
    pack = _any_pack(arguments, points)
    study, journal = _study(arguments, pack), _journal(arguments)
    rows = {p: journal.rows[study.key(p)] for p in points if study.key(p) in journal.rows}
    resumed, failure = len(rows), None
    try:
        if missing := [point for point in points if point not in rows]:
            with closing(_runs(arguments, pack, study, missing)) as runs:
                _gather(runs, study, journal, rows, len(points))
    except KeyboardInterrupt:
        failure = "Interrupted. Run the same command to go on.", INTERRUPTED
    except DrillbayError as error:
        failure = str(error), error.exit_code
    shared = {"pack": pack.id, "condition": arguments.condition}
    table = [{**shared, **point.columns(), **rows[point]} for point in points if point in rows]
    if table:
        _write(path, table)
    for column in study.columns:
        if table and all(row.get(column, "") is None for row in table if row["status"] == "ok"):
            log(f"warning: no run's result has {column}. See what `drillbay run --json` prints.")
    reply = _reply(path if table else None, table, len(points), resumed)
    return reply.failing(*failure) if failure else reply


def _any_pack(arguments: Namespace, points: Sequence[Point]) -> Pack:
    """A value that fails is a row. If all do, the command itself is mistaken."""
    plugins, problems = load_plugins(arguments.plugins), []
    combinations = list(dict.fromkeys(point.overrides for point in points))
    others = random.Random(0).sample(combinations[1:], min(len(combinations) - 1, _TRIED))
    for overrides in (combinations[0], *others):
        try:
            loaded = load_pack(arguments.pack, [*arguments.overrides, *overrides], plugins)
        except FileProblems as refused:
            problems.append(refused)
        else:
            for warning in loaded.warnings:
                log(str(warning))
            return loaded.pack
    raise problems[0]


def _study(arguments: Namespace, pack: Pack) -> Study:
    def carried(path: Path) -> Carried:
        return Carried(str(path.absolute()), path.read_bytes())

    if arguments.input:
        for warning in InputFile(arguments.input, pack.scene).warnings:
            log(str(warning))
    overrides = pack.source.overrides
    return Study(
        replace(pack.source, overrides=overrides[: len(overrides) - len(arguments.varied)]),
        tuple(name if is_installed(name) else carried(Path(name)) for name in arguments.plugins),
        carried(arguments.input) if arguments.input else None,
        arguments.autopilot or (arguments.seconds is None and not arguments.input),
        arguments.seconds,
        arguments.difficulty,
        tuple(arguments.columns),
    )


def _journal(arguments: Namespace) -> Journal:
    path = arguments.output
    check_output(path, [arguments.input, *map(Path, arguments.plugins)])
    if path.suffix.lower() != ".csv":
        raise UnusableError(f"{path}: the table is CSV. Give -o a name that ends in .csv.")
    journal = Journal(path, arguments.fresh)
    if os.path.lexists(path) and not journal.begun:
        raise UnusableError(
            f"{path}: this exists, and there is no {journal.path.name} to make it again from. "
            "Give -o a new name."
        )
    return journal


def _runs(
    arguments: Namespace, pack: Pack, study: Study, points: Sequence[Point]
) -> Generator[tuple[Point, Row], None, None]:
    if arguments.dask:
        return run_on_cluster(study, points, arguments.dask)
    # Once here, and not in every worker. A waypoint out of reach is for the rows to tell.
    load_kernels(None if pack.sequence else pack)
    return run_locally(study, points, arguments.workers)


def _gather(
    runs: Generator[tuple[Point, Row], None, None],
    study: Study,
    journal: Journal,
    rows: dict[Point, Row],
    total: int,
) -> None:
    journal.begin()
    failed = sum(row["status"] != "ok" for row in rows.values())
    live = sys.stderr is not None and sys.stderr.isatty()
    pace = {"mininterval": 0.1 if live else 10.0, "disable": sys.stderr is None}
    with tqdm(total=total, initial=len(rows), unit="run", **pace) as bar:
        for point, row in runs:
            # The cause of a failure may since have been mended, so the next start tries it again.
            if row["status"] in ("ok", "stuck"):
                journal.add(study.key(point), row)
            rows[point] = row
            failed += row["status"] != "ok"
            bar.set_postfix(failed=failed, refresh=False)
            bar.update()


def _write(path: Path, table: Sequence[Row]) -> None:
    found = dict.fromkeys(key for row in sorted(table, key=len, reverse=True) for key in row)
    columns = [*(key for key in found if key not in _LAST), *_LAST]
    with replacing(path) as file, io.TextIOWrapper(file, "utf-8-sig", "replace", "") as stream:
        writer = csv.writer(stream)
        writer.writerow(map(spreadsheet_cell, columns))
        writer.writerows([spreadsheet_cell(row.get(key)) for key in columns] for row in table)


def _reply(path: Path | None, table: Sequence[Row], runs: int, resumed: int) -> Reply:
    statuses = Counter(row["status"] for row in table)
    counts = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    lines = [f"{len(table)} of {runs} runs: {counts}", f"table: {path}"] if path else []
    if resumed:
        lines.insert(1, f"{resumed} of them were done before")
    data = {"path": path and str(path), "runs": runs, "resumed": resumed, "rows": list(table)}
    return Reply(data | {"failed": len(table) - statuses["ok"]}, "\n".join(lines))
