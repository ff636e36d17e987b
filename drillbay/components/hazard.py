"""Safety zones."""

from drillbay.ecs import Component, Float


class Hazard(Component):
    """A sphere round the entity's position that hands and held things must stay out of."""

    radius = Float("m")
    quiet = Float("s until it can report again")
