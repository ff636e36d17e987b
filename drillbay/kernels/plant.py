"""A first-order model of a fuel system under test. Every figure is a fictional training value."""

from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.scalar import PI, exp, sin_cos

SELECTOR, BREAKER, GENERATOR, ENGINE, BLEED = range(5)
READINGS = 9
CHARGE, PSI, BUS, AMPS, SUPPLY, RETURN, MISMATCH, NG, TGT = range(READINGS)
"""The line's share of its full pressure, then psi, V, A, three in L/h, per cent and degrees C."""
LAMPS = ("groundPower", "generator", "pump", "lowPressure", "leak", "engine")
FAULTS = ("F01", "F02", "F03", "F04")
"""Low pressure, a flow mismatch, a pump that runs dry, and a dead bus."""
SAMPLE_SECONDS = 0.2

_GROUND_VOLTS, _GENERATOR_VOLTS, _LEAST_VOLTS = 27.5, 28.5, 18.0
_PUMP_OHMS, _DRY_LOAD, _LEAK_LOAD = 4.4, 0.6, 1.1
_FLOW = 240.0  # L/h round the circuit
_LEAK_LOSS, _FLUTTER, _LOW = 0.25, 0.015, 0.85  # shares of the pump's head
_TANK_HEAD = 0.5  # of the full pressure, which a scripted line keeps until it is isolated
_IDLE, _ON_LINE = 70.0, 50.0  # per cent Ng
_AMBIENT, _IDLE_TGT, _RICH = 25.0, 540.0, 600.0  # degrees C
# Time constants, in seconds.
_BUS_LAG, _MOTOR_LAG, _PRIMING, _TRAPPED, _DUMPING = 0.45, 0.2, 0.8, 6.0, 0.4
_SPOOLING, _HEATING, _COOLING = 3.0, 1.5, 8.0
_JITTER = 0.004  # of a reading, either way
_PRIME = 2147483647


@kernel
def run_plant(rows: Rows, plants: Table, buttons: Table, dt: float) -> None:
    for row in rows:
        plant = plants[row]
        plant.ticks += 1
        running = _is_on(plant, ENGINE, buttons, False)
        _run_engine(plant, running, dt)
        now = plant.readings
        generating = _is_on(plant, GENERATOR, buttons, True) and now[NG] > _ON_LINE
        volts = _GENERATOR_VOLTS if generating else _GROUND_VOLTS if plant.live else 0.0
        now[BUS] = _lag(now[BUS], volts, _BUS_LAG, dt)
        powered = plant.live != 0 and now[BUS] > _LEAST_VOLTS
        pumping = powered and _is_on(plant, BREAKER, buttons, True)
        feeding = pumping and _is_on(plant, SELECTOR, buttons, True)
        load = (_LEAK_LOAD if plant.leaking else 1.0) if feeding else _DRY_LOAD if pumping else 0.0
        now[AMPS] = _lag(now[AMPS], load * now[BUS] / _PUMP_OHMS, _MOTOR_LAG, dt)
        _run_line(plant, feeding, _is_on(plant, BLEED, buttons, False), running, dt)

        if plant.ticks % max(1, round(SAMPLE_SECONDS / dt)) == 0:
            _sample(plant)
            low, losing = now[PSI] < _LOW * plant.head, now[MISMATCH] > 0.1 * plant.leak
            lit = (plant.live != 0, generating, pumping, low, losing, now[NG] > _ON_LINE)
            found = (low and feeding, losing, pumping and not feeding, now[BUS] < _LEAST_VOLTS)
            plant.lamps, plant.faults = _bits(lit), _bits(found)


@helper
def _is_on(plant: Record, switch: int, buttons: Table, unbound: bool) -> bool:
    row = plant.switches[switch]
    return unbound if row == NONE else bool(buttons[row].on != 0)


@helper
def _lag(value: float, target: float, seconds: float, dt: float) -> float:
    """Exact for a steady target. It does arrive, so that a needle comes to rest."""
    gap = (value - target) * exp(-dt / seconds)
    return target if abs(gap) < 1e-6 else target + gap


@helper
def _run_engine(plant: Record, running: bool, dt: float) -> None:
    """A start burns rich, and so hot, by as much as the compressor is short of its speed."""
    now = plant.readings
    now[NG] = _lag(now[NG], _IDLE if running else 0.0, _SPOOLING, dt)
    flame = _IDLE_TGT + _RICH * (1.0 - now[NG] / _IDLE) if running else _AMBIENT
    now[TGT] = _lag(now[TGT], flame, _HEATING if running else _COOLING, dt)


@helper
def _run_line(plant: Record, feeding: bool, bleeding: bool, running: bool, dt: float) -> None:
    now = plant.readings
    if feeding and (plant.scripted or not bleeding):
        now[CHARGE] = _lag(now[CHARGE], 1.0, _PRIMING, dt)
    else:
        rest = _TANK_HEAD if plant.scripted and plant.live else 0.0
        now[CHARGE] = _lag(
            now[CHARGE], rest, _DUMPING if bleeding or plant.vented else _TRAPPED, dt
        )
    now[PSI], now[MISMATCH] = plant.head * now[CHARGE], 0.0
    if plant.leaking:
        phase = 2.0 * PI * plant.ticks * dt
        flutter = sin_cos(2.0 * phase)[0] + 0.5 * sin_cos(7.0 * phase)[0]
        now[PSI] *= 1.0 - _LEAK_LOSS + _FLUTTER * flutter
        now[MISMATCH] = plant.leak * now[CHARGE] * (plant.boost if running else 1.0)
    now[RETURN] = _lag(now[RETURN], _FLOW if feeding else 0.0, _PRIMING, dt)
    now[SUPPLY] = now[RETURN] + now[MISMATCH]


@helper
def _sample(plant: Record) -> None:
    plant.samples += 1
    noise = (plant.seed + 7919 * plant.samples) % _PRIME
    for index in range(READINGS):
        for _ in range(2):
            noise = (noise * noise + 48271 * noise + 12345) % _PRIME
        plant.shown[index] = plant.readings[index] * (1.0 + _JITTER * (2.0 * noise / _PRIME - 1.0))


@helper
def _bits(flags: tuple[bool, ...]) -> int:
    bits = 0
    for index in range(len(flags)):
        bits |= int(flags[index]) << index
    return bits
