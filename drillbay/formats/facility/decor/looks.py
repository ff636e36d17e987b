"""Reads what a decoration looks like. The built-in types are `assets/decorations/TYPE.json`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from drillbay.formats.equipment.catalogue import Catalogue, builtin_types, parse_type
from drillbay.formats.equipment.installation import Unit
from drillbay.formats.equipment.pieces import objects_of
from drillbay.formats.equipment.types import EquipmentType
from drillbay.formats.facility.decor.signs import Sign, notice_look, read_signs, sign_look
from drillbay.formats.facility.layout import CONNECTOR, SIGN, Item, Look
from drillbay.formats.facility.structure.faces import Faces
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.floorplan import Area
from drillbay.formats.model_files import shipped
from drillbay.formats.problems import quoted, suggestion
from drillbay.formats.scene import Material, Shape, Text
from drillbay.kernels.rotation import compose

LETTERS, MARKING = Span(0.01, 2.0, "m"), Span(0.01, 1000.0, "m")
_SIGNS = "signs"
_LINE, _LIFT = 0.08, 0.003  # m: a painted line's width, and its height over the floor's joints
_STAND_IN = Look(
    (Shape("box", (0.3, 0.3, 0.3), Material((0.62, 0.6, 0.66)), (0.0, 0.15, 0.0), solid=False),)
)


@cache
def _files() -> Mapping[str, Path]:
    return {file.stem: file for file in sorted(shipped("assets").glob("decorations/*.json"))}


def builtin_decorations() -> list[str]:
    return [name for name in _files() if name != _SIGNS]


@cache
def builtin_signs() -> tuple[str, ...]:
    return tuple(read_signs(_files()[_SIGNS].read_text(encoding="utf-8")))


class Looks:
    """As with equipment, a built-in file that is used is kept with the pack's own."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._known = catalogue, dict[str, Look]()
        self._signs: Mapping[str, Sign] | None = None
        self._warned: set[str] = set()
        self._drawn: dict[str, Callable[[Fields, Item], Look]] = {
            SIGN: self._sign,
            "label": _label,
            "floor_marking": _floor_marking,
        }

    def read(self, fields: Fields, item: Item) -> Look:
        if draw := self._drawn.get(item.type):
            return draw(fields, item)
        if item.type not in self._known:
            self._known[item.type] = self._of_type(fields["type"], item.type)
        return self._known[item.type]

    def _of_type(self, place: Value, name: str) -> Look:
        if name != _SIGNS and (text := self._text(name)):
            return _builtin(name, text)
        if kind := self._catalogue.get(name):
            return _at_rest(kind)
        if name:
            known = (CONNECTOR, *self._drawn, *builtin_decorations(), *builtin_types())
            mend = suggestion(name, known) or ' Define it in "customEquipmentTypes".'
            place.warn(f"there is no decoration type {quoted(name)}.{mend} It is drawn as a cube.")
        return _STAND_IN

    def _sign(self, fields: Fields, item: Item) -> Look:
        if self._signs is None:
            self._signs = read_signs(self._text(_SIGNS) or "{}")
        if sign := self._signs.get(item.sign):
            return sign_look(sign, item.label)
        if item.sign and item.sign not in self._warned:
            self._warned.add(item.sign)
            fields["signType"].warn(
                f"there is no sign {quoted(item.sign)}.{suggestion(item.sign, self._signs)} "
                'It shows its "label", or else this name.'
            )
        return notice_look(item.label or Text(item.sign.replace("_", " ") or item.id), 0.05)

    def _text(self, name: str) -> str | None:
        return self._catalogue.files.builtin(f"@decoration/{name}", _files().get(name))


def _label(fields: Fields, item: Item) -> Look:
    height = fields["height"].number(LETTERS, 0.1)
    return notice_look(item.label or Text(item.id), height)


def _floor_marking(fields: Fields, item: Item) -> Look:
    """The outline of a rectangle. A narrow one is a line."""
    width, depth = fields["size"].numbers(MARKING, "x", "z") or (1.0, 1.0)
    paint, faces = Material(fields["color"].color((0.93, 0.76, 0.1)), rough=0.7, grain=0.2), Faces()
    x, z = 0.5 * width, 0.5 * depth
    lines = [Area((-x, -z), (x, z))]
    if min(x, z) > 2.0 * _LINE:
        lines = [Area((-x, at), (x, at + _LINE)) for at in (-z, z - _LINE)]
        lines += [Area((at, _LINE - z), (at + _LINE, z - _LINE)) for at in (-x, x - _LINE)]
    for line in lines:
        faces.level(paint, line, _LIFT)
    return Look(tuple(faces.shapes()))


def _at_rest(kind: EquipmentType) -> Look:
    body, *pieces = objects_of(Unit("", kind))
    shapes = list(body.shapes)
    for piece in pieces:
        for shape in piece.shapes:
            own = shape.position, shape.orientation
            position, orientation = compose((piece.position, piece.orientation), own)
            shapes.append(replace(shape, position=position, orientation=orientation))
    return Look(tuple(shapes), kind.markings, kind.mount)


@lru_cache(maxsize=128)
def _builtin(name: str, text: str) -> Look:
    return _at_rest(parse_type(text, f"assets/decorations/{name}.json", name)[0])
