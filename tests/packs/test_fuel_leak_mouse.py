"""The showpiece mission's layout suits a mouse: all of it is done from the first view."""

from drillbay.app.hud.window.keys import Handle
from drillbay.components.input import Command
from drillbay.formats.loading import load_pack
from drillbay.formats.mission import ANSWERS
from drillbay.kernels.vector import mix
from tests.support.desk import Desk


def do_paperwork(desk, task):
    given = desk.sim.input.copy()
    answer = [option.right for option in task.options].index(True) if task.options else 1
    given.command = Command.TAB if task.kind == "view" else Command.TASK
    given.argument = task.tab if task.kind == "view" else ANSWERS * task.number + answer
    desk.sim.tick(given)


def drag(desk, name, onto):
    start, end = desk.handle(name), desk.position(onto)
    desk.point(start)
    desk.button(True)
    desk.wait(0.3)
    for move in range(1, 9):
        desk.point(mix(start, end, move / 8))
        desk.wait(0.1)


def do_by_hand(desk, task):
    goal = task.goal
    if goal.tool:
        drag(desk, goal.tool, goal.target)
    elif goal.kind == "place":
        drag(desk, goal.target, goal.zone)
        desk.button(False)
    else:
        desk.click(desk.position(goal.target))
    desk.until(lambda: task in desk.sim.mission.done)
    if goal.tool:
        desk.point(desk.position(desk.spec(goal.tool).home))
        desk.wait(1.5)
        desk.button(False)
    desk.settle()


def test_straight_drags_and_clicks_pass_it_with_full_marks():
    desk = Desk(load_pack("fuel-leak").pack, fps=20, size=(1280, 800))
    desk.anywhere = False
    desk.click(desk.card_button(lambda key: key is Handle.MINIMISE))
    desk.settle()
    while task := desk.sim.mission.task:
        (do_by_hand if task.kind == "goal" else do_paperwork)(desk, task)
        assert task in desk.sim.mission.done
    result = desk.sim.mission.result
    assert (result.outcome, result.score) == ("passed", 100)
