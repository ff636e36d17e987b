"""A new goal type, which a pack asks for and the autopilot can play: shake a can to mix it.

drillbay check examples/shake.json --plugin examples/shake.py --play
"""

from collections.abc import Iterator

import drillbay as db

plugin = db.Plugin("shake")


@plugin.component
class Mixture(db.Component):
    speed = db.Float("m/s, up or down, that makes a stroke count", 0.3)
    heading = db.Int("1 if its last stroke went up, and -1 if down")
    strokes = db.Int("how many it has had")


@plugin.system("after_physics")
def count_strokes(world: db.World, dt: float) -> None:
    for row in world.rows(Mixture, db.Body):
        mixture, body = world.get(row, Mixture), world.get(row, db.Body)
        heading = 1 if body.velocity[1] > 0.0 else -1
        if body.holders and abs(body.velocity[1]) > mixture.speed and heading != mixture.heading:
            mixture.heading, mixture.strokes = heading, mixture.strokes + 1
            world.emit("stroke", object=world.id(row), count=mixture.strokes)
            world.sound("click", world.get(row, db.Pose).position)


@plugin.goal("shake")
class Shake(db.Goal):
    target: str
    strokes: int = 6

    def met(self, world: db.World) -> bool:
        return world.get(self.target, Mixture).strokes >= self.strokes

    def play(self, pilot: db.Pilot) -> Iterator[None]:
        yield from pilot.pick_up(self.target)
        x, y, z = pilot.world.get(pilot.hand, db.Pose).position
        for _ in range(self.strokes):
            yield from pilot.move((x, y + 0.3, z))
            yield from pilot.move((x, y + 0.1, z))
