"""The scene description that every pack format compiles to. It never changes once made.

Lengths are metres and angles radians. Y is up, and "world" means pack coordinates.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from drillbay.formats.floorplan import Floorplan
from drillbay.formats.fluid import FluidSpec, TraySpec
from drillbay.kernels.rotation import UPRIGHT, Quat
from drillbay.kernels.vector import ZERO, Mat, Vec, Y, along

EYE_HEIGHT = 1.6
"""Of a standing trainee, above the floor."""

Language: TypeAlias = Literal["en", "ar"]
Color: TypeAlias = tuple[float, float, float]
"""sRGB, from 0 to 1."""
Cue: TypeAlias = Literal["creak", "spring", "snap", "click", "confirm", "fail", "tap", "hiss"]
ShapeKind: TypeAlias = Literal[
    "box", "cylinder", "sphere", "torus", "capsule", "lathe", "prism", "tube", "hull", "mesh",
    "model",
]  # fmt: skip
Setting: TypeAlias = Literal["workshop", "moon", "facility"]
Outline: TypeAlias = tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class Text:
    en: str = ""
    ar: str = ""

    def get(self, language: Language) -> str:
        """The text in `language`, or in the other one where that is missing."""
        return (self.ar or self.en) if language == "ar" else (self.en or self.ar)

    def __bool__(self) -> bool:
        return bool(self.en or self.ar)


@dataclass(frozen=True)
class Material:
    color: Color = (0.6, 0.64, 0.7)
    metal: float = 0.0
    rough: float = 0.6
    emissive: Color = (0.0, 0.0, 0.0)
    emissive_intensity: float = 1.0
    grain: float = 0.0
    """From 0 to 1: mottling, as of cast iron or concrete."""


@dataclass(frozen=True)
class Shape:
    """One piece of an object, in the object's frame.

    | kind | `size` | lies |
    |---|---|---|
    | box | x, y, z | |
    | sphere | radius | |
    | cylinder | radius, height | along Y |
    | capsule | radius, height | along Y; the height is the straight part, between the caps |
    | torus | radius, tube | in the XY plane |
    | lathe | | `points` (radius, y), bottom to top, turned about Y |
    | prism | depth | `points` (x, y), less `holes`, drawn out along Z about z = 0 |
    | tube | radius, bend radius | along `points` (x, y, z), with rounded corners |
    | hull | | the convex solid whose corners are `points` (x, y, z) and faces `triangles` |
    | mesh | | any surface of `triangles` over `points` (x, y, z), on an object that never moves |
    | model | | see `pieces.ModelShape` |

    A lathe collides as the cylinder round it, a prism as its box, and a tube as capsules.
    """

    kind: ShapeKind
    size: tuple[float, ...] = ()
    material: Material = Material()
    position: Vec = ZERO
    orientation: Quat = UPRIGHT
    solid: bool = True
    """False for detail that is only drawn."""
    points: Outline = ()
    holes: tuple[Outline, ...] = ()
    sides: int = 0
    """Of a cylinder or lathe: 6 draws a nut. 0 is round."""
    when: Literal["always", "loose", "snapped", "never"] = "always"
    """A part can look different once snapped, as a padlock closes. A collider is never drawn."""
    triangles: tuple[tuple[int, int, int], ...] = ()
    """Indices into `points`, anticlockwise as seen from outside."""


@dataclass(frozen=True)
class Marking:
    """Text on an object, centred at `position` in its frame and facing +Z of `orientation`."""

    text: Text
    """`{trainee}` stands for the trainee's name."""
    position: Vec = ZERO
    orientation: Quat = UPRIGHT
    height: float = 0.02
    """The font's size."""
    width: float = 0.3
    """Longer text wraps, and a long word shrinks."""
    color: Color = (0.05, 0.05, 0.05)


@dataclass(frozen=True)
class GrabSpec:
    reach: float = 0.4
    radius: float = 0.03
    max_force: float = 25.0
    """Newtons, for each hand."""


@dataclass(frozen=True)
class HingeSpec:
    """The object turns about its own position, from angle 0 as it was authored."""

    axis: Vec = Y
    """A unit vector in the object's frame. Angles are right-handed about it."""
    limits: tuple[float, float] = (0.0, 1.5707963267948966)
    torque: tuple[float, ...] = (0.5,)
    """Resistance in N m, sampled evenly from the lower limit to the upper."""
    latch_angle: float | None = None
    """Within `latch_tolerance` of this it seats exactly, and never turns again."""
    latch_tolerance: float = 0.05


@dataclass(frozen=True)
class Surface:
    friction: float = 0.6
    """Coulomb's coefficient. A pair takes the geometric mean."""
    restitution: float = 0.15
    """A pair takes the larger."""
    rolling: float = 0.06
    """The rolling resistance of its round shapes."""


@dataclass(frozen=True)
class MotorSpec:
    """A servo. Its units are rad and N m on a hinge, and m and N on a slider."""

    effort: float
    rate: float
    """Its top speed, per second."""
    target: float = 0.0
    """Where it drives the joint, until something else commands it."""
    inertia: float = 0.0
    """Of its rotor, as the joint feels it through the gears: kg m^2, or kg on a slider."""


@dataclass(frozen=True)
class JointSpec:
    """Ties the object to a parent at the object's own position. As authored, it stands at 0."""

    kind: Literal["hinge", "slider"]
    parent: str | None = None
    """A fixed, dynamic or jointed object. Without one it is the world."""
    axis: Vec = Y
    """A unit vector in the object's frame."""
    limits: tuple[float, float] | None = None
    motor: MotorSpec | None = None
    friction: float = 0.0
    """N m or N that resist any movement."""
    follows: str | None = None
    """A joint on the same parent whose position this one always shares, as geared fingers do."""


@dataclass(frozen=True)
class VesselSpec:
    """A tube that scoops regolith. Its bore lies along the object's Y, and opens upward."""

    radius: float
    bottom: float
    mouth: float
    """With `bottom`, the heights in the object's frame between which the bore lies."""
    lid: str | None = None
    seat: Vec = ZERO
    """Where the lid's position is once sealed, in this object's frame. Their Y axes line up."""
    seal_distance: float = 0.02
    seal_angle: float = 0.5
    seal_force: float = 0.0
    """N with which lid and vessel must press on each other. At 0 they need not touch."""


@dataclass(frozen=True)
class RegolithSpec:
    """A level bed of loose soil, whose surface is centred on the object's position."""

    size: Vec
    """Width, depth and length."""
    density: float = 1500.0
    pickup: float = 0.8
    """The share of what a vessel's mouth cuts that goes into it. The rest is spilled."""


@dataclass(frozen=True)
class MotionSpec:
    kind: Literal["spin", "oscillate"]
    direction: Vec = Y
    """A unit vector: a spin's axis in the object's frame, or an oscillation's line in the world."""
    speed: float = 1.0
    """rad/s, of the turn or of the oscillation's phase."""
    amplitude: float = 0.02
    running: bool = True
    """At the start. A step's `animate` action changes it."""


@dataclass(frozen=True)
class ClipSpec:
    """The clock of the clips that an object's piece of a model plays. They move no collider."""

    speed: float = 1.0
    running: bool = True


@dataclass(frozen=True)
class GaugeBand:
    low: float
    high: float
    color: Color


@dataclass(frozen=True)
class GaugeSpec:
    """A dial that shows a line's pressure, centred on the object and facing its +Z."""

    line: str
    radius: float = 0.06
    range: tuple[float, float] = (0.0, 12.0)
    bands: tuple[GaugeBand, ...] = ()
    """A reading is in a band from `low` up to, but not including, `high`."""


@dataclass(frozen=True)
class ObjectSpec:
    id: str
    shapes: tuple[Shape, ...]
    label: Text = Text()
    position: Vec = ZERO
    orientation: Quat = UPRIGHT
    markings: tuple[Marking, ...] = ()
    grab: GrabSpec | None = None
    """Set for a part that can be carried, and for every hinge."""
    mass: float | None = None
    """Kilograms. Without it, the object gets a mass that one hand can lift."""
    centre_of_mass: Vec | None = None
    inertia: Mat | None = None
    """kg m^2 about the centre of mass. Without them, both follow from the solid shapes."""
    surface: Surface = Surface()
    dynamic: bool = False
    """It is a free body from the start, whether or not a hand can take it."""
    velocity: Vec = ZERO
    spin: Vec = ZERO
    """With `velocity`, how a dynamic object starts, in the world."""
    joint: JointSpec | None = None
    vessel: VesselSpec | None = None
    regolith: RegolithSpec | None = None
    tray: TraySpec | None = None
    tool: bool = False
    button: Literal["button", "toggle"] | None = None
    """Set for a pokeable object. A button springs back, and a toggle stays."""
    on: bool = False
    """A toggle's first state."""
    snaps_to: tuple[str, ...] = ()
    """Every snap zone that takes this object, its home included."""
    home: str | None = None
    hinge: HingeSpec | None = None
    motion: MotionSpec | None = None
    clip: ClipSpec | None = None
    gauge: GaugeSpec | None = None
    supplied: bool = False
    """The runtime's own bench or room, whose id starts with "@". Results leave it out."""
    casts: bool = True
    """False for a facility's floors, walls, ceilings and lamps, which cast no shadow."""


@dataclass(frozen=True)
class ZoneSpec:
    id: str
    kind: Literal["snap", "safety"]
    position: Vec
    radius: float
    label: Text = Text()
    show_label: bool = False
    label_height: float = 0.06
    visible: bool = True
    orientation: Quat | None = None
    """How a part sits in it. Without it, as that part was authored."""
    tolerance: float | None = None
    """How far the part may be turned from that orientation and still snap."""
    axis: Vec | None = None
    """A unit vector in the part's frame. With it, only this axis has to line up."""
    hold: bool = False
    """It takes a part out of the hand, and never one that was let go first."""
    locks: bool = False
    """What has snapped cannot be taken out."""
    bands: tuple[float, float] | None = None
    """The distances inside which the proximity mark, then the alignment guide, show."""
    cue: Cue = "snap"


@dataclass(frozen=True)
class ButtonSpec:
    id: str
    kind: Literal["button", "toggle"]
    label: Text
    centre: tuple[float, float]
    """In its panel's XY plane, from the panel's centre. It is the same in every language."""
    size: tuple[float, float]
    on: bool = False


@dataclass(frozen=True)
class PanelSpec:
    """A flat control panel, centred at `position` and facing its +Z, with the title at the top."""

    id: str
    position: Vec
    orientation: Quat
    width: float
    height: float
    title: Text
    buttons: tuple[ButtonSpec, ...]


@dataclass(frozen=True)
class LineSpec:
    """A pressure line, in bar: `supply * exp(-falloff * angle)` of its valve, until it is bled."""

    id: str
    valve: str
    """A hinge. The line is isolated once it has latched, or at its upper limit if it cannot."""
    supply: float = 10.0
    falloff: float = 0.5
    bleed: str | None = None
    """A hinge, open past half its travel."""
    bleed_to: float = 0.1
    bleed_seconds: float = 6.0
    """How long the open bleed takes to bring the trapped pressure down to `bleed_to`."""


@dataclass(frozen=True)
class Scene:
    objects: tuple[ObjectSpec, ...]
    zones: tuple[ZoneSpec, ...] = ()
    panels: tuple[PanelSpec, ...] = ()
    lines: tuple[LineSpec, ...] = ()
    fluid: FluidSpec | None = None
    gravity: Vec = (0.0, -9.81, 0.0)
    spawn: Vec = (0.0, -0.9, 0.55)
    """The play space's origin, on the floor. The trainee starts there, facing -Z."""
    room: tuple[Vec, Vec] = ((-3.0, -0.9, -1.6), (3.0, 2.1, 3.0))
    """The lowest and highest corners of the space inside the walls."""
    lighting: float = 1.0
    """Scales every light. Text panels are not lit."""
    setting: Setting = "workshop"
    """What the runtime supplies round the pack, and how it is lit."""
    clearing: tuple[Vec, Vec] | None = None
    """Outdoors, the part of `room` whose floor is level."""
    floorplan: Floorplan | None = None
    """Of a facility, whose `room` is the box round all of its spaces."""
    ceilings: tuple[float | None, ...] = ()
    """For each of the floor plan's spaces, the height of its ceiling, or None under the sky."""

    @property
    def walkable(self) -> tuple[Vec, Vec]:
        """The corners of the space that a trainee can move about in."""
        return self.clearing or self.room

    @property
    def eyes(self) -> Vec:
        """Of a trainee who stands at the spawn."""
        return along(self.spawn, Y, EYE_HEIGHT)
