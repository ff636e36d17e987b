"""Records an attempt in which a hand presses things too early, before the autopilot passes it."""

from drillbay.app.playthrough import Idle, Trial
from drillbay.autopilot.pilot import Autopilot
from drillbay.components.input import TICK_RATE
from drillbay.components.pose import Pose
from drillbay.kernels.rotation import about
from drillbay.kernels.vector import X, add
from drillbay.records.format import Header
from drillbay.sim.simulation import Simulation

_DOWN = about(X, -1.5707963)


def record_clumsy(path, pack, presses, language="en"):
    """`presses` has the id of what is pointed at and clicked in each of some whole seconds."""
    sim = Simulation(pack)
    trial = Trial(sim, Header(pack.id, pack.source, language=language), None, path)
    given = Idle(pack.scene).next()
    for tick in range((max(presses) + 1) * TICK_RATE):
        second, within = divmod(tick, TICK_RATE)
        given.right.valid = False
        if target := presses.get(second):
            place = sim.world.view(sim.cast.rows[target], Pose).frame[0]
            given.right.place((add(place, (0.0, 0.2, 0.0)), _DOWN))
            given.right.trigger = float(20 <= within < 60)
        trial.step(given)
    trial.script = Autopilot(sim)
    while not trial.over:
        trial.step(given)
    trial.close()
    return path
