"""Has the pieces of equipment stand as its values say."""

import numpy as np

from drillbay.components.collider import Collider
from drillbay.components.mount import STIRRING, Mount
from drillbay.components.pick import Pointer
from drillbay.components.pose import Pose
from drillbay.components.visual import Visual
from drillbay.formats.equipment.installation import Installation, Unit
from drillbay.formats.equipment.pieces import Piece, anatomy_of
from drillbay.kernels.mount import move_mounts, travelled
from drillbay.kernels.rotation import UPRIGHT, relative
from drillbay.kernels.vector import ZERO, distance
from drillbay.scenario.equipment.stances import stances
from drillbay.scenario.equipment.values import Values
from drillbay.scenario.stage import Stage

_LONG_ENOUGH = 1e6  # s
_NUDGE = 1e-9  # m


class Posing:
    def __init__(self, stage: Stage, installation: Installation, values: Values) -> None:
        self._stage, self._world = stage, stage.world
        for unit in installation.units:
            for piece in anatomy_of(unit).pieces:
                self._mount(unit, piece)
        self._world.pool(STIRRING).reserve(len(self._world.rows(Mount)))
        for unit in installation.units:
            self.update(unit, values)
        self._stir(
            [row for row in self._world.rows(Mount).tolist() if self._world.view(row, Mount).rides]
        )
        self.arrive()

    def update(self, unit: Unit, values: Values) -> None:
        """After a change to one of its values."""
        if self._stage.view(unit.id, Visual).hidden:
            return
        came, went = [], []
        for piece, pose, shown, active in stances(unit, values):
            id = unit.id + piece.suffix
            mount, collider = self._stage.view(id, Mount), self._stage.view(id, Collider)
            if mount.end.tolist() != [*pose.position, *pose.rotation]:
                mount.start = [travelled(mount.record, axis) for axis in range(6)]
                mount.end = (*pose.position, *pose.rotation)
                self._set_off(unit, piece)
            self._stage.view(id, Visual).hide(not shown)
            if collider.present:
                if active and not collider.count:
                    # Only what has moved has its bounds fitted again.
                    self._stage.view(id, Pose).last_position[1] += _NUDGE
                    came.append(mount.row)
                elif collider.count and not active:
                    went.append(mount.row)
                collider.count = mount.shapes if active else 0
        if came:
            self._stir(came)
        if came and went:
            self._keep_fingers(came, went)

    def spring(self, unit: Unit, piece: Piece, value: str) -> None:
        """Shows a momentary control on its way back from `value`."""
        if piece.binding:
            pose = piece.binding.at(value)
            self._stage.view(unit.id + piece.suffix, Mount).start = (*pose.position, *pose.rotation)
            self._set_off(unit, piece)

    def hide(self, unit: Unit) -> None:
        """For good. Its pieces take no more input, and no change of value brings them back."""
        self._stage.view(unit.id, Visual).hide()
        for piece in anatomy_of(unit).pieces:
            self._stage.view(unit.id + piece.suffix, Visual).hide()
            self._stage.view(unit.id + piece.suffix, Collider).count = 0

    def arrive(self) -> None:
        """Puts every piece where it is going."""
        stirring, (mounts, poses) = self._world.pool(STIRRING), self._world.tables(Mount, Pose)
        move_mounts(stirring.items, stirring.count, mounts, poses, _LONG_ENOUGH)

    def show(self) -> None:
        """As `arrive`, in a world that no longer ticks."""
        self.arrive()
        rows, poses = self._world.pool(STIRRING).used, self._world.table(Pose)
        poses["last_position"][rows] = poses["position"][rows]
        poses["last_orientation"][rows] = poses["orientation"][rows]

    def _keep_fingers(self, came: list[int], went: list[int]) -> None:
        """A finger that has pressed one piece away must not press the one that takes its place."""
        for hand in self._stage.hands:
            if (pointer := self._world.view(hand, Pointer)).touching in went:
                at = self._world.view(pointer.touching, Pose).frame[0]
                pointer.touching = min(
                    came, key=lambda row: distance(self._world.view(row, Pose).frame[0], at)
                )

    def _mount(self, unit: Unit, piece: Piece) -> None:
        rows, carrier = self._stage.cast.rows, piece.carrier
        row = rows[unit.id + piece.suffix]
        rest = relative(carrier.frame if carrier else (ZERO, UPRIGHT), piece.frame)
        mount = self._world.add(
            self._world.entity_at(row), Mount, position=rest[0], orientation=rest[1]
        )
        mount.parent, mount.rides = (
            rows[unit.id + (carrier.suffix if carrier else "")],
            unit.is_carried,
        )
        mount.seconds = piece.binding.seconds if piece.binding else 0.0
        mount.shapes = self._world.view(row, Collider).count

    def _set_off(self, unit: Unit, piece: Piece) -> None:
        self._stage.view(unit.id + piece.suffix, Mount).share = 0.0
        moved = (p for p in anatomy_of(unit).pieces if p is piece or _rides_on(p, piece))
        self._stir([self._stage.cast.rows[unit.id + each.suffix] for each in moved])

    def _stir(self, rows: list[int]) -> None:
        stirring = self._world.pool(STIRRING)
        stirring.replace(np.union1d(stirring.used, np.array(rows, np.int64)))


def _rides_on(rider: Piece, piece: Piece) -> bool:
    return rider.carrier is not None and (rider.carrier is piece or _rides_on(rider.carrier, piece))
