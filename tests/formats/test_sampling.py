"""What the loader says about beds, vessels and their goals."""

import pytest

from tests.support.packs import errors, load, thing
from tests.support.sampling import BED, lid, vial

ALL = [BED, vial(), lid()]
COLLECT = {"type": "collect", "target": "vial", "mass": 0.02}
SEAL = {"type": "seal", "target": "vial"}


def bore(**changes):
    return vial() | {"vessel": vial()["vessel"] | changes}


@pytest.mark.parametrize(
    ("objects", "said"),
    [
        ([BED | {"rotation": [0.3, 0, 0]}], "a bed is level"),
        ([BED | thing("bed", grabbable=True)], "a bed never moves"),
        ([BED | {"regolith": {}}], "missing"),
        ([BED | {"id": f"bed-{n}"} for n in range(17)], "16 beds"),
        ([vial() | {"grabbable": False}, lid()], "a vessel is a free body"),
        ([bore(mouth=-0.05), lid()], "opens upward"),
        ([bore(lid="vial")], "Name a separate object"),
        ([vial()], 'no object "lid"'),
        ([vial(), thing("lid")], "it has no mass"),
        ([vial(), vial() | {"id": "spare"}, lid()], "its own lid"),
    ],
)
def test_an_unusable_bed_vessel_or_lid_is_refused_with_its_cause(objects, said):
    (problem,) = errors(objects=objects)
    assert said in problem.message


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"goal": COLLECT | {"mass": 0.07}}, "is full at 0.06212 kg"),
        ({"goal": COLLECT | {"target": "lid"}}, "cannot hold soil"),
        ({"goal": COLLECT, "objects": ALL[1:]}, "nothing to collect"),
        (
            {"goal": COLLECT, "objects": [BED | {"regolith": {"size": [0.02] * 3}}, *ALL[1:]]},
            "yield",
        ),
        ({"goal": SEAL | {"target": "lid"}}, "has no lid"),
        ({"steps": [{"goal": SEAL}, {"goal": COLLECT}]}, "Collect before sealing"),
        ({"goal": {"type": "catch", "target": "bed"}}, "cannot be picked up"),
        ({"goal": {"type": "throw", "target": "lid"}, "gravity": 0}, "nothing rises or falls"),
    ],
)
def test_a_goal_that_could_never_be_met_is_refused(fields, said):
    (problem,) = errors(**{"objects": ALL} | fields)
    assert said in problem.message


def test_each_goal_has_its_own_wording_in_both_languages():
    flights = [{"type": kind, "target": "vial", "rise": 0.3} for kind in ("throw", "catch")]
    loaded = load(objects=ALL, steps=[{"goal": goal} for goal in (COLLECT, SEAL, *flights)])
    assert not loaded.warnings
    for step, detail in zip(loaded.pack.steps, ("20 ", "lid", "30 ", "30 "), strict=True):
        assert detail in step.instruction.en
        assert detail in step.instruction.ar
