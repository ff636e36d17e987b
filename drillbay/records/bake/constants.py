"""The constants of the solver and of the gates, which no pack sets. A bake declares them."""

from drillbay.formats.parameters import PURE, Parameter
from drillbay.kernels import contact_law, island, joint, solver, touch, vessel
from drillbay.scenario.sequence import gates


def solver_constants() -> list[Parameter]:
    """Each is read from the module that uses it, private or not, so that none can go stale."""
    listed = (
        ("iterations", solver.ITERATIONS, PURE),
        ("contactMargin", touch.MARGIN, "m"),
        ("allowedOverlap", contact_law._SLOP, "m"),
        ("overlapRecovery", contact_law._RECOVERY, PURE),
        ("overlapRecoverySpeed", contact_law._RECOVERY_SPEED, "m/s"),
        ("leastBounceHeight", contact_law._BOUNCE_HEIGHT, "m"),
        ("leastBounceSpeed", contact_law._BOUNCE_SPEED, "m/s"),
        ("servoRate", joint.SERVO_RATE, "1/s"),
        ("sleepSpeed", island.SLEEP_SPEED, "m/s"),
        ("sleepSpin", island.SLEEP_SPIN, "rad/s"),
        ("sleepAfter", island.SLEEP_AFTER, "s"),
        ("soilAngleOfRepose", vessel.REPOSE, "rad"),
        ("soilDischargeCoefficient", vessel._BEVERLOO, PURE),
        ("soilTrickle", vessel._TRICKLE, PURE),
        ("stillSpeed", gates.STILL, "m/s"),
        ("holdingMargin", gates.HOLD, PURE),
    )
    return [Parameter(f"solver.{name}", value, unit) for name, value, unit in listed]
