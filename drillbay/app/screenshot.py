"""Pictures of a run that has no display."""

import math

from PIL import Image

from drillbay.app.drawing_start import load_drawing
from drillbay.app.hud import Hud, Switch
from drillbay.components.grab import Grip
from drillbay.components.input import Input
from drillbay.formats.bounds import equipment_corners
from drillbay.formats.scene import Scene
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import UPRIGHT, Frame, Quat, about, multiply, normalised, to_local
from drillbay.kernels.vector import ZERO, Vec, X, Y, sub
from drillbay.records.format import AUTOPILOT, Header
from drillbay.render.offscreen import offscreen_context, picture, release_context
from drillbay.render.renderer import Renderer
from drillbay.render.view import Eye, View
from drillbay.sim.simulation import Simulation

_HALF_HEIGHT = math.radians(35.0)
_EASY_PITCH = math.radians(-20.0)
"""The view that the cards are placed for."""
_WALKING_PITCH = math.radians(-8.0)
_MARGIN = math.radians(3.0)
_OVERVIEW_PITCH, _OVERVIEW_HEIGHT = math.radians(-17.0), 1.35  # rad, and m above the ground
_OVERVIEW_STEP, _OVERVIEW_STEPS = 0.1, 40  # m, and the most


class Camera:
    """Making one raises DeviceError where there is no OpenGL."""

    def __init__(self, size: tuple[int, int], samples: int, *, still: bool = False) -> None:
        self._size, self._still = size, still
        self._gl = offscreen_context()
        self.renderer = Renderer(self._gl, samples)

    def photograph(self, sim: Simulation, header: Header) -> Image.Image:
        """The last tick, from the player's head, or outdoors from behind one that nobody aimed."""
        scene = sim.pack.scene
        player = seen_from(sim.input, scene)
        view = View(player, still=self._still)
        if scene.clearing and (AUTOPILOT in header.marks or _idle(sim.input, scene)):
            player.head.frame = overview(scene, self._size[0] / self._size[1])
            # From behind, an empty glove would only hang in front of the equipment.
            left, right = (sim.world.view(hand, Grip).held != NONE for hand in sim.cast.hands)
            view.hands_shown = left, right
        hud = Hud(sim, header.language, header.trainee, "none", marks=header.marks, spectator=True)
        hud.switches |= {Switch.STILL} if self._still else set()
        hud.fit(eye_of(player, self._size).fov)
        hud.update(player.copy())
        load_drawing(self.renderer, sim)
        self.renderer.prepare(sim, view, hud.panels)
        return self.picture(player)

    def picture(self, player: Input) -> Image.Image:
        """The frame that `renderer` has prepared."""
        return picture(self.renderer, eye_of(player, self._size), self._size)

    def close(self) -> None:
        self.renderer.release()
        release_context(self._gl)


def eye_of(player: Input, size: tuple[int, int]) -> Eye:
    half_width = math.atan(math.tan(_HALF_HEIGHT) * size[0] / size[1])
    return Eye(*player.head.frame, (-half_width, half_width, _HALF_HEIGHT, -_HALF_HEIGHT))


def seen_from(given: Input, scene: Scene) -> Input:
    """`given` with a head to look from. One with no orientation of its own looks at the work."""
    player = given.copy()
    position, orientation = given.head.frame if given.head_valid else (scene.eyes, UPRIGHT)
    turn = orientation
    if orientation == UPRIGHT:
        # A facility has no one place of work, so its trainee looks the way that the rig faces.
        ahead = multiply(normalised(given.rig.frame[1]), about(X, _WALKING_PITCH))
        turn = ahead if scene.floorplan else _toward_the_work(position, scene)
    player.head.frame, player.head_valid = (position, normalised(turn)), True
    return player


def _idle(given: Input, scene: Scene) -> bool:
    position, orientation = given.head.frame
    return not given.head_valid or (
        orientation == UPRIGHT and math.dist(position, scene.eyes) < 1e-3
    )


def overview(scene: Scene, aspect: float) -> Frame:
    """The nearest view from behind the spawn that has the equipment, the horizon and the sky."""
    corners, up = equipment_corners(scene), math.tan(_HALF_HEIGHT - _MARGIN)
    sides = [x for x, _, _ in corners] or [0.0]
    x, y = 0.5 * (min(sides) + max(sides)), scene.spawn[1] + _OVERVIEW_HEIGHT

    def shown(frame: Frame) -> int:
        seen = (to_local(frame, corner) for corner in corners)
        return sum(abs(a) < -c * up * aspect and abs(b) < -c * up for a, b, c in seen)

    places = (scene.spawn[2] + _OVERVIEW_STEP * step for step in range(_OVERVIEW_STEPS + 1))
    return max((((x, y, z), about(X, _OVERVIEW_PITCH)) for z in places), key=shown)


def _toward_the_work(eye: Vec, scene: Scene) -> Quat:
    """Faces the pack's origin, and looks down as far as the nearest thing to be handled needs."""
    work = [spec.position for spec in scene.objects if spec.grab or spec.button]
    offsets = [sub(position, eye) for position in (ZERO, *work)]
    lowest = min(math.atan2(y, math.hypot(x, z)) for x, y, z in offsets)
    pitch = min(_EASY_PITCH, lowest + _HALF_HEIGHT - _MARGIN)
    return multiply(about(Y, math.atan2(eye[0], eye[2])), about(X, pitch))
