"""What a piece's own motion does to a hand in its way."""

import pytest

from drillbay.kernels.rotation import UPRIGHT
from tests.support.facilities import Visitor, load_facility

RACK = {"id": "rack", "equipmentType": "server_rack", "position": [2, 0, -2]}


@pytest.mark.parametrize("hand", [(2.0, 1.1, -1.1), (1.72, 1.1, -0.95), (1.63, 1.1, -1.1)])
def test_a_door_that_swings_into_an_idle_hand_stays_open_until_it_is_poked(hand):
    visitor = Visitor(load_facility(scenarioEquipment=[RACK]).pack)
    visitor.stand(2.0, -0.6)
    visitor.input.left.place((hand, UPRIGHT))
    visitor.click("rack-door", away=0.9)
    visitor.wait(1.0)
    assert [event.fields["hand"] for event in visitor.events("worked")] == ["right"]

    for step in range(100):
        visitor.input.left.place(((1.9 - 0.004 * step, 1.5, -1.2), UPRIGHT))
        visitor.wait(1 / 240)
    assert visitor.value("rack", "door") == "false"
