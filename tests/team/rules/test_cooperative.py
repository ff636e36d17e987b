"""A facility's field technician and control room operator."""

import itertools
import math

from drillbay.components.hand import Head
from drillbay.components.input import Command
from drillbay.formats.loading import load_pack
from drillbay.formats.team import free_role, role_refusal
from drillbay.sim.simulation import Simulation
from tests.support.carrying import WORKSHOP, Porter, toolbox
from tests.support.crew import seat_people, team_of, write
from tests.support.facilities import Visitor, load_facility, step

BOTH = "technician", "operator"
TICKET = {"subject": "Too warm", "description": "Find out why."}
COOPERATIVE = {"settings": {"cooperative": True}, "coopSpawnRoomId": "plant", "ticket": TICKET}


def test_the_first_is_the_technician_and_the_second_the_operator():
    pack = load_facility(**COOPERATIVE).pack
    assert (free_role(pack, 2, []), free_role(pack, 2, ["technician"])) == BOTH
    assert "the last place is the technician's" in role_refusal(pack, 2, ["instructor"], "operator")
    assert "settings.cooperative" in role_refusal(load_facility().pack, 2, [], "operator")


def test_each_starts_in_their_own_room_with_space_round_them():
    pack, team = load_pack("cooling-alarm").pack, team_of("instructor", *BOTH, "instructor")
    sims = [Simulation(pack, team=team, seat=seat) for seat in range(4)]
    spawns = [sim.pack.scene.spawn for sim in sims]
    rooms = [pack.scene.floorplan.zone_at(spawn[::2]).id for spawn in spawns]
    assert rooms == ["zone-data-hall", "zone-data-hall", "zone-network", "zone-data-hall"]
    assert min(math.dist(*pair) for pair in itertools.combinations(spawns, 2)) > 0.6
    rigs = [sims[0].world.view(each.head, Head).rig_position for each in sims[0].cast.players]
    assert [tuple(rig) for rig in rigs] == spawns
    assert len({sim.state_hash() for sim in sims}) == 1


def test_only_the_technician_arrives_and_either_works_a_control():
    steps = (
        step("go", "location_visit", zoneId="zone-plant"),
        step("ack", "button_press", targetId="b", hotspotKey="power"),
    )
    operator, technician = seat_people(
        Visitor, load_facility(*steps, **COOPERATIVE).pack, *BOTH[::-1]
    )
    operator.wait(0.5)
    assert operator.step == "go"
    technician.stand(5.0, 1.0)
    operator.click("b.power")
    assert [(e.fields["step"], e.fields["player"]) for e in operator.events("stepPassed")] == [
        ("go", 1),
        ("ack", 0),
    ]


def test_notes_typed_at_once_stay_apart_on_the_one_ticket():
    technician, operator = seat_people(Visitor, load_facility(**COOPERATIVE).pack, *BOTH)
    for bytes_ in zip(b"hot!", "حر".encode(), strict=True):
        for person, byte in zip((technician, operator), bytes_, strict=True):
            person.input.command, person.input.argument = Command.TYPE, byte
        technician.sim.tick(None)
    operator.input.command = technician.input.command = Command.NONE
    write(operator, "", Command.NOTE)
    write(technician, "", Command.NOTE)
    notes = operator.sim.summary()["ticket"]["notes"]
    assert [(note["player"], note["text"]) for note in notes] == [(1, "حر"), (0, "hot!")]


def test_the_operator_can_hand_over_a_loose_thing_and_cannot_rob_the_belt():
    fields = {"layout": WORKSHOP, "toolbox": toolbox("multimeter"), **COOPERATIVE}
    operator, technician = seat_people(Porter, load_facility(**fields).pack, *BOTH[::-1])
    technician.wait(1.0)
    [meter] = technician.inventory.on_belt
    for id in (meter, "trolley", "camera"):
        operator.input.right.squeeze = 0.0
        operator.wait(0.1)
        operator.squeeze(id)
    assert [(e.fields["object"], e.fields["player"]) for e in operator.events("grabbed")] == [
        ("camera", 0)
    ]
    technician.stand(-2.3, -1.0)
    technician.take("camera")
    assert (technician.inventory.slots, technician.inventory.on_belt) == (("camera",), (meter,))


def test_an_instructor_passes_over_an_optional_step_only():
    steps = [
        step(id, "location_visit", optional=id == "may", zoneId="zone-plant")
        for id in ("may", "must")
    ]
    _, instructor = seat_people(Visitor, load_facility(*steps).pack, "technician", "instructor")
    for _ in range(2):
        instructor.send(Command.FORWARD)
    assert (instructor.step, len(instructor.events("instructorSkip"))) == ("must", 1)
