"""`drillbay send`."""

import json
import os
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from drillbay.app.commands.export import pack_for_titles
from drillbay.app.console import log, table
from drillbay.app.reply import Reply
from drillbay.errors import DeviceError, UnusableError
from drillbay.formats.plugin_loading import load_plugins
from drillbay.records.attempt import read_attempt
from drillbay.records.shelf import gathered
from drillbay.records.xapi.client import Client
from drillbay.records.xapi.delivery import Delivery
from drillbay.records.xapi.endpoint import Endpoint, endpoint_from_environment
from drillbay.records.xapi.iris import iris_from_environment
from drillbay.records.xapi.outbox import Entry, Outbox, open_outbox, outbox_path
from drillbay.records.xapi.statements import as_text, statements_of

_SURELY_OVER = 86_400  # s since an attempt with no result was last written


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    if arguments.status:
        if arguments.files or arguments.retry or arguments.adopt:
            raise UnusableError("drillbay send: --status only looks. Give it alone.")
        return _status(outbox_path())
    endpoint = endpoint_from_environment()
    with open_outbox(outbox_path()) as outbox:
        queued, problems = _queue(outbox, endpoint.store, arguments)
        reply = _deliver(outbox, endpoint, arguments)
    reply = replace(reply, data={"queued": queued, **reply.data})
    if problems:
        errors = filter(None, [*problems, reply.error])
        return reply.failing("\n".join(errors), UnusableError.exit_code)
    return reply


def _queue(outbox: Outbox, store: str, arguments: Namespace) -> tuple[int, list[str]]:
    """One bad file does not hold up the others. Returns a count, and what was wrong."""
    iris, plugins = iris_from_environment(), load_plugins(arguments.plugins)
    queued, problems, seen = 0, [], set[str]()
    for path, named in _attempts(arguments.files):
        try:
            attempt = read_attempt(path)
            if attempt.header.seat:
                if not named:
                    log(f"{path} is left out, since it is a guest's copy. Send the host's file.")
                    continue
                log(f"{path} is a guest's copy. The store will not know it from a second attempt.")
            if attempt.result is None:
                if not named and time.time() - path.stat().st_mtime < _SURELY_OVER:
                    log(f"{path} is left out, since it may still be running. Name it to send it.")
                    continue
                log(f"{path} was cut short, and is sent as far as it goes.")
            statements = statements_of(attempt, pack_for_titles(attempt, plugins), iris)
        except UnusableError as error:
            problems.append(str(error))
            continue
        if statements[0]["id"] in seen:
            continue  # It is a duplicate of another file.
        seen.add(statements[0]["id"])
        name = path.name.encode(errors="replace").decode()
        added = outbox.add(store, name, ((each["id"], as_text(each)) for each in statements))
        if named and not added:
            log(f"{path} has been delivered to this store already.")
        queued += added
    return queued, problems


def _attempts(paths: list[Path]) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether it was named itself."""
    for path in paths:
        if (found := gathered(path)) is not None:
            if not found:
                log(f"{path} has no attempts.")
            yield from ((each, False) for each in found)
        else:
            yield path, True


def _deliver(outbox: Outbox, endpoint: Endpoint, arguments: Namespace) -> Reply:
    store, errors = endpoint.store, []
    delivery = Delivery(outbox, Client(endpoint, log), store)
    with outbox.turn(lambda: log("Waiting for another `drillbay send` to finish.")):
        # What was queued with no credentials was meant for this address, whoever signs in to it.
        outbox.adopt(store, None if arguments.adopt else Endpoint(endpoint.statements).store)
        if arguments.retry:
            outbox.retry(store)
        try:
            delivery.run()
        except DeviceError as error:
            errors.append(str(error))
    done, kept = delivery.counts, Counter(e.state for e in outbox.kept() if e.store == store)
    counts = {
        "delivered": done["delivered"] + done["unconfirmed"],
        "unconfirmed": done["unconfirmed"],
        "rejected": done["rejected"],
        "waiting": kept["waiting"],
        "elsewhere": outbox.owed_to_others(store),
    }
    if counts["unconfirmed"]:
        log(f"The store already has {counts['unconfirmed']} of the ids, and does not show them.")
    if counts["elsewhere"]:
        log(
            f"Statements queued for another endpoint or user name: {counts['elsewhere']}. They "
            "stay in the outbox. Add --adopt to send them to this store instead."
        )
    if kept["rejected"]:
        (errors.append if done["rejected"] else log)(
            f"{outbox.path}: rejected statements are kept here: {kept['rejected']}"
            + (f", the last because {delivery.last_rejection}" if done["rejected"] else "")
            + ". `drillbay send --status` lists them, and --retry sends them again."
        )
    text = "Statements: {delivered} delivered, {rejected} rejected, {waiting} waiting."
    reply = Reply({**counts, "store": store, "outbox": str(outbox.path)}, text.format(**counts))
    return reply.failing("\n".join(errors), DeviceError.exit_code) if errors else reply


def _status(path: Path) -> Reply:
    kept: list[Entry] = []
    if os.path.lexists(path):
        with open_outbox(path) as outbox:
            kept = outbox.kept()
    groups = Counter((entry.store, entry.attempt, entry.state, entry.reason) for entry in kept)
    rows = [(store, name, str(n), state, why) for (store, name, state, why), n in groups.items()]
    heading = ("store", "attempt", "statements", "state", "reason")
    text = table([heading, *rows], right=(2,)) if rows else "The outbox is empty."
    return Reply({"outbox": str(path), "statements": [_described(entry) for entry in kept]}, text)


def _described(entry: Entry) -> dict[str, Any]:
    facts = {key: getattr(entry, key) for key in ("id", "store", "attempt", "state", "reason")}
    return {**facts, "statement": json.loads(entry.statement) if entry.intact else None}
