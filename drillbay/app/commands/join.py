"""`drillbay join`."""

from argparse import Namespace
from contextlib import ExitStack

from drillbay.app.console import log
from drillbay.app.displays import Viewing
from drillbay.app.reply import Reply
from drillbay.app.sitting import check_screenshot
from drillbay.app.team_run.invites import connect
from drillbay.app.team_run.joining import GuestPlan
from drillbay.app.team_run.player import Wishes
from drillbay.app.team_run.sitting import sit_with_team
from drillbay.formats.plugin_loading import load_plugins
from drillbay.records.format import Header
from drillbay.team.received_pack import load_received


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    wishes, viewing = Wishes.of(arguments), Viewing.of(arguments)
    plugins = load_plugins(arguments.plugins)
    check_screenshot(arguments.screenshot, arguments.input)
    client = connect(arguments.invite, wishes.hello(viewing.display))
    teardown.callback(client.close)
    terms = client.terms
    pack = load_received(terms.source, plugins, log)
    header = Header(
        pack.id,
        pack.source,
        terms.seed,
        terms.difficulty,
        arguments.lang,
        wishes.name,
        condition=terms.condition,
    )
    plan = GuestPlan(client, pack, header, wishes)
    if member := plan.status.seats[client.seat]:
        log(f"Joined {client.address} as the {member.role}.")
    return sit_with_team(plan, client, viewing, teardown)
