"""An object's `parts`: primitives, groups, assemblies and their repeats, flattened to shapes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.problems import quoted, suggestion
from drillbay.formats.scene import Shape
from drillbay.formats.schema1 import limits
from drillbay.formats.schema1.composites import COMPOSITES, read_composite
from drillbay.formats.schema1.placement import read_frame
from drillbay.formats.schema1.shapes import KINDS, PLAIN_CUBE, read_shape
from drillbay.kernels.rotation import UPRIGHT, Frame, about, compose
from drillbay.kernels.scalar import PI
from drillbay.kernels.vector import ZERO, Vec, Y, along, sub

_When: TypeAlias = Literal["always", "loose", "snapped"]
_WHENS: tuple[_When, ...] = ("always", "loose", "snapped")
_TOO_DEEP = f"groups and assemblies nest deeper than the limit of {limits.DEEPEST_GROUP}."
_TOO_MANY = f"here the pack passes its limit of {limits.MOST_PACK_PARTS:,} parts."


@dataclass(frozen=True)
class _Repeat:
    count: int = 1
    axis: Vec = Y
    centre: Vec = ZERO
    step: Vec | None = None

    def frames(self, first: Frame) -> list[Frame]:
        if self.step is not None:
            return [(along(first[0], self.step, copy), first[1]) for copy in range(self.count)]
        arm = sub(first[0], self.centre), first[1]
        turns = (about(self.axis, 2.0 * PI * copy / self.count) for copy in range(1, self.count))
        return [first, *(compose((self.centre, turn), arm) for turn in turns)]


@dataclass(frozen=True)
class _Part:
    """It is counted before it is flattened, so that repeats of repeats are refused at no cost."""

    content: "Shape | tuple[_Part, ...]"
    frame: Frame
    repeat: _Repeat
    solid: bool
    when: _When
    count: int
    depth: int

    def shapes(self) -> list[Shape]:
        inner = [self.content] if isinstance(self.content, Shape) else _flattened(self.content)
        frames = self.repeat.frames(self.frame)
        return [self._placed(shape, frame) for frame in frames for shape in inner]

    def _placed(self, shape: Shape, frame: Frame) -> Shape:
        position, orientation = compose(frame, (shape.position, shape.orientation))
        return replace(
            shape,
            position=position,
            orientation=orientation,
            solid=shape.solid and self.solid,
            when=self.when if shape.when == "always" else shape.when,
        )


def _flattened(parts: tuple[_Part, ...]) -> list[Shape]:
    return [shape for part in parts for shape in part.shapes()]


class Parts:
    """Reads the shapes of all of one pack's objects, and holds them to the limits."""

    def __init__(self, assemblies: Value) -> None:
        self._written = assemblies.fields().all()
        if len(self._written) > limits.MOST_ASSEMBLIES:
            assemblies.stop(f"the limit is {limits.MOST_ASSEMBLIES:,} assemblies.")
        self._assemblies: dict[str, tuple[_Part, ...]] = {}
        self._open: list[str] = []
        self._read = self._total = 0
        for name in self._written:
            self._assembly(name, 0)

    def shapes_of(self, fields: Fields) -> tuple[Shape, ...]:
        """From an object's `primitive`, then its `parts`."""
        primitive = fields["primitive"]
        first = [self._part(primitive.fields(), 0)] if primitive.given else []
        return self._counted((*first, *self._list(fields["parts"], 0)), fields.whole)

    def shapes_from(self, parts: Iterable[Fields], whole: Value) -> tuple[Shape, ...]:
        return self._counted(tuple(self._part(fields, 0) for fields in parts), whole)

    def _counted(self, parts: tuple[_Part, ...], whole: Value) -> tuple[Shape, ...]:
        count = sum(part.count for part in parts)
        self._total += count
        if count > limits.MOST_PARTS:
            whole.stop(f"it has {count:,} parts, and the limit is {limits.MOST_PARTS:,}.")
        if self._total > limits.MOST_PACK_PARTS:
            whole.stop(_TOO_MANY)
        shapes = tuple(_flattened(parts))
        farthest = max((abs(each) for shape in shapes for each in shape.position), default=0.0)
        if farthest > limits.POSITION.high:
            whole.error(
                f"one of its parts ends up {farthest:g} m from it, and the limit is "
                f'{limits.POSITION.high:g} m. Check each "position" and "repeat".'
            )
        return shapes

    def _list(self, value: Value, depth: int) -> tuple[_Part, ...]:
        parts = (self._part(fields, depth) for fields in value.records(limits.MOST_PARTS))
        return tuple(part for part in parts if part.count)

    def _part(self, fields: Fields, depth: int) -> _Part:
        self._read += 1
        if self._read > limits.MOST_PACK_PARTS:
            fields.whole.stop(_TOO_MANY)
        if depth > limits.DEEPEST_GROUP:
            fields.whole.stop(_TOO_DEEP)
        content = self._content(fields, depth)
        if isinstance(content, Shape):
            inner, levels = _weight(content), 0
        else:
            inner = sum(part.count for part in content)
            levels = 1 + max((part.depth for part in content), default=0)
        if levels > limits.DEEPEST_GROUP:
            fields.whole.stop(_TOO_DEEP)
        repeat = _read_repeat(fields["repeat"])
        solid, when = fields["solid"].boolean(True), fields["when"].choice(_WHENS, _WHENS[0])
        frame = read_frame(fields)
        return _Part(content, frame, repeat, solid, when, inner * repeat.count, levels)

    def _content(self, fields: Fields, depth: int) -> Shape | tuple[_Part, ...]:
        use, parts = fields["use"], fields["parts"]
        if use.given + parts.given + fields["type"].given > 1:
            fields.whole.error('a part has only one of "type", "parts" and "use". Remove the rest.')
        if parts.given:
            return self._list(parts, depth + 1)
        if not use.given:
            return _read_primitive(fields)
        name = use.string(None)
        if name in self._open:
            ring = " uses ".join(map(quoted, [*self._open[self._open.index(name) :], name]))
            use.error(f"an assembly cannot contain itself: {ring}.")
        elif name in self._written:
            return self._assembly(name, depth + 1)
        elif name is not None:
            mend = suggestion(name, self._written) or ' Add it to "assemblies".'
            use.error(f"no assembly {quoted(name)}.{mend}")
        return ()

    def _assembly(self, name: str, depth: int) -> tuple[_Part, ...]:
        if name not in self._assemblies:
            self._open.append(name)
            self._assemblies[name] = self._list(self._written[name], depth)
            self._open.pop()
        return self._assemblies[name]


def _weight(shape: Shape) -> int:
    """How many parts it counts as."""
    points = max(len(shape.points), len(shape.triangles)) + sum(map(len, shape.holes))
    return max(1, -(-points // limits.POINTS_PER_PART))


def _read_primitive(fields: Fields) -> Shape | tuple[_Part, ...]:
    name = fields["type"].choice((*KINDS, *COMPOSITES), None) if fields["type"].given else "box"
    if name in COMPOSITES:
        shapes = read_composite(name, fields)
        return tuple(
            _Part(each, (ZERO, UPRIGHT), _Repeat(), True, "always", _weight(each), 0)
            for each in shapes
        )
    for kind in KINDS:
        if kind == name:
            return read_shape(kind, fields)
    fields.all()
    return PLAIN_CUBE


def _read_repeat(value: Value) -> _Repeat:
    if not isinstance(value.node.value, dict):
        value.expected('an object such as { "count": 6, "axis": "y" }')
        return _Repeat()
    fields = value.fields()
    count = fields["count"].required("the number of copies").integer(Span(1, 1000), 1)
    axis, step = fields["axis"], fields["step"]
    if axis.given == step.given:
        value.error('give either "axis", for a ring of copies, or "step", for a row.')
    centre = ZERO if step.given else fields["centre"].vector(limits.POSITION, ZERO)
    return _Repeat(count, axis.direction(Y), centre, step.vector(limits.POSITION, None))
