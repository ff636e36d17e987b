"""Works the buttons of cards and menus, by a hand's ray or by its fingertip."""

import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from drillbay.components.input import HandInput
from drillbay.kernels.hand import (
    FINGERTIP,
    INDEX_TIP,
    PINCH_OFF,
    PINCH_ON,
    PRESS_OFF,
    PRESS_ON,
    THUMB_TIP,
)
from drillbay.kernels.rotation import Frame, rotate, to_local, to_world, unrotate
from drillbay.kernels.vector import FORWARD, ZERO, Vec, along, distance, sub, unit
from drillbay.ui import widgets
from drillbay.ui.panel import Hit, Panel

# Metres in front of a panel. A fingertip must draw back between presses, so a tremor is only one.
_NEAR, _DRAWN_BACK, _TOUCH, _THROUGH = 0.08, 0.015, 0.002, -0.08


class Spot(NamedTuple):
    """Where a hand is on a panel, in the units of its face."""

    panel: Panel
    x: float
    y: float
    distance: float
    """Metres along the ray or, for a fingertip, in front of the panel."""
    by_ray: bool

    @property
    def hit(self) -> Hit | None:
        return next((hit for hit in self.panel.face.hits if hit.area.holds(self.x, self.y)), None)


class Finger:
    """One hand, as the cards see it. Their panels must be fixed in the world."""

    def __init__(self, touches: bool) -> None:
        """`touches` is false for a mouse, which has only a ray."""
        self.spot: Spot | None = None
        self.valid = False
        self.origin, self.direction, self.tip = ZERO, FORWARD, ZERO
        """Its ray and its fingertip, when it was last `valid`."""
        self._touches = touches
        # A trigger that is already down, from the menu that started this attempt, is no click,
        # on a card or in the scene.
        self._pulled = self._claimed = True
        self._poised: Frame | None = None
        """The place of the panel that the fingertip has come at from the front."""

    @property
    def pulled(self) -> bool:
        return self.valid and self._pulled

    def update(self, hand: HandInput, panels: Sequence[Panel], reach: float) -> Hashable | None:
        """The key of the button pressed now. The ray meets no panel beyond `reach` and its lead."""
        self.spot, self.valid = None, hand.valid
        poised, self._poised = self._poised, None
        if not self.valid:
            return None
        origin, orientation = hand.aim.frame
        direction = rotate(orientation, FORWARD)
        if hand.tracked:
            tip = _joint(hand, INDEX_TIP)
            gap = distance(tip, _joint(hand, THUMB_TIP))
            pulled = gap < (PINCH_OFF if self._pulled else PINCH_ON)
        else:
            tip = along(hand.grip.frame[0], direction, FINGERTIP)
            pulled = hand.trigger > PRESS_OFF if self._pulled else hand.trigger >= PRESS_ON
        self.origin, self.direction, self.tip = origin, direction, tip
        pressed, self._pulled = pulled and not self._pulled, pulled
        self._claimed = self._claimed and pulled

        for panel in reversed(panels):
            if self._touches and (spot := _under_tip(panel, tip)):
                ready = poised == panel.frame
                if spot.distance > (_TOUCH if ready else _DRAWN_BACK):
                    self._poised = panel.frame
                elif ready:
                    pressed = True
            else:
                spot = _under_ray(panel, origin, direction, reach + panel.lead)
            if spot:
                self.spot = spot
                self._claimed = self._claimed or (pressed and pulled)
                return hit.key if pressed and (hit := spot.hit) else None
        return None

    def claim(self) -> None:
        """A pull that is under way belongs to the cards until it is let go."""
        self._claimed = self._pulled

    def hide_pull(self, hand: HandInput) -> None:
        """Keeps a trigger or a pinch that was meant for a card from the scene behind it."""
        if not (self._claimed and hand.valid):
            return
        hand.trigger = 0.0
        if hand.tracked:
            tip = _joint(hand, INDEX_TIP)
            away = unit(sub(_joint(hand, THUMB_TIP), tip))
            hand.joints[THUMB_TIP] = along(tip, away, 1.1 * PINCH_OFF)

    def marks(self, dot: bool) -> list[Panel]:
        """A ring on the button that it is over and, with `dot`, a cursor."""
        if (spot := self.spot) is None:
            return []
        panel, drawn = spot.panel, []
        if hit := spot.hit:
            area = hit.area
            size = round(area.right - area.left, 2), round(area.top - area.bottom, 2)
            drawn.append((widgets.ring(*size), area.centre))
        if dot:
            drawn.append((widgets.cursor(), (spot.x, spot.y)))
        scale = panel.scale
        return [
            Panel(
                face,
                (to_world(panel.frame, (x * scale, y * scale, 0.0)), panel.frame[1]),
                scale,
                lead=panel.lead,
            )
            for face, (x, y) in drawn
        ]


def _joint(hand: HandInput, index: int) -> Vec:
    x, y, z = hand.joints[index].tolist()
    return x, y, z


def _under_tip(panel: Panel, tip: Vec) -> Spot | None:
    if math.dist(tip, panel.frame[0]) > panel.face.radius * panel.scale + _NEAR:
        return None
    x, y, z = to_local(panel.frame, tip)
    x, y = x / panel.scale, y / panel.scale
    near = _THROUGH < z < _NEAR and panel.face.bounds.holds(x, y)
    return Spot(panel, x, y, z, by_ray=False) if near else None


def _under_ray(panel: Panel, origin: Vec, direction: Vec, reach: float) -> Spot | None:
    x, y, z = sub(panel.frame[0], origin)
    ahead = max(x * direction[0] + y * direction[1] + z * direction[2], 0.0)
    # Most rays pass wide of most panels, and this finds so without turning any vector.
    if x * x + y * y + z * z - ahead * ahead > (1.01 * panel.face.radius * panel.scale) ** 2:
        return None
    start, step = to_local(panel.frame, origin), unrotate(panel.frame[1], direction)
    if not (start[2] > 0.0 and step[2] < -1e-6):
        return None
    length = -start[2] / step[2]
    x, y = (start[0] + step[0] * length) / panel.scale, (start[1] + step[1] * length) / panel.scale
    met = length <= reach and panel.face.bounds.holds(x, y)
    return Spot(panel, x, y, length, by_ray=True) if met else None
