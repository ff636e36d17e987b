"""Everything that is drawn of a scene's liquid. A scene with no leak never makes one."""

import moderngl
import numpy as np

from drillbay.components.fluid import Basin, Film, Fluid, Tray
from drillbay.components.pose import Pose
from drillbay.formats.scene import Scene, Setting
from drillbay.kernels.particle import SPLASH_SLOTS
from drillbay.render.binding import bound
from drillbay.render.camera import Lenses, Sight
from drillbay.render.kernels.pools import TRAY, level_trays
from drillbay.render.placement import Placement
from drillbay.render.programs import write_floats
from drillbay.render.puddle import Puddle
from drillbay.render.streams import Streams
from drillbay.render.target import DYED, Target
from drillbay.render.trays import Trays
from drillbay.sim.simulation import Simulation


class Liquid:
    def __init__(self, gl: moderngl.Context, target: Target, setting: Setting) -> None:
        self._gl, defines = gl, (setting.upper(),)
        self._streams = Streams(gl, target, defines)
        self._trays, self._puddle = Trays(gl, defines), Puddle(gl, defines)
        self.programs = self._streams.lit, self._trays.lit, self._puddle.lit
        """Those that read the shadow maps."""
        self._splashes = np.zeros((SPLASH_SLOTS, 4), np.float32)
        self._splash_trays = np.zeros(SPLASH_SLOTS, np.float32)

    def load(self, scene: Scene) -> None:
        for program in (*self.programs, self._puddle.haze):
            program["lighting"] = scene.lighting
        if scene.setting == "workshop":
            for program in self.programs:
                program["room_low"], program["room_high"] = scene.room

    def bind(self, sim: Simulation, placement: Placement) -> None:
        """Call it again when the world's version changes."""
        world = sim.world
        row, trays = world.rows(Fluid, Film).item(0), world.rows(Tray, Pose)
        self._rate = sim.rate
        self._streams.bind(sim, placement)
        self._puddle.bind(world, row)
        self._surfaces = np.zeros((len(trays), sum(size for _, size in TRAY)), np.float32)
        tables = *world.tables(Tray, Basin, Fluid), placement.places
        levelled = self._surfaces, self._splashes, self._splash_trays
        self._level = bound(level_trays, trays, row, *tables, *levelled)

    def prepare(self, blend: float) -> None:
        """It makes no GL call."""
        self._behind = (1.0 - float(blend)) / self._rate
        self._filled_trays, self._time = self._level(self._behind)
        self._streams.prepare()
        self._puddle.prepare()

    def upload(self) -> None:
        self._streams.upload(self._time, self._behind)
        self._trays.upload(self._surfaces[: self._filled_trays])
        self._puddle.upload()
        for program in (self._trays.lit, self._puddle.lit):
            write_floats(program, "splashes", self._splashes)
            write_floats(program, "splash_trays", self._splash_trays)
            program["time"] = self._time
        self._puddle.haze["time"] = self._time

    def draw(self, lenses: Lenses, sight: Sight, scene: moderngl.Framebuffer) -> None:
        """Over the solids, with their light's textures in use."""
        self._gl.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
        self._gl.blend_func, scene.depth_mask = DYED, False
        self._puddle.draw(sight)
        self._trays.draw(sight)
        self._puddle.draw_haze(sight)
        self._streams.draw(lenses, sight, scene)
        # A blend with two sources is an error for a later draw into any other buffer.
        self._gl.blend_func = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA

    def release(self) -> None:
        for part in (self._streams, self._trays, self._puddle):
            part.release()
