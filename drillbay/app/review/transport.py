"""Where a replay is, how it moves, and what each of its controls does to that."""

from collections.abc import Callable
from enum import Enum, auto
from time import perf_counter

from drillbay.app.review.marks import LEAD_IN, Marks
from drillbay.components.input import TICK_RATE
from drillbay.records.seeking import Seekable

SPEEDS = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
_SKIP, _FRAME = 5 * TICK_RATE, TICK_RATE // 60  # ticks
_LONGEST_FRAME = 0.25  # s: after a stall, the rest is dropped


class Act(Enum):
    PLAY = auto()
    """Or pause."""
    BACK = auto()
    AHEAD = auto()
    FRAME_BACK = auto()
    FRAME_AHEAD = auto()
    STEP_BACK = auto()
    STEP_AHEAD = auto()
    MISTAKE_BACK = auto()
    MISTAKE_AHEAD = auto()
    SLOWER = auto()
    FASTER = auto()
    USUAL_SPEED = auto()
    TRAINEE = auto()
    """Takes the viewer there."""
    HIDE = auto()
    """Or show, the bar."""


class Transport:
    def __init__(self, seeker: Seekable, marks: Marks) -> None:
        self.seeker, self.marks = seeker, marks
        self.playing, self.speed = seeker.length > 0, 1.0
        self.chosen: int | None = None
        """The mistake that was last jumped to."""
        self.choices = 0
        """Counts the jumps to a mistake."""
        self.scrubbing = False
        """The viewer holds the knob, so the clock stands."""
        self._owed = 1.0
        """Ticks: how far the picture is from the tick before last. It shows the last one at 1."""

    @property
    def tick(self) -> int:
        """Where it is, or is about to be."""
        return self.seeker.target

    @property
    def running(self) -> bool:
        return self.playing and self.seeker.arrived and not self.scrubbing

    @property
    def blend(self) -> float:
        return min(self._owed, 1.0) if self.playing else 1.0

    @property
    def told(self) -> int | None:
        return self.marks.told(self.tick, self.chosen)

    def obey(self, act: Act) -> None:
        marks, tick, place = self.marks, self.tick, SPEEDS.index(self.speed)
        match act:
            case Act.PLAY:
                if tick == self.seeker.length:
                    self.seek(0)
                self.playing = not self.playing
            case Act.BACK | Act.AHEAD:
                self.seek(tick + (_SKIP if act is Act.AHEAD else -_SKIP))
            case Act.FRAME_BACK | Act.FRAME_AHEAD:
                self.playing = False
                self.seek(tick + (_FRAME if act is Act.FRAME_AHEAD else -_FRAME))
            case Act.STEP_BACK:
                self.seek(marks.step_before(tick))
            case Act.STEP_AHEAD:
                self.seek(marks.step_after(tick) or self.seeker.length)
            case Act.MISTAKE_BACK if marks.mistakes:
                self.choose(marks.mistake_before(tick, self.chosen))
            case Act.MISTAKE_AHEAD if marks.mistakes:
                self.choose(marks.mistake_after(tick, self.chosen))
            case Act.SLOWER:
                self.speed = SPEEDS[max(place - 1, 0)]
            case Act.FASTER:
                self.speed = SPEEDS[min(place + 1, len(SPEEDS) - 1)]
            case Act.USUAL_SPEED:
                self.speed = 1.0

    def seek(self, tick: int) -> None:
        if (tick := min(max(tick, 0), self.seeker.length)) != self.tick:
            self.seeker.seek(tick)
            self._owed = 1.0

    def choose(self, mistake: int) -> None:
        self.chosen, self.choices = mistake, self.choices + 1
        self.seek(self.marks.mistakes[mistake].tick - LEAD_IN)

    def advance(self, seconds: float, spare: float, after_step: Callable[[], None] | None) -> None:
        """Plays for one frame. Above the usual speed, it stops once `spare` seconds are spent."""
        seeker, deadline = self.seeker, perf_counter() + spare
        if self.running:
            self._owed += min(seconds, _LONGEST_FRAME) * self.speed * TICK_RATE
            due, self._owed = divmod(self._owed + 1e-6, 1.0)
            for number in range(min(int(due), seeker.length - seeker.target)):
                if number * self.speed >= due and perf_counter() > deadline:
                    break
                seeker.step()
                if after_step:
                    after_step()
        if seeker.target == seeker.length and not self.scrubbing:
            self.playing = False
