"""A world as bytes, and what is refused of one."""

import copy
import random
import zlib
from dataclasses import replace

import numpy as np
import pytest

from drillbay.autopilot.pilot import Autopilot
from drillbay.ecs import Component, Float, PoolKind
from drillbay.formats.loading import builtin_packs, load_pack
from drillbay.sim.simulation import Simulation
from drillbay.team.messages import Breach
from drillbay.team.snapshot import decode, encode


def played(name, ticks):
    """It yields the start, and then the state now and then."""
    sim = Simulation(load_pack(name).pack)
    yield sim.snapshot()
    pilot = Autopilot(sim)
    while sim.ticks < ticks and not sim.finished and (given := pilot.next()):
        sim.tick(given)
        if sim.ticks % 300 == 0:
            yield sim.snapshot()


@pytest.mark.parametrize("name", builtin_packs())
def test_every_built_in_packs_states_come_back_whole_in_another_world(name):
    start, *states = played(name, 900)
    other = Simulation(load_pack(name).pack)
    its_start = other.snapshot()
    for state in states:
        other.restore(decode(encode(state, start), its_start))
        assert other.state_hash() == state.digest()


@pytest.fixture(scope="module")
def leak():
    start, *_, state = played("leak-response", 900)
    return start, state


def array_of(state, name):
    tables = {kind.__name__: records for kind, (_, records) in state.tables.items()}
    return (tables | {kind.name: items for kind, items in state.pools.items()})[name]


@pytest.mark.parametrize(
    ("owner", "column", "value"),
    [
        ("Grip", "held", 10_000),
        ("Grip", "held", -2),
        ("Body", "passable", 10_000),
        ("Head", "player", 5),
        ("Hand", "recent", 99),
        ("Collider", "first", 10**9),
        ("Collider", "count", -1),
        ("Film", "wet", 5000),
        ("Film", "cells", 5000),
        ("Pose", "position", np.nan),
        ("Pose", "present", 0),
        ("shapes", "first", 7),
        ("particles.details", "slot", 10**6),
        ("particles.handles", "row", 0),
    ],
)
def test_an_index_out_of_range_is_refused(leak, owner, column, value):
    start, state = leak[0], copy.deepcopy(leak[1])
    array_of(state, owner)[column] = value
    with pytest.raises(Breach):
        decode(encode(state, start), start)


def test_what_the_world_cannot_have_is_refused(leak):
    class Unheard(Component):
        of = Float("nothing")

    start, state = leak
    one_row = np.zeros(1, np.int64), Unheard.blank
    short = {k: v[:-1] if k.name == "film" else v for k, v in state.pools.items()}
    texts = {PoolKind("texts", np.dtype("<U4")): np.array(["ok"], "<U4")}
    for wrong in (
        replace(state, tables=state.tables | {Unheard: one_row}),
        replace(state, alive=(*state.alive, 10_000)),
        replace(state, alive=state.alive[1:]),
        replace(state, pools=short),
        replace(state, pools=state.pools | texts),
    ):
        with pytest.raises(Breach):
            decode(encode(wrong, start), start)


def test_a_damaged_index_raises_nothing_but_a_breach(leak):
    start, state = leak
    whole, chance = zlib.decompress(packed := encode(state, start)), random.Random(0)
    for data in (b"", packed[:100], zlib.compress(b"\xff" * 64)):
        with pytest.raises(Breach):
            decode(data, start)
    for _ in range(200):
        damaged = bytearray(whole)
        damaged[chance.randrange(int.from_bytes(whole[:4]))] = chance.choice(b'0129-"[{,:x')
        try:
            decode(zlib.compress(damaged, 1), start).digest()
        except Breach:
            continue
