"""`drillbay report`."""

import os
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from drillbay.app.console import log
from drillbay.app.outputs import check_not_a_document, check_output, replacing
from drillbay.app.reply import Reply
from drillbay.app.report.terms import TERMS
from drillbay.app.startup import load_kernels
from drillbay.errors import DeviceError, UnusableError
from drillbay.formats.bake_marks import is_bake
from drillbay.formats.pack import Pack, PackSource
from drillbay.formats.plugin import PluginParts
from drillbay.formats.plugin_loading import load_plugins
from drillbay.formats.scene import Language
from drillbay.records.attempt import Attempt, read_attempt
from drillbay.records.class_table import described
from drillbay.records.reopening import pack_of
from drillbay.records.report.cohort import Cohort, class_page
from drillbay.records.report.debrief import debrief_page, play_back
from drillbay.records.report.story import story_of, trusting_events
from drillbay.records.shelf import gathered
from drillbay.records.skimming import skim_attempt

_NAMED = 5
"""Files that an error names, where none of a class can be read."""


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    named = {os.path.realpath(path): path for given in arguments.files for path in _files(given)}
    paths, output = list(named.values()), arguments.output
    check_not_a_document(output, "Name an .html file, and print it to PDF from a browser.")
    check_output(output, paths)
    plugins = load_plugins(arguments.plugins)
    if len(paths) == 1:
        page, data = _debrief(paths[0], plugins, arguments.lang, teardown)
    else:
        page, data = _overview(paths, plugins, arguments.lang, arguments.verify)
    with replacing(output) as file:
        file.write(page.encode("utf-8", "replace"))
    what = "the debrief" if len(paths) == 1 else f"a class of {len(data['attempts'])} attempts"
    return Reply({"path": str(output), **data}, f"Wrote {what} to {output}")


def _files(given: Path) -> list[Path]:
    if (found := gathered(given)) is None:
        return [given]
    if not found:
        raise UnusableError(
            f"{given}: there is no attempt here. `drillbay attempts` says where runs are kept."
        )
    return found


def _read(path: Path, *, in_full: bool) -> Attempt:
    if is_bake(path):
        raise UnusableError(
            f"{path}: this is a bake, and a report is of attempts. "
            "Record one with `drillbay run PACK --record FILE`."
        )
    return read_attempt(path) if in_full else skim_attempt(path)


def _debrief(
    path: Path, plugins: list[PluginParts], language: Language | None, teardown: ExitStack
) -> tuple[str, dict[str, Any]]:
    attempt = _read(path, in_full=True)
    story = story_of(attempt, pack_of(attempt, plugins, log))
    language = language or attempt.header.language
    load_kernels(story.pack)
    photographer = None
    if story.mistakes:
        try:
            from drillbay.app.report.pictures import Photographer

            photographer = Photographer(story, language)
            teardown.callback(photographer.close)
        except DeviceError as error:
            log(f"{error}\nThe pictures are left out.")
    playback = play_back(attempt, story, photographer.watch if photographer else None)
    if playback.difference:
        log(f"{path}: not verified: {playback.difference}.")
    pictures = photographer.pictures if photographer else None
    with trusting_events(attempt):
        page = debrief_page(story, playback, pictures, language, TERMS)
    figures = {"verified": playback.verdict == "verified", "mistakes": len(story.mistakes)}
    attempts = [described(story.entry) | figures]
    data = {"language": language, "pictures": len(pictures or ()), "attempts": attempts}
    return page, data | {"unreadable": []}


def _overview(
    paths: Sequence[Path], plugins: list[PluginParts], language: Language | None, verify: bool
) -> tuple[str, dict[str, Any]]:
    cohorts: dict[str, Cohort] = {}
    packs: dict[PackSource, Pack] = {}
    left_out, languages = dict[Path, str](), Counter[Language]()
    for number, path in enumerate(paths, 1):
        try:
            attempt = _read(path, in_full=verify)
            if (source := attempt.header.source) not in packs:
                packs[source] = pack_of(attempt, plugins, log)
            story, verdict = story_of(attempt, packs[source]), None
            if verify:
                load_kernels(story.pack)
                playback = play_back(attempt, story)
                verdict, why = playback.verdict, playback.difference
                told = f"not verified: {why}" if why else "verified"
                log(f"{number} of {len(paths)}, {path}: {told}.")
        except UnusableError as error:
            left_out[path] = str(error)
            continue
        cohorts.setdefault(story.entry.pack, Cohort(story)).add(story, verdict)
        languages[attempt.header.language] += 1
    if not cohorts:
        reasons = "\n".join(list(left_out.values())[:_NAMED])
        raise UnusableError(f"None of these {len(paths)} files can be reported.\n{reasons}")
    for reason in left_out.values():
        log(f"Left out {reason}")
    language = language or languages.most_common(1)[0][0]
    return class_page(cohorts.values(), left_out, language, TERMS), {
        "language": language,
        "pictures": 0,
        "attempts": [each for cohort in cohorts.values() for each in _attempts(cohort)],
        "unreadable": [{"path": str(path), "error": why} for path, why in left_out.items()],
    }


def _attempts(cohort: Cohort) -> Iterator[dict[str, Any]]:
    for row in cohort.rows:
        verified = row.verdict and row.verdict == "verified"
        yield described(row.entry) | {"verified": verified, "mistakes": row.mistakes}
