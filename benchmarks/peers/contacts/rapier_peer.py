"""Rapier with its default solver, on one thread, and with sleeping off."""

import numpy as np
import rapier3d as rapier

from benchmarks.peers.contacts.work import SETTLING_TICKS, Engine, Poses, Work, matches_with
from benchmarks.peers.match import Match

_SLAB = 0.1  # m: half the thickness of the ground and the walls
_LENGTH_UNIT = 0.05
"""m: the size of a usual body, to which Rapier scales its tolerances."""


class Rapier(Engine):
    def __init__(self, work: Work) -> None:
        self._work = work

    def reset(self) -> None:
        work = self._work
        self._world = world = rapier.PhysicsWorld(gravity=list(work.gravity))
        world.set_num_threads(1)
        world.integration_parameters.dt = 1 / 240
        world.integration_parameters.length_unit = _LENGTH_UNIT
        surface = {"friction": work.friction, "restitution": work.restitution}
        # Its broad phase makes slabs faster than half-spaces.
        wide = float(np.abs(work.start[:, :3]).max()) + 0.5
        for point, normal in work.planes:
            slab = rapier.Collider.cuboid(*np.where(abs(normal) > 0.5, _SLAB, wide), **surface)
            world.add_collider(slab.translation(point - _SLAB * normal))
        self._handles = []
        for piece, pose in zip(work.pieces, work.start.tolist(), strict=True):
            if piece.is_box:
                shape = rapier.Collider.cuboid(*piece.size, **surface)
            else:
                shape = rapier.Collider.capsule_y(piece.size[1], piece.size[0], **surface)
            place = rapier.Isometry3(pose[:3], rapier.Rotation3.from_quaternion(*pose[3:]))
            body = rapier.RigidBody.dynamic().position(place).can_sleep(False)
            self._handles.append(world.add_body(body, [shape.mass(piece.mass)]))
        self.run(SETTLING_TICKS)

    def run(self, ticks: int) -> None:
        step = self._world.step
        for _ in range(ticks):
            step()

    def toss(self, speed: float) -> None:
        for handle in self._handles:
            self._world.rigid_bodies[handle].linvel = rapier.Vec3(0.0, speed, 0.0)

    def poses(self) -> Poses:
        bodies = [self._world.rigid_bodies[handle] for handle in self._handles]
        turns = np.roll([body.rotation.quaternion for body in bodies], 1, axis=1)
        return np.hstack([[tuple(body.translation) for body in bodies], turns])


def matches(size: int | None) -> list[Match]:
    return matches_with(Rapier, size)
