import codecs
import io
import json
import math
from pathlib import Path

import numpy as np
import pytest

from drillbay.components.input import INPUT_SIZE, Command, Input
from drillbay.formats.input_file import InputFile, write_input
from drillbay.formats.problems import FileProblems
from drillbay.formats.scene import Scene
from drillbay.kernels.hand import sanitise

SAMPLE = Path(__file__).parent / "files" / "input.jsonl"
SCENE = Scene((), spawn=(1.0, 2.0, 3.0))


def inputs_of(path):
    return list(iter(InputFile(path, SCENE).next, None))


def table(inputs):
    return np.array([given.values for given in inputs]).reshape(-1, INPUT_SIZE)


@pytest.fixture
def saved(tmp_path):
    def save(*lines):
        path = tmp_path / "moves.jsonl"
        text = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
        path.write_text(text, encoding="utf-8")
        return path

    return save


@pytest.fixture
def play(saved):
    """Tick n is at index n - 1."""
    return lambda *lines: inputs_of(saved(*lines))


def test_by_default_the_trainee_stands_at_the_spawn_with_no_hands(play):
    [given] = play({"t": 1 / 240})
    assert (given.head_valid, given.head.frame) == (True, ((1, 3.6, 3), (0, 0, 0, 1)))
    assert given.rig.frame == ((1, 2, 3), (0, 0, 0, 1))
    assert (given.left.valid, given.right.valid) == (False, False)


def test_a_pose_moves_evenly_and_the_short_way_round_and_the_aim_follows(play):
    end = {"position": [1, 2, 4], "orientation": [0, -math.sin(1), 0, -math.cos(1)]}
    ticks = play({"t": 0, "right": {"position": [0, 0, 0]}}, {"t": 1, "right": end})
    position, orientation = ticks[59].right.grip.frame
    assert position == pytest.approx((0.25, 0.5, 1))
    assert orientation == pytest.approx((0, math.sin(0.25), 0, math.cos(0.25)))
    assert ticks[59].right.aim.frame == (position, orientation)


def test_a_pose_that_a_line_leaves_out_is_held_until_that_line(play):
    ticks = play(
        {"t": 0, "left": {"position": [0, 0, 0]}},
        {"t": 1},
        {"t": 2, "left": {"position": [1, 0, 0]}},
    )
    assert [ticks[n - 1].left.grip.position[0] for n in (120, 240, 360, 480)] == [0, 0, 0.5, 1]


def test_a_hand_appears_where_it_is_first_placed(play):
    ticks = play({"t": 0, "left": {"squeeze": 1}}, {"t": 0.5, "left": {"position": [1, 1, 1]}})
    assert [given.left.valid for given in ticks] == [False] * 119 + [True]
    assert (ticks[-1].left.grip.position.tolist(), ticks[-1].left.squeeze) == ([1, 1, 1], 1)


def test_a_button_changes_on_the_tick_of_its_keyframe_however_that_time_rounds(play):
    ticks = play(*({"t": n / 20, "right": {"trigger": n % 2}} for n in range(101)))
    assert [given.right.trigger for given in ticks] == [n // 12 % 2 for n in range(1, 1201)]


@pytest.mark.parametrize(("t", "count"), [(0, 1), (0.001, 1), (0.005, 2), (1.1, 264), (8.3, 1992)])
def test_the_file_ends_after_the_tick_that_reaches_its_last_keyframe(saved, t, count):
    file = InputFile(saved({"t": t, "right": {"squeeze": 1}}), SCENE)
    ticks = list(iter(file.next, None))
    assert (len(ticks), ticks[-1].right.squeeze, file.next()) == (count, 1, None)


def test_two_keyframes_at_one_time_are_a_jump(play):
    lines = ({"t": t, "head": {"position": [x, 0, 0]}} for t, x in [(0, 0), (1, 0), (1, 5)])
    assert [given.head.position[0] for given in play(*lines)] == [0] * 239 + [5]


def test_the_hands_jump_with_the_rig(play):
    far = {"position": [9, 0, 0]}
    ticks = play({"t": 0, "left": {"position": [0, 0, 0]}}, {"t": 1, "rig": far, "left": far})
    assert [given.rig.position[0] for given in ticks] == [1] * 239 + [9]
    assert [given.left.grip.position[0] for given in ticks] == [0] * 239 + [9]


def test_a_hand_stays_lost_until_it_is_made_valid_again(play):
    ticks = play(
        {"t": 0, "left": {"position": [0, 0, 0], "valid": False}},
        {"t": 0.5, "left": {"position": [1, 0, 0]}},
        {"t": 1, "left": {"valid": True}},
    )
    assert [given.left.valid for given in ticks] == [False] * 239 + [True]


def test_a_tracked_hands_joints_move_evenly(play):
    start = {"position": [0, 0, 0], "tracked": True, "joints": [[0, 0, 0]] * 26}
    ticks = play({"t": 0, "left": start}, {"t": 1, "left": {"joints": [[0, 1, 2]] * 26}})
    assert ticks[119].left.joints.tolist() == [[0, 0.5, 1]] * 26


def test_each_command_gets_one_tick_even_when_several_fall_in_one(play):
    ticks = play(
        {"t": 0, "command": "hint"},
        {"t": 0.1, "command": "answer", "argument": 2},
        {"t": 0.1, "command": "answer", "argument": 1},
        {"t": 0.1, "command": "recall"},
    )
    fired = {n: (tick.command, tick.argument) for n, tick in enumerate(ticks, 1) if tick.command}
    assert fired == {
        1: (Command.HINT, 0),
        24: (Command.ANSWER, 2),
        25: (Command.ANSWER, 1),
        26: (Command.RECALL, 1),
    }
    assert len(ticks) == 26


def test_the_frozen_sample_keeps_its_meaning():
    ticks = inputs_of(SAMPLE)
    assert (len(ticks), InputFile(SAMPLE, SCENE).warnings) == (360, ())
    assert ticks[59].right.grip.position == pytest.approx((0.1, 0.2, 0.2))
    assert (ticks[118].right.squeeze, ticks[119].right.squeeze) == (0, 1)
    left = ticks[179].left
    assert left.aim.frame == ((-0.2, 0.3, 0.25), (1, 0, 0, 0))
    assert (left.stick.tolist(), left.primary, left.secondary, left.menu) == ([0.5, -1], 1, 1, 1)
    lost = ticks[239]
    assert lost.left.aim.frame == lost.left.grip.frame
    assert (lost.left.valid, lost.head_valid, lost.command) == (False, False, Command.ANSWER)
    assert ticks[299].rig.frame == ((1, -0.9, 0.55), (0, 1, 0, 0))
    assert (ticks[359].right.tracked, ticks[359].right.joints[25, 2]) == (True, 0.25)


TEXT = SAMPLE.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\n\n \t\n").strip().encode(),
        TEXT.replace("\n", "\n\ufeff").encode(),
        TEXT.replace("\n", ' // a "note" /*\n// a line\n').encode(),
        TEXT.replace("\n", ' /* one\n{"t": 99}\nthree */ ').encode(),
        TEXT.replace("}", ",}").replace("]", ",]").replace("\n", ",\n").encode(),
        TEXT.replace("true", "1").replace('"squeeze": 1', '"squeeze": true').encode(),
    ],
)
def test_a_file_saved_another_way_plays_the_same(tmp_path, content):
    (tmp_path / "other.jsonl").write_bytes(content)
    assert np.array_equal(table(inputs_of(tmp_path / "other.jsonl")), table(inputs_of(SAMPLE)))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"t": 0.5}', "t: time goes back from 1 on line 1 to 0.5"),
        ('{"t": -1}', "t: -1 is out of range"),
        ('{"t": 1e12}', "t: 1e+12 is out of range"),
        ('{"t": true}', "t: expected a number"),
        ('{"left": {}}', "t: missing"),
        ('{"t": 2, "t": 3}', "t: duplicate key"),
        ('{"t": 2, "left": {"menu": true, "menu": true}}', "left.menu: duplicate key"),
        ('{"t": 2, "left": {"position": [0, NaN, 0]}}', 'left.position[1]: "NaN" is not a finite'),
        ('{"t": 2, "left": {"squeeze": 1e999}}', 'left.squeeze: "1e999" is not a finite'),
        ('{"t": 2, "head": {"position": [0, 1e30, 0]}}', "head.position[1]: 1e+30 is out of range"),
        ('{"t": 2, "head": {"position": [0, true, 0]}}', "head.position[1]: expected a number"),
        ('{"t": 2, "head": {"position": [0, 0]}}', "head.position: expected [x, y, z]"),
        ('{"t": 2, "head": {"orientation": [0, 0, 0, 0]}}', "head.orientation: this is not a"),
        ('{"t": 2, "head": [0, 0, 0]}', "head: expected an object"),
        ('{"t": 2, "head": {"valid": "no"}}', "head.valid: expected true or false"),
        ('{"t": 2, "left": {"joints": [[0, 0, 0]]}}', "left.joints: expected a list of 26"),
        ('{"t": 2, "command": "hnt"}', 'command: "hnt" is not known here. Did you mean "hint"?'),
        ('{"t": 2, "left": {"posit', "left: this text is not closed"),
        ('{"t": 2} {"t": 3}', "{ follows the end"),
        ('[{"t": 2}]', "write each keyframe whole on its own line"),
        ("{", "write each keyframe whole on its own line"),
        ("/* open", "this comment is never closed"),
        pytest.param('{"a":' * 5000, "brackets are nested deeper", id="deep"),
        pytest.param(" " * 100_001, "a line may have 100,000 characters", id="long"),
    ],
)
def test_a_bad_line_is_one_error_that_names_it(saved, line, cause):
    path = saved('{"t": 1}', "", line)
    with pytest.raises(FileProblems) as caught:
        InputFile(path, SCENE)
    [problem] = caught.value.problems
    assert str(problem).startswith(f"{path}:3: {cause}")


def test_every_bad_line_is_reported_at_once(saved):
    path = saved('{"t": 1', '{"t": 2}', '{"t": 1}', '{"t": "3"}')
    with pytest.raises(FileProblems) as caught:
        InputFile(path, SCENE)
    places = [problem.where for problem in caught.value.problems]
    assert places == [f"{path}:1", f"{path}:3: t", f"{path}:4: t"]


def test_a_missing_or_empty_file_is_refused(saved, tmp_path):
    for path, cause in [(tmp_path / "no", "no such"), (tmp_path, "folder"), (saved(), "no keyfr")]:
        with pytest.raises(FileProblems, match=cause):
            InputFile(path, SCENE)


def test_an_unknown_key_is_warned_of_once(saved):
    [warning] = InputFile(
        saved(*({"t": t, "left": {"sqeeze": 1}} for t in range(9))), SCENE
    ).warnings
    assert warning.where.endswith(":1: left.sqeeze")
    assert warning.message.endswith('Did you mean "squeeze"?')


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        ({"squeeze": 100}, "outside 0 to 1"),
        ({"orientation": [0, 0, 0, 1]}, "never appears"),
        ({"position": [0, 0, 0], "joints": [[0, 0, 0]] * 26}, "joints have no effect"),
    ],
)
def test_a_likely_slip_is_a_warning(saved, hand, cause):
    [warning] = InputFile(saved({"t": 0, "left": hand}), SCENE).warnings
    assert cause in warning.message


def test_a_mark_of_too_many_points_is_a_warning_though_its_argument_came_earlier(saved):
    lines = [{"t": 0, "command": "mark", "argument": 10}, {"t": 1, "argument": -11}]
    [warning] = InputFile(saved(*lines, {"t": 2, "command": "mark"}), SCENE).warnings
    assert ":3: " in str(warning)
    assert "a mark of -11 points is not given" in warning.message


def sanitised(inputs):
    used, rows = Input(), []
    for given in inputs:
        sanitise(given.values, used.values, used.player_record, used.hand_records)
        rows.append(used.copy())
    return table(rows)


def restless(seed, count):
    """Stillness, motion, lost tracking, teleports, commands and unusable numbers."""
    random, given = np.random.default_rng(seed), Input()
    for _ in range(count):
        given.command = Command(random.integers(4) if random.random() < 0.1 else 0)
        for _ in range(random.choice([0, 0, 0, 1, 4])):
            hand = given.hands[random.integers(2)]
            match random.integers(7):
                case 0:
                    hand.place((random.normal(size=3), random.normal(size=4)))
                case 1:
                    pose = (given.rig, given.head, hand.grip, hand.aim)[random.integers(4)]
                    pose.values[:] = random.normal(size=7)
                case 2:
                    hand.valid, hand.tracked, hand.menu, given.head_valid = random.random(4) < 0.6
                case 3:
                    hand.joints, given.argument = random.normal(size=(26, 3)), random.integers(4)
                case 4:
                    hand.values[random.integers(30)] = random.normal()
                case 5:
                    given.values[random.integers(40)] = random.choice([np.nan, np.inf, 1e9])
                case 6:
                    hand.values[:] = Input().left.values
        yield given.copy()


@pytest.mark.parametrize(("seed", "count"), [(0, 0), (0, 1), *((seed, 400) for seed in range(12))])
def test_a_written_file_plays_back_bit_for_bit(saved, seed, count):
    inputs, stream = list(restless(seed, count)), io.StringIO()
    write_input(stream, inputs)
    assert table(inputs_of(saved(stream.getvalue()))).tobytes() == sanitised(inputs).tobytes()


def test_only_what_changes_is_written():
    still, squeezed, stream = Input(), Input(), io.StringIO()
    squeezed.right.squeeze = 0.5
    write_input(stream, [still] * 240 + [squeezed] * 240)
    assert [json.loads(line) for line in stream.getvalue().splitlines()[1:]] == [
        {"t": 1},
        {"t": 1.004167, "right": {"squeeze": 0.5}},
        {"t": 2},
    ]
