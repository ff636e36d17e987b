"""Which room somebody is in."""

from drillbay.formats.facility.layout import Layout, Space
from drillbay.formats.floorplan import Spot
from drillbay.sim.directions import space_at


class Whereabouts:
    """It looks through the spaces only when the last one has been left."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._space: Space | None = None

    def at(self, spot: Spot) -> Space | None:
        """In a doorway, it is the room before."""
        if not (self._space and self._space.holds(spot)):
            self._space = space_at(self._layout, spot) or self._space
        return self._space
