"""A trainee who works equipment by the ids and properties that an author writes."""

from drillbay.components.collider import Collider
from drillbay.components.pose import Pose
from drillbay.components.visual import Visual
from drillbay.formats.equipment.pieces import anatomy_of, object_for
from drillbay.kernels.rotation import rotate
from drillbay.kernels.vector import Z, length
from tests.support.facilities import Visitor, load_facility

HAND_HEIGHT, STANDING_OFF = 1.3, 0.7


def showroom(*placements, types=(), **fields):
    """One room, with each placement 5 m from the last. A name stands for that type, by that id."""
    given = ({"type": each} if isinstance(each, str) else each for each in placements)
    row = [{"id": p["type"], "position": [5 * at, 0, 0], **p} for at, p in enumerate(given)]
    layout = {
        "schema": "facility-layout",
        "spaces": [{"id": "hall", "min": [-4, -4], "max": [5 * len(row), 4]}],
        "spawn": {"position": [0, 0, 3]},
        "customEquipmentTypes": list(types),
        "equipment": row,
    }
    return load_facility(layout=layout, **fields)


class Technician(Visitor):
    def named(self, id):
        return self.sim.pack.installation.named(id)

    def control(self, id, property=None):
        named = self.named(id)
        own = next((each for each in named.hotspots if each.is_control), None)
        return named.names[property] if property else own

    def read(self, id, property=None):
        return self.value(self.named(id).unit.id, self.control(id, property).key)

    def view(self, id, component):
        return self.sim.world.view(self.sim.cast.rows[id], component)

    def work(self, id, property=None):
        """Clicks it as one who stands in front of its unit does."""
        unit = self.named(id).unit
        target = object_for(unit, self.control(id, property))
        collider = self.view(target, Collider)
        x, _, z = rotate(unit.frame[1], Z)
        rise = HAND_HEIGHT - 0.5 * float(collider.low[1] + collider.high[1])
        back = STANDING_OFF * x, rise, STANDING_OFF * z
        self.click(target, back, length(back))

    def looks(self, id, property=None):
        """Where each piece that its value moves stands, and whether it is shown."""
        unit, key = self.named(id).unit, self.control(id, property).key
        moved = (
            unit.id + p.suffix
            for p in anatomy_of(unit).pieces
            if p.binding and p.binding.key == key
        )
        return [
            (self.view(each, Pose).frame, bool(self.view(each, Visual).hidden)) for each in moved
        ]
