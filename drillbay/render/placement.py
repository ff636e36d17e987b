"""Where every entity is in the frame that is being drawn."""

from collections.abc import Callable

import numpy as np

from drillbay.components.body import Body
from drillbay.components.cargo import Belt, Cargo, Porter
from drillbay.components.grab import Grip
from drillbay.components.hand import Hand, Head
from drillbay.components.pose import Pose, plain_frame
from drillbay.components.vessel import Vessel
from drillbay.kernels.cargo import ON_BELT
from drillbay.kernels.jit import NONE, Table
from drillbay.kernels.rotation import Frame
from drillbay.kernels.vector import Vec
from drillbay.render.binding import bound
from drillbay.render.kernels.borne import place_borne
from drillbay.render.kernels.placement import PLACE, place_entities
from drillbay.render.presence import carries
from drillbay.render.view import View
from drillbay.scenario.equipment.live import LiveEquipment
from drillbay.sim.simulation import Simulation

_UNDER_THE_FLOOR = -3.0  # m


class Placement:
    def __init__(self, sim: Simulation) -> None:
        """Make another when the world's version changes."""
        world = sim.world
        self.places = np.zeros(world.capacity, PLACE)
        """A record for each of the world's rows."""
        self.hand_rows = np.array(sim.cast.hands, np.int64)
        tables = world.tables(Pose, Body, Grip, Hand, Head, Vessel)
        rows = world.rows(Pose), self.hand_rows, sim.cast.head
        self._place = bound(place_entities, *rows, *tables, self.places)
        self.belted = np.zeros(0, np.int64)
        """The rows of this player's belt and of all that may be on it."""
        self._sim, self._on_another = sim, self.belted
        self._bear = self._bind_borne(sim, sim.equipment) if sim.equipment else None
        x, y, z = map(float, sim.cast.scene.eyes)
        self._eyes = x, y, z
        self._grips = world.table(Grip)["held"]
        others = (rows for seat, rows in enumerate(sim.cast.players) if seat != sim.seat)
        self._other_hands = [row for rows in others for row in rows.hands]

    def update(self, view: View) -> tuple[Vec, Vec]:
        """Returns where the trainee looks from, and which way."""
        player = view.player
        hands = self._leading(player.hand_records) if self._other_hands else player.hand_records
        look = self._place(player.player_record, hands, float(view.blend), self._eyes)
        if len(self._on_another):
            self._hide_a_belt_left_behind()
        if self._bear:
            self._bear(player.player_record, player.hand_records)
        return look

    def frame(self, row: int) -> Frame:
        """As it is drawn."""
        return plain_frame(self.places["position"][row], self.places["orientation"][row])

    def _leading(self, hands: Table) -> Table:
        """What another player pulls on too is not free to go ahead with a hand."""
        theirs = {self._grips.item(row) for row in self._other_hands} - {NONE}
        shared = [self._grips.item(row) in theirs for row in self.hand_rows]
        if any(shared):
            hands = hands.copy()
            hands["valid"][shared] = 0.0
        return hands

    def _hide_a_belt_left_behind(self) -> None:
        sim, rows = self._sim, self._on_another
        if sim.inventory and sim.inventory.seat in sim.progress.crew.away:
            cargo = sim.world.table(Cargo)[rows]
            worn = rows[(cargo["present"] == 0) | (cargo["place"] == ON_BELT)]
            self.places["position"][worn, 1], self.places["moved"][worn] = _UNDER_THE_FLOOR, True

    def _bind_borne(self, sim: Simulation, equipment: LiveEquipment) -> Callable[..., None]:
        rows, owners = sim.cast.rows, equipment.owners.items()
        pairs = [
            (rows[id], rows[unit.id]) for id, (unit, piece) in owners if piece and unit.is_carried
        ]
        pieces = np.array(pairs, np.int64).reshape(-1, 2)
        tools = [rows[unit.id] for unit in equipment.installation.units if unit.on_belt]
        worn = np.array([*sim.world.rows(Belt), *tools], np.int64)
        self.belted, self._on_another = (worn, worn[:0]) if carries(sim) else (worn[:0], worn)
        tables = sim.world.tables(Pose, Grip, Head, Porter, Cargo)
        return bound(
            place_borne, pieces, self.belted, self.hand_rows, sim.cast.head, *tables, self.places
        )
