"""`drillbay host`."""

from argparse import Namespace
from contextlib import ExitStack

from drillbay.app.commands.run import header_of
from drillbay.app.console import log
from drillbay.app.displays import Viewing
from drillbay.app.outputs import check_new_attempt, check_output
from drillbay.app.reply import Reply
from drillbay.app.sitting import check_screenshot
from drillbay.app.team_run.hosting import HostPlan
from drillbay.app.team_run.invites import give_invite
from drillbay.app.team_run.player import Wishes
from drillbay.app.team_run.sitting import sit_with_team
from drillbay.errors import UnusableError
from drillbay.formats.loading import load_pack
from drillbay.formats.plugin_loading import load_plugins
from drillbay.formats.team import size_refusal
from drillbay.records.places import make_attempts_folder
from drillbay.team.greeting import Terms
from drillbay.team.messages import Refusal
from drillbay.team.roster import Roster
from drillbay.team.server import Server


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    wishes, viewing = Wishes.of(arguments), Viewing.of(arguments)
    loaded = load_pack(arguments.pack, arguments.overrides, load_plugins(arguments.plugins))
    for warning in loaded.warnings:
        log(str(warning))
    pack = loaded.pack
    if refusal := size_refusal(pack, arguments.players):
        raise UnusableError(f"--players: {refusal}")
    try:
        roster = Roster(pack, arguments.players, wishes.hello(viewing.display))
    except Refusal as error:
        raise UnusableError(f"--role: {error}") from None
    _check_outputs(arguments)

    # It listens first, so that the guests load while it does.
    terms = Terms(pack.source, arguments.seed, arguments.difficulty, arguments.condition)
    server = Server(roster, terms, arguments.listen, log)
    teardown.callback(server.close)
    give_invite(server.invite, arguments.address, arguments.invite_file)
    header = header_of(arguments, pack, wishes.name)
    plan = HostPlan(server, pack, header, wishes, arguments.record)
    return sit_with_team(plan, server, viewing, teardown)


def _check_outputs(arguments: Namespace) -> None:
    """Before anybody is invited."""
    if arguments.record:
        check_new_attempt(arguments.record)
    else:
        make_attempts_folder()
    check_screenshot(arguments.screenshot, arguments.record, arguments.input)
    if arguments.invite_file:
        in_use = arguments.record, arguments.input, arguments.screenshot
        check_output(arguments.invite_file, in_use)
