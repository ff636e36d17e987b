"""A trainee in a facility who reads its HUD, and works the equipment with a ray."""

from drillbay.components.collider import Collider
from drillbay.kernels.rotation import UPRIGHT, about, multiply, to_world
from drillbay.kernels.vector import X, Y, add
from tests.support.trainee import Trainee


class Reader(Trainee):
    def __init__(self, pack, kind="vr", language="en", **options):
        super().__init__(kind, language, pack=pack, **options)
        self.stand(*pack.scene.spawn[::2])

    def stand(self, x, z, yaw=0.0, pitch=0.0):
        """Teleports there."""
        self.body.rig.frame = (x, 0.0, z), about(Y, yaw)
        self.look(yaw, pitch, (x, 1.6, z))
        self.hand.place((to_world(self.body.head.frame, (0.2, -0.7, 0.0)), about(X, -1.5)))
        self.wait(3)

    def look(self, yaw, pitch=0.0, position=None):
        turn = multiply(about(Y, yaw), about(X, pitch))
        self.body.head.frame = position or self.body.head.frame[0], turn

    def aim(self, point, origin=None):
        super().aim(point, origin or add(self.body.head.frame[0], (0.0, -0.15, 0.0)))

    def point_at(self, id):
        box = self.sim.world.view(self.sim.cast.rows[id], Collider)
        middle = tuple((0.5 * (box.low + box.high)).tolist())
        self.aim(middle, add(middle, (0.0, 0.0, 0.25)))
        self.wait(3)

    def work(self, id):
        self.point_at(id)
        for down in (True, False):
            self.pull(down)
            self.wait(3)

    def raise_left_hand(self):
        self.body.left.place((to_world(self.body.head.frame, (-0.15, -0.25, -0.5)), UPRIGHT))
        self.wait()

    def offers(self, key):
        return any(hit.key == key for panel in self.hud.panels for hit in panel.face.hits)

    def seconds(self, seconds):
        self.wait(round(80 * seconds))
