"""`drillbay join`."""

from argparse import Namespace
from contextlib import ExitStack

from drillbay.app.console import log
from drillbay.app.displays import Viewing
from drillbay.app.outputs import check_new_attempt
from drillbay.app.reply import Reply
from drillbay.app.sitting import check_screenshot
from drillbay.app.team_run.invites import connect
from drillbay.app.team_run.joining import GuestPlan
from drillbay.app.team_run.player import Wishes
from drillbay.app.team_run.sitting import sit_with_team
from drillbay.formats.plugin_loading import load_plugins
from drillbay.records.format import Header
from drillbay.team.greeting import Terms
from drillbay.team.received_pack import load_received


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    wishes, viewing = Wishes.of(arguments), Viewing.of(arguments)
    plugins = load_plugins(arguments.plugins)
    if arguments.record:
        check_new_attempt(arguments.record)
    check_screenshot(arguments.screenshot, arguments.record, arguments.input)
    client = connect(arguments.invite, wishes.hello(viewing.display))
    teardown.callback(client.close)
    terms = client.terms
    _warn_of_other_terms(arguments, terms)
    if arguments.participant:
        log("warning: the host's record has no guest's --participant. Put it in --trainee.")
    pack = load_received(terms.source, plugins, log)
    header = Header(
        pack.id,
        pack.source,
        terms.seed,
        terms.difficulty,
        arguments.lang,
        wishes.name,
        participant=arguments.participant,
        condition=terms.condition,
    )
    plan = GuestPlan(client, pack, header, wishes, arguments.record)
    if member := plan.status.seats[client.seat]:
        log(f"Joined {client.address} as the {member.role}.")
    return sit_with_team(plan, client, viewing, teardown)


def _warn_of_other_terms(arguments: Namespace, terms: Terms) -> None:
    given = {"seed": arguments.seed, "difficulty": arguments.difficulty}
    given["condition"] = arguments.condition or None
    unmet = [f"--{k} {v}" for k, v in given.items() if v not in (None, getattr(terms, k))]
    unmet += [each for each in arguments.overrides if each not in terms.source.overrides]
    if unmet:
        log(f"warning: the host chooses what is played, and has not chosen {', '.join(unmet)}.")
