import pytest

from tests.support.bench import Trainee, make_pack, part

HOT = {"id": "hot", "kind": "safety", "position": [0.3, 0.3, 0], "radius": 0.1}


@pytest.mark.parametrize(("x", "times"), [(0.201, [0.0, 1.5, 3.0]), (0.199, [])])
def test_a_hand_inside_is_reported_every_one_and_a_half_seconds(x, times):
    trainee = Trainee(make_pack(zones=[HOT]))
    trainee.appear((x, 0.3, 0))
    trainee.wait(4.0)
    reported = [event["t"] - 1 / 240 for event in trainee.events("safetyViolation")]
    assert reported == pytest.approx(times)


def test_the_end_of_a_held_rod_counts_and_a_parked_one_does_not():
    trainee = Trainee(make_pack([part("rod", (0, 0.3, 0), size=(0.5, 0.02, 0.02))], zones=[HOT]))
    trainee.wait(0.5)
    assert trainee.events("safetyViolation") == []
    trainee.grab((-0.2, 0.3, 0))
    assert [(e["zone"], e["object"]) for e in trainee.events("safetyViolation")] == [("hot", "rod")]
