"""The `drillbay` command: one reply and one exit code, whatever happens."""

import importlib
import json
import sys
import traceback
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TextIO

from drillbay.app import console
from drillbay.app.arguments import Answered, parse
from drillbay.app.collector import expect_loading
from drillbay.app.interrupts import Stopper, on_interrupt
from drillbay.app.reply import INTERNAL_ERROR, INTERRUPTED, Reply
from drillbay.errors import DrillbayError, UnusableError


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command and returns its exit code. Without `argv`, it is the whole process."""
    words = sys.argv[1:] if argv is None else list(argv)
    as_json = "--json" in words
    if argv is None:
        expect_loading()
    console.tolerate_any_text()
    stdout = console.reserve_stdout() if as_json and argv is None else sys.stdout
    exit_code = INTERRUPTED
    try:
        with ExitStack() as teardown:
            teardown.enter_context(on_interrupt(Stopper().ask))
            exit_code = _deliver(_reply_to(words, teardown), as_json, stdout)
    except KeyboardInterrupt:
        console.log("Interrupted.")
    except DrillbayError as error:
        console.log(str(error))
    return exit_code


def _deliver(reply: Reply, as_json: bool, stdout: TextIO | None) -> int:
    failure = {} if reply.error is None else {"error": reply.error}
    try:
        if text := json.dumps({**reply.data, **failure}) if as_json else reply.text:
            console.say(text, stdout)
    except OSError as error:
        cause = f"Standard output cannot be written: {error.strerror}. Send it somewhere else."
        reply = reply.failing(cause, UnusableError.exit_code)
    if reply.error is not None:
        console.log(reply.error)
    return reply.exit_code


def _reply_to(words: list[str], teardown: ExitStack) -> Reply:
    try:
        arguments = parse(words)
        # Each command imports only what it needs: numba alone takes half a second.
        reply: Reply = importlib.import_module(arguments.module).execute(arguments, teardown)
        return reply
    except Answered as answered:
        return answered.reply
    except DrillbayError as error:
        return Reply(error=str(error), exit_code=error.exit_code)
    except KeyboardInterrupt:
        return Reply(error="Interrupted.", exit_code=INTERRUPTED)
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        place = traceback.extract_tb(error.__traceback__)[-1]
        return Reply(
            error=f"drillbay has a fault: {type(error).__name__}: {error} "
            f"(at {Path(place.filename).name}:{place.lineno}). Please report it, with what "
            "`python -X dev -m drillbay` prints for the same command.",
            exit_code=INTERNAL_ERROR,
        )
