"""Everything that is drawn of a scene's liquid. A scene with no leak never makes one."""

import moderngl
import numpy as np

from drillbay.components.fluid import PARTICLES, Film, Fluid, Tray, film_grid
from drillbay.components.pose import Pose
from drillbay.formats.scene import Scene, Setting
from drillbay.kernels.particle import SPLASH_SLOTS
from drillbay.render.camera import Lenses, Sight
from drillbay.render.clinging import Clinging
from drillbay.render.placement import Placement
from drillbay.render.programs import write_floats
from drillbay.render.puddle import Puddle
from drillbay.render.streams import Streams
from drillbay.render.target import DYED, Target
from drillbay.render.trays import Trays
from drillbay.sim.simulation import Simulation

_LONG_AGO = 10.0  # s


class Liquid:
    def __init__(self, gl: moderngl.Context, target: Target, setting: Setting) -> None:
        self._gl, defines = gl, (setting.upper(),)
        self._streams = Streams(gl, target, defines)
        self._trays, self._puddle = Trays(gl, defines), Puddle(gl, defines)
        self.programs = self._streams.lit, self._trays.lit, self._puddle.lit
        """Those that read the shadow maps."""

    def load(self, scene: Scene) -> None:
        for program in (*self.programs, self._puddle.haze):
            program["lighting"] = scene.lighting
        if scene.setting == "workshop":
            for program in self.programs:
                program["room_low"], program["room_high"] = scene.room

    def bind(self, sim: Simulation, placement: Placement) -> None:
        """Call it again when the world's version changes."""
        world = sim.world
        self._sim, self._placement = sim, placement
        row = world.rows(Fluid, Film).item(0)
        self._fluid, self._film = world.view(row, Fluid), world.view(row, Film)
        self._clinging = Clinging(sim, placement)
        self._tray_table, self._tray_rows = world.table(Tray), world.rows(Tray, Pose)

    def prepare(self, blend: float) -> None:
        """It makes no GL call."""
        world, fluid = self._sim.world, self._fluid
        behind = (1.0 - blend) / self._sim.rate
        self._time = fluid.time - behind
        self._streams.prepare(world.swarm(PARTICLES), self._clinging, self._time, behind)
        self._trays.prepare(self._tray_table, self._tray_rows, self._placement)
        self._puddle.prepare(self._film, film_grid(world))

        slots = (fluid.splashes - 1 - np.arange(SPLASH_SLOTS)) % SPLASH_SLOTS
        self._splash_trays = trays = fluid.splash_trays[slots]
        floors = np.where(trays[:, None] >= 0, self._tray_table["floor"][trays], 0.0)
        places = (fluid.splash_places[slots] - floors)[:, ::2]
        ages = np.clip(self._time - fluid.splash_times[slots], 0.0, _LONG_AGO)
        self._splashes = np.column_stack([places, ages, fluid.splash_sizes[slots]])

    def upload(self) -> None:
        for part in (self._streams, self._trays, self._puddle):
            part.upload()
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
