"""The node tree. A node with an `object_id` is one that a pack can name."""

from . import accessories, fuel_system, rotors, stand
from .casings import Casings
from .mesh import Node


def engine(cut: bool) -> Node:
    casings = Casings(cut)
    dressing = [*accessories.top_dressing(), *([] if cut else accessories.near_dressing())]
    parts = [
        Node("Casing", [*casings.skins()], object_id="casing"),
        Node("Trim", [*casings.trim(), *casings.insides(), *dressing]),
        Node("GasGenerator", [*rotors.gas_generator()], turns=3),
        Node("FreeTurbine", [*rotors.free_turbine()], turns=2),
        Node("Gearbox", [*accessories.gearbox(), *fuel_system.plumbing()]),
        Node("FuelFilter", [*fuel_system.fuel_filter()], object_id="filter"),
        Node("FuelPump", [*fuel_system.fuel_pump()], object_id="pump"),
        Node("FuelControl", [*fuel_system.fuel_control()], object_id="fuel-control"),
        Node("Bracket", [*fuel_system.bracket()], object_id="bracket"),
    ]
    supply = fuel_system.supply_hose().at(0.0, stand.SHAFT_HEIGHT, 0.0)
    return Node(
        "TurboshaftCutaway" if cut else "Turboshaft",
        children=[
            Node("Engine", children=parts, position=(0.0, stand.SHAFT_HEIGHT, 0.0)),
            Node("Stand", [*stand.frame()], object_id="stand"),
            Node("StandFittings", [*stand.fittings(), supply], object_id="stand-fittings"),
        ],
    )
