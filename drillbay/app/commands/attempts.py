"""`drillbay attempts`."""

import io
from argparse import Namespace
from contextlib import ExitStack

from drillbay.app.console import log, table
from drillbay.app.outputs import check_not_a_document, check_output, replacing
from drillbay.app.reply import Reply
from drillbay.errors import UnusableError
from drillbay.formats.problems import suggestion
from drillbay.records.class_table import described, write_class
from drillbay.records.places import attempts_folder
from drillbay.records.shelf import Entry, Wanted, attempts_in, read_entries
from drillbay.records.wording import clock

_HEADINGS = ("started", "pack", "trainee", "outcome", "score", "time", "marks", "file")


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    since, until, output = arguments.since, arguments.until, arguments.output
    if since and until and since > until:
        raise UnusableError(f"--since {since} is after --until {until}. Swap them.")
    if output:
        check_not_a_document(output, "Name a .csv file, which any spreadsheet opens.")
        check_output(output)
    folder = arguments.folder or attempts_folder()
    # The usual folder is made by the first run.
    paths = attempts_in(folder) if arguments.folder or folder.exists() else []
    stored, refused = read_entries(paths)
    for reason in refused.values():
        log(f"Left out {reason}")
    wanted = Wanted(arguments.pack, arguments.trainee, arguments.outcome, since, until)
    entries = list(filter(wanted.matches, stored))
    data = {
        "folder": str(folder),
        "attempts": list(map(described, entries)),
        "unreadable": [{"path": str(path), "error": why} for path, why in refused.items()],
    }
    text = f"{len(entries)} of {len(stored)} attempts in {folder}"
    if stored and wanted.pack and wanted.pack not in (packs := {each.pack for each in stored}):
        text += f". None is of that pack.{suggestion(wanted.pack, sorted(packs))}"
    if output:
        with replacing(output) as file, io.TextIOWrapper(file, "utf-8", "replace", "") as stream:
            rows = write_class(entries, stream)
        return Reply(data | {"path": str(output)}, f"{text}\nWrote {rows} rows to {output}")
    if entries:
        text = f"{table([_HEADINGS, *map(_row, entries)], right=(4, 5))}\n{text}"
    return Reply(data, text)


def _row(entry: Entry) -> tuple[str, ...]:
    cells = (
        f"{entry.started:%Y-%m-%d %H:%M}",
        entry.pack,
        ", ".join(member.name or "-" for member in entry.people),
        "cut short" if entry.cut_short else entry.outcome,
        "-" if entry.score is None else f"{entry.score:.1f}",
        clock(entry.seconds),
        " ".join((*entry.marks, *["copy"] * entry.copy)),
        entry.path.name,
    )
    # A name from a file must not steer the terminal.
    return tuple("".join(c if c.isprintable() else " " for c in cell) for cell in cells)
