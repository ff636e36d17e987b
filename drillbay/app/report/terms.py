"""A report calls things what the trainee's display called them."""

from drillbay.app.hud import words
from drillbay.app.hud.facility import phrases as facility
from drillbay.app.hud.window import phrases as mission
from drillbay.records.format import LEFT_EARLY, PARTIAL
from drillbay.records.report import words as own
from drillbay.records.report.terms import Terms

TERMS = Terms(
    outcomes=words.OUTCOMES,
    marks=words.MARKS | mission.MARKS | {PARTIAL: mission.PARTIAL, LEFT_EARLY: own.LEFT_EARLY},
    parts=words.PARTS | mission.CATEGORIES,
    conditions=mission.CONDITIONS,
    robot_failures=words.ROBOT_FAILURES,
    ticket_labels=facility.CATEGORIES | facility.PRIORITIES,
    ticket=facility.TICKET,
    due=facility.DUE,
    pass_mark=words.PASS_MARK,
    not_assessed=mission.NOT_ASSESSED,
    unmet=mission.UNMET,
    critical=mission.CRITICAL_FAILURE,
    partial=mission.PARTIAL,
    boundary=mission.BOUNDARY,
)
