"""The space that everything is tracked in: LOCAL_FLOOR, or LOCAL lowered to the floor."""

import math
from typing import Any

import xr

from drillbay.devices.headset.calls import Locator
from drillbay.devices.headset.runtime import LOCAL_FLOOR, Runtime
from drillbay.formats.scene import EYE_HEIGHT

_Kind = xr.ReferenceSpaceType


class Floor:
    def __init__(self, runtime: Runtime, session: Any) -> None:
        self._session, self._locate = session, Locator()
        offered = list(xr.enumerate_reference_spaces(session))
        native = LOCAL_FLOOR in runtime.extensions and _Kind.LOCAL_FLOOR in offered
        self._kind = _Kind.LOCAL_FLOOR if native else _Kind.LOCAL
        # LOCAL starts at the eyes. Until a stage says where the floor is, they are standing ones.
        self.space = self._create(self._kind, 0.0 if native else -EYE_HEIGHT)
        self._stage: Any = None
        if not native and _Kind.STAGE in offered:
            self._stage, self._local = self._create(_Kind.STAGE), self._create(_Kind.LOCAL)
        self._measured, self._has_stage = False, _Kind.STAGE in offered
        self.play_area: tuple[float, float] | None = None
        """Its width and depth, where the runtime knows them."""
        self._pending: set[tuple[int, int]] = set()
        self._applied: set[tuple[int, int]] = set()

    def expect_change(self, kind: int, time: int) -> None:
        """One recentring may be announced for each kind of space, and more than once."""
        # A runtime that gives no time cannot be repeating itself.
        if (kind, time) not in self._applied or time <= 0:
            self._pending.add((kind, time))

    def ask_play_area(self) -> None:
        if self._has_stage:
            bounds, ask = xr.Extent2Df(), xr.raw_functions.xrGetReferenceSpaceBoundsRect
            # A refusal costs only a warning, and a real loss shows again at the next call.
            known = ask(self._session, _Kind.STAGE.value, bounds) == xr.Result.SUCCESS
            known = known and 0.0 < bounds.width < math.inf and 0.0 < bounds.height < math.inf
            self.play_area = (bounds.width, bounds.height) if known else None

    def advance(self, time: int) -> bool:
        """Makes `space` right for `time`, and returns whether its origin has just moved."""
        moved = False
        if self._pending and (due := {change for change in self._pending if change[1] <= time}):
            self._pending -= due
            self._applied |= due
            moved, self._measured = any(kind == self._kind for kind, _ in due), False
            self.ask_play_area()
        if self._stage is not None and not self._measured:
            stage = self._locate(self._stage, self._local, time)
            if stage is not None:
                old, self.space = self.space, self._create(_Kind.LOCAL, stage[0][1])
                xr.destroy_space(old)
                self._measured = True
        return moved

    def _create(self, kind: Any, height: float = 0.0) -> Any:
        origin = xr.Posef(position=xr.Vector3f(0.0, height, 0.0))
        return xr.create_reference_space(self._session, xr.ReferenceSpaceCreateInfo(kind, origin))
