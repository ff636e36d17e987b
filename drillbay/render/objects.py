"""The scene's objects as instances, sorted so that each model is one run."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from drillbay.components.body import Body
from drillbay.components.cargo import Cargo, Porter
from drillbay.components.collider import Collider
from drillbay.components.engine import Sighted, Spooled
from drillbay.components.grab import Grabbable, Grip
from drillbay.components.hinge import Hinge
from drillbay.components.motion import Motion
from drillbay.components.mount import Mount
from drillbay.components.pick import Button, Dwell, Pointer
from drillbay.components.pose import Pose
from drillbay.components.visual import Visual
from drillbay.formats.pieces import Piece
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import Frame, normalised
from drillbay.kernels.vector import Vec
from drillbay.render.binding import bound
from drillbay.render.kernels.borne import copy_belted
from drillbay.render.kernels.instance import PLAIN, SHAPE, TINT, axes
from drillbay.render.kernels.objects import SLOT, highlight, place_objects
from drillbay.render.layer import Layer
from drillbay.render.meshes import Mesh, MeshLibrary, Model, piece_of
from drillbay.render.overlay import Overlay
from drillbay.render.placement import Placement
from drillbay.render.view import View
from drillbay.scenario.equipment.live import LiveEquipment
from drillbay.sim.simulation import Simulation

_UNKNOWN = np.iinfo(np.int32).max
"""No entity has this model, so the first frame arranges the layers."""
_SMALL, _LEAST_GLOW = 0.2, 0.15
"""Equipment larger than this radius, in m, glows less, down to this share: it would dazzle."""
_MESHES = ["own_mesh", "mesh", "seated_mesh"]


class Objects:
    """Fills two layers: the fixed things, whose shadows are kept, and those made to move."""

    def __init__(self, library: MeshLibrary, fixed: Layer, moving: Layer) -> None:
        self._library, self.fixed, self._moving = library, fixed, moving
        self._meshes: list[Mesh] = []
        self.blank = library.mesh(()).number
        """The number of a mesh with no triangles."""

    def load(self, sim: Simulation, left_out: Iterable[str]) -> None:
        self._meshes = [self._library.mesh(model) for model in sim.cast.models]
        self._left_out = [sim.cast.rows[id] for id in left_out if id in sim.cast.rows]
        self._shadowless = [sim.cast.rows[s.id] for s in sim.cast.scene.objects if not s.casts]

    def played(self, sim: Simulation) -> list[tuple[Piece, int, int]]:
        """Each piece of a model that has clips, with its entity's row and its first vertex."""
        pieces = zip(map(piece_of, sim.cast.models), self._meshes, strict=False)
        return [(p, sim.cast.rows[p.player], m.first_vertex) for p, m in pieces if p and p.clips]

    def bind(self, sim: Simulation, placement: Placement) -> None:
        """Call it again when the world's version changes."""
        world = sim.world
        self._models, self.visuals = sim.cast.models, world.table(Visual)
        self.slots = slots = np.zeros(world.capacity, SLOT)
        """What is drawn for each of the world's rows."""
        slots["model"], slots[_MESHES] = _UNKNOWN, NONE
        kinds = (Body, Grabbable, Hinge, Motion, Mount)
        slots["movable"] = np.logical_or.reduce([world.table(kind)["present"] for kind in kinds])
        slots["parent"], slots["marked_as"], slots["bulk"] = NONE, NONE, 1.0
        self._units, self._cargo = np.zeros(0, np.int64), world.table(Cargo)
        if sim.equipment:
            self._relate(sim, sim.equipment)
        visible = world.rows(Visual, Pose)
        self._rows = rows = visible[~np.isin(visible, self._left_out)]
        self._placement, self._sighted = placement, world.table(Sighted)
        runs = (world.table(Spooled)["present"] != 0) & (world.table(Body)["present"] == 0)
        self._standing = rows[((slots["movable"] == 0) | runs)[rows]]
        tables = *world.tables(Visual, Body), placement.places, slots
        self._place = bound(place_objects, rows, *tables, self.blank)
        self.asked = {True: self.visuals}
        """What the step highlights, by whether the step is for this seat."""
        self.asked[False] = np.zeros_like(self.visuals) if sim.team else self.visuals
        whose = rows, placement.hand_rows, sim.cast.head, world.table(Porter)
        marked = *world.tables(Grip, Pointer, Button, Dwell, Collider), placement.places, slots
        self._highlight = {
            guided: bound(highlight, *whose, asked, *marked) for guided, asked in self.asked.items()
        }
        self._sinks = self.fixed.sink(), self._moving.sink()
        self._arranged = False

    def place(self) -> bool:
        """True if anything fixed has changed."""
        remodelled, shifted, toggled = self._place(*self._sinks, False)
        if shifted and self._arranged:
            # What has moved once may go on, and would have the kept shadows drawn in every frame.
            self.slots["movable"] |= self._placement.places["moved"] != 0
        if remodelled or shifted or not self._arranged:
            self._arrange()
            self._place(*self._sinks, True)
            return True
        return bool(toggled)

    def highlight(
        self, overlay: Overlay, view: View, viewer: Vec, time: float, guided: bool
    ) -> None:
        most, (left, right) = len(self._rows), view.ray_lengths
        outlines = overlay.outlined.sink(most), overlay.outlines.sink(most)
        self._highlight[guided](
            *self._sinks, *outlines, (left is None, right is None), view.discovering, viewer, time
        )

    def copy_belted(self, layer: Layer, viewer: Vec) -> None:
        """`layer` then holds the belt and what is on it, and nothing else."""
        rows, places = self._placement.belted, self._placement.places
        layer.clear()
        sinks = self._sinks[1], layer.sink(len(rows))
        copy_belted(rows, self._cargo, places, self.slots, viewer, *sinks)

    def mesh_of(self, row: int) -> Mesh:
        """That of an entity that has a model, even while it is hidden."""
        model: int = self.visuals["model"].item(row)
        return self._meshes[max(model, -2 - model)]

    def occluders(self) -> list[NDArray[np.float32]]:
        """The triangles of what stays put, in the world. A mission with an X-ray has a second set,
        without all that its views swap.
        """
        rows = self._standing
        swapped, shown = self._sighted["present"][rows] != 0, self.visuals["model"][rows] >= 0
        always = self._triangles(rows[shown & ~swapped])
        if not swapped.any():
            return [always]
        skins = self._triangles(rows[swapped & (self._sighted["hidden"][rows, 0] == 0)])
        return [np.concatenate([always, skins]), always]

    def standing(self) -> Iterator[tuple[Model, Frame]]:
        """What stays put and casts a shadow."""
        rows = np.setdiff1d(self._standing, self._shadowless)
        for row, model in zip(rows.tolist(), self.visuals["model"][rows].tolist(), strict=True):
            if model >= 0:
                yield self._models[model], self._placement.frame(row)

    def _relate(self, sim: Simulation, equipment: LiveEquipment) -> None:
        """Ties each piece of equipment to its parent, and finds what a trainee can handle."""
        mounted, rows = sim.world.rows(Mount), sim.cast.rows
        self.slots["parent"][mounted] = sim.world.table(Mount)["parent"][mounted]
        self._units = np.array([rows[id] for id in equipment.owners], np.int64)
        self.slots["handled"][self._units] = [
            unit.is_carried or bool(piece and piece.is_picked)
            for unit, piece in equipment.owners.values()
        ]

    def _triangles(self, rows: NDArray[np.int64]) -> NDArray[np.float32]:
        parts = [np.zeros((0, 3, 3), np.float32)]
        for row in rows.tolist():
            mesh, (position, orientation) = self.mesh_of(row), self._placement.frame(row)
            turn = np.array(axes(normalised(orientation)), np.float32)
            points = mesh.vertices[:, :3] @ turn + np.array(position, np.float32)
            parts.append(points.take(mesh.triangles, 0))
        return np.concatenate(parts)

    def _arrange(self) -> None:
        slots, self._arranged = self.slots, True
        rows = self._rows[slots["model"][self._rows] >= 0]
        self._meshes += map(self._library.mesh, self._models[len(self._meshes) :])
        numbers = np.array([mesh.number for mesh in self._meshes], np.int64)
        models, seated = slots["model"][rows], self.visuals["snapped_model"][rows]
        slots[_MESHES], slots["lit"] = NONE, False
        slots["own_mesh"][rows] = numbers[models]
        slots["seated_mesh"][rows] = numbers[
            np.where(seated == -1, models, np.maximum(seated, -2 - seated))
        ]
        # Small things go first, so the depth test spares most of the shading of walls behind them.
        radii, last = (
            self._library.table["radius"][numbers[models]],
            np.isin(rows, self._shadowless),
        )
        rows = rows[np.lexsort((models, radii, last))]
        sizes = self._library.table["radius"][slots["own_mesh"][self._units]]
        slots["bulk"][self._units] = np.clip(_SMALL / np.maximum(sizes, _SMALL), _LEAST_GLOW, 1.0)
        movable = slots["movable"][rows] != 0
        self._fill(self.fixed, rows[~movable])
        self._fill(self._moving, rows[movable])
        self._sinks = self.fixed.sink(), self._moving.sink()

    def _fill(self, layer: Layer, rows: NDArray[np.int64]) -> None:
        meshes = [self._meshes[model] for model in self.slots["model"][rows].tolist()]
        blank = np.zeros((len(rows), *SHAPE), np.float32)
        blank[:, TINT] = PLAIN
        self.slots["at"][rows] = np.arange(len(rows))
        layer.shadowless = int(np.isin(rows, self._shadowless).sum())
        layer.clear()
        layer.extend(meshes, blank)
