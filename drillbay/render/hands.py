"""Draws the player's hands at their newest pose."""

from functools import lru_cache

from drillbay.components.grab import Grip
from drillbay.components.hinge import Hinge
from drillbay.components.input import HandInput
from drillbay.kernels.hand import FINGERTIP, LARGEST_INPUT
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import rotate, to_world
from drillbay.kernels.scalar import clamp, lerp
from drillbay.kernels.vector import FORWARD, ZERO, Vec, add, length, mix, scale, sub, vec
from drillbay.render import glove
from drillbay.render.instances import moved, placed
from drillbay.render.kernels.instance import ORIGIN, TINT, Instances
from drillbay.render.layer import Layer
from drillbay.render.meshes import MeshLibrary
from drillbay.render.objects import Objects
from drillbay.render.overlay import Overlay
from drillbay.render.palette import NEUTRAL
from drillbay.render.placement import Placement, usable_frame
from drillbay.render.postures import FIST, PINCH, fingertip, pinch_point, posture
from drillbay.render.view import View
from drillbay.sim.simulation import Simulation

_CURL_STEPS = 24
_GHOST_FROM, _GHOST_FULL = 0.03, 0.1
"""Metres of lag over which the real hand's ghost fades in."""
_POINTING_SHIFTS = [sub(scale(FORWARD, FINGERTIP), fingertip(side)) for side in range(2)]
"""From the grip point to the fist, such that the drawn fingertip is the one that presses."""
_PINCH_SHIFTS = [scale(pinch_point(side), -1.0) for side in range(2)]
_SMALL = 0.2
"""Metres of radius under which a part is held at the fingertips, since a fist would hide it."""
_TRIGGER_CURL = 0.62


@lru_cache(maxsize=512)
def _gloved(side: int, index: int, fingers: int, thumb: int) -> Instances:
    curls = (steps / _CURL_STEPS for steps in (index, fingers, thumb))
    return glove.dress(posture(side, *curls), side)


def _steps(curl: float) -> int:
    return round(min(curl, 1.0) * _CURL_STEPS) if curl > 0.0 else 0


class Hands:
    def __init__(
        self, library: MeshLibrary, layer: Layer, objects: Objects, overlay: Overlay
    ) -> None:
        self._layer, self._objects, self._overlay = layer, objects, overlay
        self._pinching = [False, False]
        """How each hand holds, or last held while its grip fades."""
        palm, cuff = library.mesh(glove.PALM), library.mesh(glove.CUFF)
        self._parts = (
            (overlay.rod, slice(glove.RODS)),
            (palm, slice(-2, -1)),
            (cuff, slice(-1, None)),
        )
        self._controllers = [library.mesh(glove.controller(side)) for side in range(2)]

    def bind(self, sim: Simulation, placement: Placement) -> None:
        """Call it again when the world's version changes."""
        grips = sim.world.table(Grip)
        self._held, self._strengths = grips["held"], grips["strength"]
        self._anchors, self._hinges = grips["anchor"], sim.world.table(Hinge)["present"]
        self._rows, self._placement = sim.cast.hands, placement

    def add(self, view: View) -> None:
        self._layer.clear()
        for side, hand in enumerate(view.player.hands):
            if not (view.hands_shown[side] and hand.valid):
                continue
            grip = usable_frame(hand.grip)
            if grip is None:
                continue
            if not hand.tracked:
                instances = self._with_controller(hand, side, grip[0])
            elif abs(hand.joints).max() <= LARGEST_INPUT:
                instances = glove.dress(hand.joints, side)
            else:
                instances = None
            if instances is not None:
                self._keep_on_lever(instances, self._rows[side], grip[0])
                for mesh, part in self._parts:
                    self._layer.extend(mesh, instances[part])

    def _with_controller(self, hand: HandInput, side: int, grip: Vec) -> Instances | None:
        aim = usable_frame(hand.aim)
        if aim is None:
            return None
        row = self._rows[side]
        strength = self._strengths.item(row)
        if (held := self._held.item(row)) != NONE:
            mesh = self._objects.mesh(held)
            small = mesh is not None and mesh.radius < _SMALL
            self._pinching[side] = small and not self._hinges.item(held)
        curls, shift = (PINCH, _PINCH_SHIFTS[side]) if self._pinching[side] else (FIST, ZERO)
        # As it takes hold, the hand slides to close on the grip point.
        fist = add(grip, rotate(aim[1], mix(_POINTING_SHIFTS[side], shift, strength))), aim[1]
        if held == NONE and strength < 0.5:
            self._layer.add(self._controllers[side], placed(fist))
        index = _steps(lerp(_TRIGGER_CURL * hand.trigger, curls[0], strength))
        fingers = _steps(lerp(hand.squeeze, curls[1], strength))
        return moved(_gloved(side, index, fingers, _steps(curls[2] * strength)), fist)

    def _keep_on_lever(self, instances: Instances, row: int, grip: Vec) -> None:
        """A lever that resists holds the glove back, and a ghost shows where the real hand is."""
        held = self._held.item(row)
        if held == NONE or not self._hinges.item(held):
            return
        anchor = to_world(self._placement.frame(held), vec(self._anchors[row].tolist()))
        lag = scale(sub(anchor, grip), self._strengths.item(row))
        clearness = clamp((length(lag) - _GHOST_FROM) / (_GHOST_FULL - _GHOST_FROM), 0.0, 1.0)
        if clearness > 0.0:
            ghost = instances.copy()
            ghost[:, TINT] = (*NEUTRAL, 0.4 * clearness)
            for mesh, part in self._parts:
                self._overlay.ghosts.extend(mesh, ghost[part])
        instances[:, ORIGIN, :3] += lag
