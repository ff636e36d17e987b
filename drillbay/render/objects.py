"""The scene's objects as instances, sorted so that each model is one run."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from drillbay.components.body import Body
from drillbay.components.grab import Grabbable
from drillbay.components.hinge import Hinge
from drillbay.components.motion import Motion
from drillbay.components.pose import Pose
from drillbay.components.visual import Visual
from drillbay.kernels.body import SNAPPED
from drillbay.render.instances import many_axes
from drillbay.render.kernels.instance import GLOW, ORIGIN, PLAIN, SHAPE, TINT, Instances, Rgba
from drillbay.render.layer import Layer
from drillbay.render.meshes import Mesh, MeshLibrary
from drillbay.render.placement import Placement
from drillbay.sim.simulation import Simulation


class Objects:
    """Fills two layers: the fixed things, whose shadows are kept, and those made to move."""

    def __init__(self, library: MeshLibrary, fixed: Layer, moving: Layer) -> None:
        self._library, self.fixed, self._moving = library, fixed, moving
        self._meshes: list[Mesh] = []
        self._glowing = False

    def load(self, sim: Simulation, left_out: Iterable[str]) -> None:
        self._meshes = [self._library.mesh(model) for model in sim.cast.models]
        self._left_out = [sim.cast.rows[id] for id in left_out if id in sim.cast.rows]
        self.bind(sim)

    def bind(self, sim: Simulation) -> None:
        """Call it again when the world's version changes."""
        world = sim.world
        self._models = sim.cast.models
        visuals = world.table(Visual)
        self._loose, self._snapped = visuals["model"], visuals["snapped_model"]
        self._modes = world.table(Body)["mode"]
        self._visible = np.setdiff1d(world.rows(Visual, Pose), self._left_out)
        kinds = (Body, Grabbable, Hinge, Motion)
        self._movable = np.logical_or.reduce([world.table(kind)["present"] for kind in kinds])
        self._shown: NDArray[np.int64] = np.zeros(0, np.int64)
        self._fixed_poses: bytes | None = None

    def place(self, placement: Placement) -> bool:
        """Starts a frame, with nothing glowing. True if anything fixed has changed."""
        seated = (self._modes == SNAPPED) & (self._snapped >= 0)
        shown = np.where(seated, self._snapped, self._loose)
        if shown.tobytes() != self._shown.tobytes():
            self._arrange(shown)
        instances = self._instances
        instances[:, :3, :3] = many_axes(placement.orientations.take(self._rows, 0))
        instances[:, ORIGIN, :3] = placement.positions.take(self._rows, 0)
        if self._glowing:
            instances[:, TINT, 3] = instances[:, GLOW] = 0.0
            self._glowing = False
        before, self._fixed_poses = self._fixed_poses, instances[: self._split, :TINT].tobytes()
        return before != self._fixed_poses

    def mesh(self, row: int, seated: bool = False) -> Mesh | None:
        """What is drawn for an entity now or, with `seated`, once it has snapped."""
        if row not in self._slots:
            return None
        if seated and self._snapped.item(row) >= 0:
            return self._mesh(self._snapped.item(row))
        return self._meshes[self._shown.item(row)]

    def glow(self, row: int, rim: Rgba) -> None:
        if row in self._slots:
            self._instances[self._slots[row], GLOW] = rim
            self._glowing = True

    def shine(self, row: int, amount: float) -> None:
        """Lights an entity from within, in its own colours."""
        if row in self._slots:
            self._instances[self._slots[row], TINT, 3] = amount
            self._glowing = True

    def instance(self, row: int) -> Instances:
        """Of an entity that has a mesh."""
        slot = self._slots[row]
        return self._instances[slot : slot + 1]

    def finish(self) -> None:
        for layer, part in (
            (self.fixed, self._instances[: self._split]),
            (self._moving, self._instances[self._split :]),
        ):
            layer.clear()
            layer.room(len(part))[: len(part)] = part
            layer.keep(len(part))

    def fixed_triangles(self) -> NDArray[np.float32]:
        """Three corners for each, in the world, as last placed."""
        parts = [np.zeros((0, 3, 3), np.float32)]
        for row, instance in zip(self._rows[: self._split].tolist(), self._instances, strict=False):
            mesh = self._meshes[self._shown[row]]
            points = mesh.vertices[:, :3] @ instance[:3, :3] + instance[ORIGIN, :3]
            parts.append(points.take(mesh.triangles, 0))
        return np.concatenate(parts)

    def _mesh(self, model: int) -> Mesh:
        while len(self._meshes) <= model:
            self._meshes.append(self._library.mesh(self._models[len(self._meshes)]))
        return self._meshes[model]

    def _arrange(self, shown: NDArray[np.int64]) -> None:
        self._shown = shown
        rows = self._visible[shown[self._visible] >= 0]
        # Small things go first, so the depth test spares most of the shading of walls behind them.
        radii = np.array([self._mesh(model).radius for model in shown[rows].tolist()])
        self._rows = rows = rows[np.lexsort((shown[rows], radii, self._movable[rows]))]
        self._slots = {row: slot for slot, row in enumerate(rows.tolist())}
        self._split = int(np.count_nonzero(~self._movable[rows]))
        self._instances = np.zeros((len(rows), *SHAPE), np.float32)
        self._instances[:, TINT] = PLAIN
        self._fixed_poses = None
        self._instances[:, ORIGIN, 3] = [self._meshes[model].number for model in shown[rows]]
