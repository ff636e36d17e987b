"""Draws the other players, and for one who only watches, the head of this seat's."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from drillbay.components.input import HAND_DTYPE
from drillbay.components.pose import Pose
from drillbay.formats.team import roles_of
from drillbay.kernels.jit import Table
from drillbay.kernels.rotation import Frame, normalised
from drillbay.kernels.vector import Vec
from drillbay.render import head
from drillbay.render.binding import bound
from drillbay.render.hands import Hands
from drillbay.render.instances import placed
from drillbay.render.kernels.hands import MOST_INSTANCES
from drillbay.render.kernels.palette import linear
from drillbay.render.kernels.teammates import dye_pads, place_teammate
from drillbay.render.layer import Layer
from drillbay.render.meshes import MeshLibrary
from drillbay.render.objects import Objects
from drillbay.render.overlay import Overlay
from drillbay.render.placement import Placement
from drillbay.render.presence import head_in_view
from drillbay.render.view import View
from drillbay.sim.simulation import Simulation

_OWN_LIGHT = 0.1
"""As a glove does, a head shines a little, so that it can be found in a dark scene."""


class _Other(NamedTuple):
    seat: int
    place: Callable[..., None]
    dress: Callable[..., None]


class Teammates:
    def __init__(self, library: MeshLibrary, layer: Layer, overlay: Overlay, hands: Hands) -> None:
        self._library, self._layer, self._hands = library, layer, hands
        self._ghosts = overlay.ghosts
        self._drawn: Table = np.zeros(2, HAND_DTYPE)
        self._meshes = library.mesh(head.HEAD), library.mesh(head.HEADSET)

    def bind(self, sim: Simulation, placement: Placement, objects: Objects) -> None:
        """Call it again when the world's version changes."""
        self._sim, self._placement = sim, placement
        roles = roles_of(sim.pack)
        colors = {role.id: role.color for role in roles}
        held = [colors[member.role] for member in sim.team] or [roles[0].color]
        self._colors = [linear(color) for color in held]
        self._others: list[_Other] = []
        for seat, rows in enumerate(sim.cast.players):
            if seat != sim.seat:
                hand_rows = np.array(rows.hands, np.int64)
                tables = sim.world.table(Pose), placement.places
                place = bound(place_teammate, rows.head, hand_rows, *tables)
                dress = self._hands.dresser(hand_rows, sim, placement, objects)
                self._others.append(_Other(seat, place, dress))

    def add(self, view: View, viewer: Vec) -> None:
        sim, layer = self._sim, self._layer
        layer.clear()
        if view.watching and head_in_view(sim, sim.seat, viewer):
            position, orientation = sim.input.head.frame
            self._add_head((position, normalised(orientation)), sim.seat)
        for seat, place, dress in self._others:
            given, first = sim.inputs[seat], layer.count
            place(given.player_record, given.hand_records, self._drawn)
            here = seat not in sim.progress.crew.away
            gloves, ghosts = layer.sink(MOST_INSTANCES), self._ghosts.sink(MOST_INSTANCES)
            dress(self._library.table, self._drawn, (here, here), gloves, ghosts)
            dye_pads(gloves, first, self._colors[seat])
            if head_in_view(sim, seat, viewer):
                self._add_head(self._placement.frame(sim.cast.players[seat].head), seat)

    def _add_head(self, frame: Frame, seat: int) -> None:
        for mesh, color in zip(self._meshes, ((1.0, 1.0, 1.0), self._colors[seat]), strict=True):
            self._layer.add(mesh, placed(frame, (*color, _OWN_LIGHT)))
