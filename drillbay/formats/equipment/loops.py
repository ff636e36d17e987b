"""Finds the reactions that would trigger each other for ever."""

from collections.abc import Iterator, Sequence

import numpy as np

from drillbay.formats.equipment.installation import Installation, Reaction, Setting, Unit
from drillbay.formats.equipment.values import Address


def own_reactions(unit: Unit) -> Iterator[Reaction]:
    """Those of its type, between the hotspots that it has."""
    for each in unit.type.reactions:
        if each.when[0] in unit.by_key and each.then[0] in unit.by_key:
            when, then = (Setting(Address(unit.id, key), to) for key, to in (each.when, each.then))
            yield Reaction(when, then)


def followers(unit: Unit, given: Setting) -> Iterator[Reaction]:
    """What the hotspots that follow `given` make of it."""
    for each in unit.hotspots:
        if each.follows and each.follows.key == given.address.key:
            then = Setting(Address(unit.id, each.key), each.follows.gives(given.value))
            yield Reaction(given, then)


def endless_loops(
    installation: Installation, reactions: Sequence[Reaction]
) -> list[list[Reaction]]:
    """Only a change triggers a reaction, so a ring goes on only if it gives one key two values."""
    if not reactions:
        return []
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    ids = dict.fromkeys(side.address.unit for each in reactions for side in each)
    units = [installation.by_id[id] for id in ids if id in installation.by_id]
    links = [*reactions, *(each for unit in units for each in own_reactions(unit))]
    for given in dict.fromkeys(link.then for link in links):
        if unit := installation.by_id.get(given.address.unit):
            links += followers(unit, given)
    nodes: dict[Setting, int] = {}
    ends = np.array([[nodes.setdefault(side, len(nodes)) for side in each] for each in links])
    graph = coo_array((np.ones(len(links)), tuple(ends.T)), shape=(len(nodes), len(nodes)))
    group = connected_components(graph, connection="strong")[1].tolist()
    rings: dict[int, list[Reaction]] = {}
    for link, (start, end) in zip(links, ends.tolist(), strict=True):
        if group[start] == group[end]:
            rings.setdefault(group[start], []).append(link)
    return [
        ring
        for ring in rings.values()
        if len({each.when for each in ring}) > len({each.when.address for each in ring})
    ]
