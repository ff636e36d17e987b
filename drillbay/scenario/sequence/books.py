"""The ledger as a report, in which each change stands beside the terms that explain it."""

from typing import Any

from drillbay.components.sequence import Ledger


def books(ledger: Ledger) -> dict[str, dict[str, Any]]:
    """Vectors are in pack coordinates. A residual is the change less all of its terms."""
    work = {
        "motors": ledger.motor_work,
        "contacts": ledger.contact_work,
        "joints": ledger.joint_work,
        "mass_gained": ledger.gained_energy,
    }
    change = ledger.energy - ledger.first_energy
    residual = change - work["motors"] - work["contacts"] - work["joints"] - work["mass_gained"]
    impulses = {
        "change": ledger.momentum - ledger.first_momentum,
        "gravity": ledger.by_gravity,
        "gripper": ledger.by_fingers,
        "contacts": ledger.by_contacts,
        "mass_gained": ledger.gained_momentum,
    }
    given = ledger.by_gravity + ledger.by_fingers + ledger.by_contacts + ledger.gained_momentum
    impulses["residual"] = impulses["change"] - given
    return {
        "energy_j": {
            "change": change,
            **work,
            "residual": residual,
            "motors_supplied": ledger.motor_supply,
        },
        "linear_momentum_n_s": {name: six[:3].tolist() for name, six in impulses.items()},
        "angular_momentum_n_m_s": {name: six[3:].tolist() for name, six in impulses.items()},
    }
