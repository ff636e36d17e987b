"""How an entity is drawn."""

from drillbay.ecs import Component, Flag, Int


class Visual(Component):
    """While it is hidden, each of its models is kept as -2 less the index."""

    model = Int("index into the simulation's models, or -1 for a zone or a panel's button", -1)
    snapped_model = Int("the model to draw while its body is snapped", -1)
    highlight = Flag("the current step points the trainee to it")

    @property
    def hidden(self) -> bool:
        return self.model < -1

    def hide(self, hidden: bool = True) -> None:
        """Takes it out of the picture and its shadows, or puts it back. Its collider stays."""
        if hidden != self.hidden:
            self.model, self.snapped_model = -2 - self.model, -2 - self.snapped_model
