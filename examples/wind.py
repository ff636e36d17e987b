"""A force field on the liquid's particles: a level wind, whose drag grows with the slip.

drillbay run leak-response --plugin examples/wind.py --set plugins.wind.x=3
"""

import numpy as np

import drillbay as db

plugin = db.Plugin("wind", settings={"x": 2.0, "z": 0.0, "drag": 1.5})  # m/s, m/s and 1/s


@db.kernel
def drag_toward(velocities: np.ndarray, wind: float, share: float) -> None:
    for particle in range(len(velocities)):
        velocities[particle] += share * (wind - velocities[particle])


@plugin.system("before_physics")
def blow(world: db.World, dt: float) -> None:
    particles, settings = world.particles, world.settings
    drag_toward(particles["vx"], settings["x"], settings["drag"] * dt)
    drag_toward(particles["vz"], settings["z"], settings["drag"] * dt)
