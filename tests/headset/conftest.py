from collections.abc import Iterator

import pytest

from drillbay.devices.headset import Headset, HeadsetOptions
from drillbay.formats.scene import Scene
from tests.support.xvfb import x_display  # noqa: F401

_MOST_TRIES = 2000


@pytest.fixture
def runtime(monkeypatch: pytest.MonkeyPatch):
    from drillbay.devices.headset import link
    from tests.support.fake_openxr import FakeRuntime

    monkeypatch.setattr(link, "RETRY_SECONDS", 0.0)
    monkeypatch.setattr("drillbay.devices.headset.display.IDLE_SECONDS", 0.005)
    fake = FakeRuntime(monkeypatch)
    yield fake
    assert not fake.violations, fake.violations[0]


class Wearer:
    """Runs a `Headset` as the frame loop does, in a scene whose floor is at the origin."""

    scene = Scene((), spawn=(0.0, 0.0, 0.0), room=((-5.0, 0.0, -5.0), (5.0, 3.0, 5.0)))

    def __init__(self) -> None:
        self.log: list[str] = []
        self.eyes: list = []
        self.headset: Headset | None = None

    def open(self, **options) -> Headset:
        self.headset = Headset(self.scene, HeadsetOptions(**options), self.log.append)
        return self.headset

    def start(self, **options):
        self.open(**options)
        return self.next_frame()

    def draw(self, eyes, target) -> None:
        self.eyes += eyes
        target.clear(1.0, 0.0, 0.0)

    def frame(self, draw=None):
        self.eyes = []
        frame = self.headset.begin_frame()
        if frame is not None:
            self.headset.end_frame(draw or self.draw)
        return frame

    def next_frame(self):
        for _ in range(_MOST_TRIES):
            if (frame := self.frame()) is not None:
                return frame
        raise AssertionError(f"no frame came: {self.log}")

    def said(self, words: str) -> list[str]:
        return [line for line in self.log if words in line]


@pytest.fixture
def wearer(runtime, x_display) -> Iterator[Wearer]:  # noqa: F811
    wearer = Wearer()
    yield wearer
    if wearer.headset is not None:
        wearer.headset.close()
