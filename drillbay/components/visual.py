"""How an entity is drawn."""

from drillbay.ecs import Component, Flag, Int


class Visual(Component):
    model = Int("index into the simulation's models, or -1 for a zone or a panel's button", -1)
    snapped_model = Int("the model to draw while its body is snapped", -1)
    highlight = Flag("the current step points the trainee to it")
