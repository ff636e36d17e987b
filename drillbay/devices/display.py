"""What the frame loop needs from a headset or a window."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Protocol, TypeAlias, runtime_checkable

from drillbay.components.input import Input
from drillbay.render.view import Eye, TeleportArc

if TYPE_CHECKING:
    import moderngl

Draw: TypeAlias = Callable[[Sequence[Eye], "moderngl.Framebuffer"], None]
"""Draws one eye or two, each into its own colour attachment."""


@dataclass(frozen=True)
class DisplayFrame:
    time: float
    """Seconds on the display's own clock, at which this frame will be seen."""
    input: Input
    """For that moment. The display may write its next frame over it."""
    focused: bool = True
    """While it is false, the scenario's clock stands still."""
    teleport: TeleportArc | None = None
    typed: str = ""
    r"""Text typed since the last frame while `typing` is set, with "\b" and "\n" for those keys."""
    period: float | None = None
    """Seconds between a headset's refreshes. A longer step in `time` has missed some."""
    play_area: tuple[float, float] | None = None
    """The width and depth of the floor that a headset's runtime holds to be clear, if it says."""
    vignette: float = 0.0
    fade: float = 0.0
    """With `vignette`, as `View` has them."""
    shortcuts: str = ""
    r"""The HUD's keys that went down since the last frame: "g", "n", and "\t" for Tab."""
    keys: tuple[str, ...] = ()
    """In a window that is roamed, the names of all the keys that went down since the last frame."""


class Display(Protocol):
    kind: Literal["vr", "desktop"]
    gl: "moderngl.Context"
    """One context for the display's whole life, current on the loop's thread."""
    closed: bool
    """The user or the runtime has asked to quit."""
    audio_device: str | None
    """The sound output that belongs with this display, if it knows one."""
    typing: bool
    """Set by the loop while a name is entered: keys then give text, and work no controls."""

    watching: bool
    """Set by the loop while a script or a replay plays, and the user only looks on."""

    def begin_frame(self) -> DisplayFrame | None:
        """Waits for the next frame. None, after a short wait, while there is nothing to draw on.

        Every frame that it returns must be followed by one `end_frame`.
        """

    def end_frame(self, draw: Draw) -> None:
        """Calls `draw` once, if there are eyes to draw for, and shows the result.

        `draw` fills the framebuffer with sRGB-encoded bytes, bottom row first, and leaves
        GL_FRAMEBUFFER_SRGB off. The framebuffer needs no depth.
        """

    def vibrate(self, side: int, amplitude: float) -> None:
        """Buzzes one hand, from 0 to 1, for about a frame."""

    def recentre(self) -> None:
        """Puts the trainee back at the start, facing the work."""

    def calibrate_height(self) -> None:
        """Moves the scene so that the head, seated or not, is at a standing eye height."""

    def forget_trainee(self) -> None:
        """Somebody else takes over: the last one's place and height are not theirs."""

    def close(self) -> None: ...


@runtime_checkable
class Roamed(Protocol):
    """A display on which one who only watches can move about freely."""

    def roam(self) -> None:
        """From now on no wall stops the viewer, and no control reaches for anything."""

    def go_to(self, actor: Input) -> None:
        """Goes to that head. A window then stays with it, until the viewer looks or walks away."""
