"""Turns a unit into objects of the scene: its body, and a piece for whatever moves or is picked."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import compress

from drillbay.formats.equipment.installation import Installation, Unit
from drillbay.formats.equipment.types import Binding, EquipmentType, Hotspot, Settings
from drillbay.formats.scene import GrabSpec, ObjectSpec, Shape
from drillbay.kernels.rotation import UPRIGHT, Frame, compose, relative
from drillbay.kernels.vector import ZERO, Vec, sub

DEEPEST_RIDE = 8


@dataclass(frozen=True)
class Piece:
    suffix: str
    """Its object's id is the unit's, and then this."""
    frame: Frame
    """At rest, in the unit's frame. Its origin is its pivot."""
    shapes: tuple[Shape, ...]
    binding: Binding | None = None
    hotspot: Hotspot | None = None
    carrier: "Piece | None" = None

    @property
    def is_picked(self) -> bool:
        return bool(self.hotspot and self.hotspot.is_picked)

    @property
    def name(self) -> str:
        """What a host, and a model's `objectId`, know it by."""
        return self.suffix[1:]

    @property
    def is_whole(self) -> bool:
        return bool(self.hotspot and self.hotspot.whole)

    @property
    def active_when(self) -> Settings:
        return self.hotspot.active_when if self.hotspot else ()

    @property
    def visible_when(self) -> Settings:
        return self.hotspot.visible_when if self.hotspot else ()


@dataclass(frozen=True)
class Anatomy:
    body: tuple[Shape, ...]
    pieces: tuple[Piece, ...]
    """A carrier comes before what rides on it."""


def anatomy_of(unit: Unit) -> Anatomy:
    return _anatomy(unit.type, unit.extras)


def objects_of(unit: Unit) -> list[ObjectSpec]:
    anatomy = anatomy_of(unit)
    body = ObjectSpec(
        unit.id,
        anatomy.body,
        unit.name,
        *unit.frame,
        markings=unit.type.markings,
        grab=GrabSpec() if unit.is_carried else None,
        mass=unit.type.mass,
    )
    return [body, *(_object(unit, piece) for piece in anatomy.pieces)]


def object_for(unit: Unit, hotspot: Hotspot) -> str:
    """The id of the object to point at for it: its own, its part's, or else the body."""
    pieces = [each for each in anatomy_of(unit).pieces if each.is_picked]
    own = (each for each in pieces if each.hotspot == hotspot)
    parts = (each for each in pieces if each.suffix == f"-{hotspot.part}")
    piece = next(own, None) or next(parts, None)
    return unit.id + (piece.suffix if piece else "")


def owner_of(installation: Installation, id: str) -> tuple[Unit | None, Piece | None]:
    """The unit that an object is of, and the piece unless it is the body."""
    for end in range(len(id), 0, -1):
        if unit := installation.by_id.get(id[:end]):
            if end == len(id):
                return unit, None
            for piece in anatomy_of(unit).pieces:
                if piece.suffix == id[end:]:
                    return unit, piece
    return None, None


def marked_for(installation: Installation, id: str) -> list[str]:
    """The objects to highlight for one. A whole unit's target draws nothing of its own."""
    unit, piece = owner_of(installation, id)
    if unit and piece and piece.is_whole:
        return [unit.id, *(unit.id + each.suffix for each in anatomy_of(unit).pieces)]
    return [id]


def seat_of(unit: Unit, hotspot: Hotspot) -> tuple[str, Frame]:
    """The object that a hotspot moves with, and where it is in that object's frame."""
    pieces = anatomy_of(unit).pieces
    own = next((each for each in pieces if each.hotspot is hotspot), None)
    if piece := own or _carrier(pieces, hotspot.carrier):
        return unit.id + piece.suffix, relative(piece.frame, hotspot.frame)
    return unit.id, hotspot.frame


def _object(unit: Unit, piece: Piece) -> ObjectSpec:
    spec = ObjectSpec(unit.id + piece.suffix, piece.shapes)
    position, orientation = compose(unit.frame, piece.frame)
    if piece.hotspot and piece.is_picked:
        spec = replace(spec, label=piece.hotspot.label, button="button")
    return replace(spec, position=position, orientation=orientation)


@lru_cache(maxsize=1024)
def _anatomy(kind: EquipmentType, extras: tuple[str, ...]) -> Anatomy:
    body, pieces = list(kind.shapes), list[Piece]()
    for number, part in enumerate(kind.moving, 1):
        pivot = part.binding.pivot
        shapes = _about(pivot, part.shapes)
        pieces.append(Piece(f".part{number}", (pivot, UPRIGHT), shapes, part.binding))
    hotspots = [each for each in kind.hotspots if each.enabled or each.key in extras]
    names = piece_suffixes(kind)
    for each in _carriers_first(kind, hotspots):
        if id(each) not in names:
            body += (_within(each.frame, shape) for shape in each.shapes)
            continue
        pivot = each.binding.pivot if each.binding else ZERO
        frame, shapes = compose(each.frame, (pivot, UPRIGHT)), _about(pivot, each.shapes)
        carrier = _carrier(tuple(pieces), each.carrier)
        pieces.append(Piece(names[id(each)], frame, shapes, each.binding, each, carrier))
    return Anatomy(tuple(body), tuple(pieces))


def _carriers_first(kind: EquipmentType, hotspots: list[Hotspot]) -> list[Hotspot]:
    """What rides in a ring, or too deep, comes last. The reader refuses both."""
    ordered, moved = list[Hotspot](), {"", *(part.binding.key for part in kind.moving)}
    for level in range(DEEPEST_RIDE + 1):
        ready = [each.carrier in (moved if level else ("",)) for each in hotspots]
        ordered += compress(hotspots, ready)
        hotspots = [each for each, placed in zip(hotspots, ready, strict=True) if not placed]
        moved |= {each.binding.key for each in ordered if each.binding}
    return ordered + hotspots


def piece_suffixes(kind: EquipmentType) -> dict[int, str]:
    """For the `id` of each hotspot that is a piece.

    A part's first control has the part's own id, or with no control, its first picked reading.
    """
    taken, found = {f"part{number}" for number in range(1, len(kind.moving) + 1)}, {}
    for each in sorted(kind.hotspots, key=lambda h: (not h.enabled, not h.is_control, not h.part)):
        changes = each.binding or each.carrier or each.visible_when
        if not (each.is_picked or (each.shapes and changes)):
            continue
        mark, name, number = "-", each.part, 1
        if not (each.part and each.is_picked) or name in taken:
            mark, name = ".", each.key
            while name in taken:
                name = f"{each.key}.{(number := number + 1)}"
        taken.add(name)
        found[id(each)] = mark + name
    return found


def _carrier(pieces: tuple[Piece, ...], key: str) -> Piece | None:
    moved = [each for each in pieces if key and each.binding and each.binding.key == key]
    return next((each for each in moved if not each.hotspot), moved[0] if moved else None)


def _about(pivot: Vec, shapes: tuple[Shape, ...]) -> tuple[Shape, ...]:
    """A piece pushes nothing: hands and rays find it, and bodies pass through."""
    return tuple(replace(each, position=sub(each.position, pivot), solid=False) for each in shapes)


def _within(frame: Frame, shape: Shape) -> Shape:
    position, orientation = compose(frame, (shape.position, shape.orientation))
    return replace(shape, position=position, orientation=orientation, solid=False)
