"""How inputs wait: at the guest, at the host, and as ticks at the guest again."""

import random

import numpy as np
import pytest

from drillbay.components.input import INPUT_SIZE, TICK_RATE, Command, Input
from drillbay.kernels.hand import INDEX_TIP
from drillbay.records.blocks import BlockReader
from drillbay.team import limits
from drillbay.team.rows import checked_rows, unpack_rows
from drillbay.team.seat_queue import SeatQueue, only_moves
from drillbay.team.sender import Sender
from drillbay.team.slack import Slack


def numbered(count):
    """A hand that moves a millimetre a row, with a click and a command now and then."""
    for number in range(count):
        given = Input()
        given.right.move_to((number / 1000, 0, 0))
        given.right.trigger = float(number % 50 == 7)
        given.command, given.argument = (Command.TYPE, number) if number % 70 == 9 else (0, 0)
        yield given


def deeds(inputs):
    rows = [(given.right.trigger, given.argument) for given in inputs]
    return [row for row in rows if any(row)]


def drain(queue, count):
    while queue.taken < count:
        yield queue.next().copy()


def test_a_scripts_rows_are_each_applied_once_and_then_the_last_stands():
    queue, rows = SeatQueue((0, 0, 0), scripted=True), list(numbered(360))
    queue.put(np.array([row.values for row in rows]))
    assert np.array_equal([g.values for g in drain(queue, 360)], [row.values for row in rows])
    standing = queue.next()
    assert (rows[-1].command, standing.command, queue.taken) == (Command.TYPE, Command.NONE, 360)
    assert standing.right.grip.frame == rows[-1].right.grip.frame


def test_a_persons_backlog_is_merged_away_with_no_click_or_command_lost():
    queue, rows = SeatQueue((0, 0, 0), scripted=False), list(numbered(2000))
    queue.put(np.array([row.values for row in rows[:400]]))
    applied = []
    for row in rows[400:]:
        queue.put(row.values[np.newaxis])
        applied.append(queue.next().copy())
    assert 2000 - queue.taken <= limits.BATCH
    assert deeds([*applied, *drain(queue, 2000)]) == deeds(rows)


def test_a_pinch_is_no_mere_movement():
    before = Input()
    before.right.tracked, before.right.joints[INDEX_TIP] = True, (0.011, 0, 0)
    after = before.copy()
    after.right.joints += 0.1
    assert only_moves(before.values, after.values)
    after.right.joints[INDEX_TIP, 0] -= 0.002
    assert not only_moves(before.values, after.values)


def test_one_who_leaves_has_no_hands_and_keeps_their_place():
    queue = SeatQueue((1, 0, 2), scripted=False)
    queue.leave(), queue.rejoin()
    given = [queue.next().copy() for _ in range(3)]
    assert [each.command for each in given] == [Command.LEAVE, Command.REJOIN, Command.NONE]
    assert not any(each.head_valid or each.left.valid or each.right.valid for each in given)
    assert given[0].rig.position.tolist() == [1, 0, 2]


def test_a_guest_holds_back_from_a_host_that_stands_and_loses_no_deed():
    messages, reader, rows = [], BlockReader(INPUT_SIZE), list(numbered(3 * limits.WINDOW))
    rows[5].head.position = np.nan
    sender = Sender(messages.append)
    for row in rows:
        sender.put(row, taken=0)
    assert sum(message[1] for message in messages) == limits.WINDOW
    assert sender.count < limits.WINDOW + 100
    for _ in range(10):
        sender.flush(taken=limits.WINDOW)
    sent = [Input() for _ in range(sender.count)]
    values = np.vstack([checked_rows(unpack_rows(reader, m[1:]), "technician") for m in messages])
    for given, row in zip(sent, values, strict=True):
        given.values[:] = row
    assert deeds(sent) == deeds(rows)


@pytest.mark.parametrize("jitter", [0, 15])
def test_the_buffer_grows_to_the_jitter_and_no_further(jitter):
    chance, slack, arrivals, due = random.Random(1), Slack(), {}, 0
    for sent in range(0, 60 * TICK_RATE, limits.BATCH):
        due = max(due, sent + chance.randint(0, jitter))
        arrivals[due] = arrivals.get(due, 0) + limits.BATCH
    depth, depths, dry = 200, [], 0
    for tick in range(60 * TICK_RATE):
        depth += arrivals.get(tick, 0)
        if tick > 5 * TICK_RATE:
            depths.append(depth)
            dry += depth == 0
        depth -= min(depth, 1 + slack.excess(depth))
    assert max(depths) <= jitter + 2 * limits.BATCH
    assert dry < 0.002 * len(depths)
