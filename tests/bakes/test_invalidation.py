import re
from dataclasses import dataclass, replace

import pytest

from drillbay.formats.loading import load_source
from drillbay.formats.scene import Surface
from drillbay.records.bake import identity
from drillbay.records.bake.file import encode, read_bake
from drillbay.records.bake.identity import hashes_of, invalidations
from drillbay.sim.simulation import SOLVER
from tests.support.bakes import FROZEN, HALT
from tests.support.command_line import drillbay

GEOMETRY = "native geometry or hierarchy change"
BINDING = "binding or contact-proxy change"
PHYSICS = "physics parameter or solver change"
START = "initial-state or event change"
SOURCE = read_bake(FROZEN).source
"""A pack that no later art or tuning changes."""


@pytest.fixture(scope="module")
def causes():
    pack = load_source(SOURCE).pack
    record = hashes_of(pack) | {"solver_name_and_revision": {"revision": SOLVER}}

    def of(*overrides, text=SOURCE.text, change=lambda pack: pack):
        now = change(load_source(replace(SOURCE, text=text, overrides=overrides)).pack)
        return {each["cause"]: each["changed"] for each in invalidations(record, pack, now)}

    return of


@pytest.mark.parametrize(
    ("override", "named"),
    [
        ("objects.rack.position.1=-0.381", {GEOMETRY}),
        ("objects.detent-1.joint.parent=rover", {GEOMETRY}),
        ("objects.capper.parts.3.size.0=0.011", {GEOMETRY}),
        ("objects.vial.primitive.size.1=0.081", {GEOMETRY, BINDING}),
        ("objects.capper.parts.1.solid=false", {BINDING}),
        ('sequence.retainers=["detent-1", "detent-2"]', {BINDING}),
        ("gravity=1.63", {PHYSICS}),
        ("objects.vial.mass=0.031", {PHYSICS}),
        ("objects.rack.friction=0.5", {PHYSICS}),
        ("objects.turret.joint.motor.effort=31", {PHYSICS}),
        ("objects.patch.regolith.density=1600", {PHYSICS}),
        ("objects.vial.position.1=0.061", {START}),
        ("objects.vial.spin=[0, 1, 0]", {START}),
        ("sequence.catch.delay=0.01", {START}),
        ("sequence.store.0.seconds=1.3", {START}),
    ],
)
def test_each_cause_invalidates_and_is_named(causes, override, named):
    assert set(causes(override)) == named


def test_looks_words_and_formatting_do_not(causes):
    text = re.sub(r"\s*//.*|\n *", "", SOURCE.text).replace(": ", " /* a */ :")
    looks = (
        *("id=other", "title=Other", "summary=Other", 'tags=["a"]', "lighting=0.3"),
        *("objects.vial.label=Tube", "objects.wing-far.label=Wing", "steps.0.instruction=Wait"),
        *("objects.vial.primitive.color=red", "objects.rover.parts.0.rough=0.9"),
        *('objects.rack.markings=[{"text": "A"}]', "sources.gravity=A book", "scoring.pass=80"),
        *("objects.rack.friction=0.6", "objects.rack.rotation=[0, -0.0, 0]"),
    )
    assert causes(*looks, text=text) == {}


def test_a_field_that_a_description_gains_counts_once_it_is_set(causes):
    @dataclass(frozen=True)
    class Sticky(Surface):
        adhesion: float = 0.0

    def sticky(adhesion):
        def change(pack):
            first, *rest = pack.scene.objects
            objects = replace(first, surface=Sticky(adhesion=adhesion)), *rest
            return replace(pack, scene=replace(pack.scene, objects=objects))

        return causes(change=change)

    assert sticky(0.0) == {}
    assert sticky(2.0) == {PHYSICS: ["objects.rover.surface.adhesion"]}


def test_another_solver_invalidates(causes, monkeypatch):
    monkeypatch.setattr(identity, "SOLVER", SOLVER + 1)
    assert set(causes()) == {PHYSICS}


def test_verify_judges_against_a_pack_whatever_the_render_settings(halted):
    words = ("replay", halted[0], "--json", "--against", "lunar", *HALT)
    drawn = ("--msaa", 8, "--window", "640x480", "--render-scale", 0.5, "--hz", 72)
    assert drillbay(*words, *drawn).json["verified"]
    assert "Simulating" not in drillbay(*words).err
    assert "Simulating" in drillbay(*words, "--verify").err
    ran = drillbay(*words, "--set", "objects.vial.mass=0.04")
    assert (ran.code, PHYSICS in ran.err) == (1, True)
    assert ran.json["invalidated_by"] == [{"cause": PHYSICS, "changed": ["objects.vial.mass"]}]
    assert START in drillbay("replay", halted[0], "--set", "sequence.catch.delay=0.1").err


def test_verify_simulates_again_and_so_finds_a_forgery(halted, tmp_path):
    assert drillbay("replay", halted[0], "--verify").code == 0
    bake = read_bake(halted[0])
    bake.samples.position_m[3, 0, 0] += 1e-9
    record = bake.record | {"approved_time_interval": {"start_s": 0.0, "end_s": bake.duration}}
    (tmp_path / "forged").write_bytes(encode(replace(bake, record=record)))
    ran = drillbay("replay", tmp_path / "forged", "--verify")
    assert (ran.code, "position_m, approval" in ran.err) == (1, True)
