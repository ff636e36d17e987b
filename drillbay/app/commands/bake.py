"""`drillbay bake`."""

from argparse import Namespace
from contextlib import ExitStack

from drillbay.app.bakes.baking import describe_bake, make_bake, objection
from drillbay.app.console import log
from drillbay.app.outputs import check_new_bake, create
from drillbay.app.reply import JUDGED_AGAINST, Reply
from drillbay.errors import UnusableError
from drillbay.formats.loading import load_pack
from drillbay.records.bake.file import encode
from drillbay.records.bake.recording import Fidelity


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    path = arguments.output
    check_new_bake(path)
    loaded = load_pack(arguments.pack, arguments.overrides)
    if loaded.pack.plugins:
        raise UnusableError(
            f'{arguments.pack}: a bake cannot vouch for a plugin\'s code. Remove "plugins".'
        )
    if loaded.pack.source.files:
        raise UnusableError(f'{arguments.pack}: a bake cannot hold models. Use "parts" instead.')
    for warning in loaded.warnings:
        log(str(warning))
    bake = make_bake(str(path), loaded.pack, arguments.seed, Fidelity())
    create(path, encode(bake))
    data = {"path": str(path), "approved": bake.approved, **bake.record}
    reply = Reply(data, f"{describe_bake(bake.record)}\nbake: {path}")
    if bake.approved:
        return reply
    return reply.failing(
        f"{path}: written, but not approved.\n{objection(bake.record)}", JUDGED_AGAINST
    )
