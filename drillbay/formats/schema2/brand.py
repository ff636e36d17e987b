"""The maker's plate of a test console, with the author's own logos."""

import io
import warnings
from collections.abc import Iterator

import numpy as np
from PIL import Image

from drillbay.errors import UnusableError
from drillbay.formats.cabinet import PROUD, Surface, placed, plate
from drillbay.formats.control_shapes import BLACK, bar
from drillbay.formats.fields import Span, Value
from drillbay.formats.gltf.limits import LARGEST_IMAGE
from drillbay.formats.gltf.model import MAPS, Coat, Map, Material, Model, Node, Primitive
from drillbay.formats.model_files import ModelFiles
from drillbay.formats.pieces import ModelShape, Piece
from drillbay.formats.problems import quoted
from drillbay.formats.scene import Shape
from drillbay.kernels.rotation import to_world
from drillbay.kernels.vector import Vec

_SIDE, _HEIGHT = Span(0.01, 10.0, "m"), Span(0.0, 10.0, "m")
_CLAMP, _LINEAR, _TRILINEAR = 33071, 9729, 9987  # GL's constants
_CORNERS = ((0.0, 1.0), (1.0, 1.0), (1.0, 0.0), (0.0, 0.0))
"""Of a picture, anticlockwise from its lower left. Its rows run downward."""
_IN_PLACE = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0)


def read_brand(value: Value, front: Surface, files: ModelFiles) -> Iterator[Shape]:
    """In the cabinet's frame."""
    fields = value.fields()
    width, height = fields["width"].number(_SIDE, 0.24), fields["height"].number(_SIDE, 0.06)
    y = fields["y"].number(_HEIGHT, 0.3 * front.height)
    if width > front.width or not 0.5 * height <= y <= front.height - 0.5 * height:
        value.warn(
            'the plate crosses the edge of the cabinet\'s front. Change its size or its "y".'
        )
    frame = front.at(0.0, y - 0.5 * front.height)
    yield from placed(frame, plate(width, height, steel=True))
    logos = [logo for side in ("left", "right") if (logo := _read_logo(fields[side], files))]
    if len(logos) == 2:
        yield from placed(frame, [bar(BLACK, (0.0008, 0.7 * height, 0.0004), (0.0, 0.0, PROUD))])
    quads, corners = [], list[Vec]()
    for index, (content, aspect) in enumerate(logos):
        room = width / len(logos)
        tall = min(0.72 * height, 0.8 * room / aspect)
        middle = (index + 0.5) * room - 0.5 * width
        flat = [(middle + (u - 0.5) * tall * aspect, (0.5 - v) * tall) for u, v in _CORNERS]
        corners += [to_world(frame, (x, up, PROUD + 0.0006)) for x, up in flat]
        quads.append(_quad(content, corners[-4:]))
    if quads:
        node = Node("", "", -1, np.eye(4), _IN_PLACE, tuple(quads), (), None, np.eye(4)[None])
        piece = Piece(Model((node,), (0,), (0,), ()), (0,), tuple(np.eye(4).ravel().tolist()))
        box = tuple(tuple(map(end, zip(*corners, strict=True))) for end in (min, max))
        yield ModelShape("model", solid=False, points=box, piece=piece)


def _read_logo(value: Value, files: ModelFiles) -> tuple[bytes, float] | None:
    """The PNG, and its width over its height."""
    if not (src := value.string("")):
        return None
    try:
        content = files.picture(src)
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(content), formats=("PNG",))
        if max(image.size) <= LARGEST_IMAGE:
            image.load()  # Only decoding finds one that is cut short.
            return content, image.width / image.height
        cause = f"{quoted(src)} is over {LARGEST_IMAGE} pixels a side. Scale it down."
    except UnusableError as error:
        cause = str(error)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        cause = f"{quoted(src)} cannot be read as a PNG. Export it again."
    value.warn(f"the logo is left out: {cause}")
    return None


def _quad(content: bytes, corners: list[Vec]) -> Primitive:
    """It faces +Z."""
    unmoved = (1.0, 0.0, 0.0, 0.0, 1.0, 0.0)
    color = Map(content, 0, unmoved, (_CLAMP, _CLAMP), (_TRILINEAR, _LINEAR))
    coat = Coat("BLEND", maps=tuple(color if name == "color" else None for name in MAPS))
    return Primitive(
        triangles=np.array([(0, 1, 2), (0, 2, 3)], np.int64),
        positions=np.array(corners, np.float32),
        normals=np.array([(0.0, 0.0, 1.0)] * 4, np.float32),
        uvs=np.array([corner * 2 for corner in _CORNERS], np.float32),
        colors=np.ones((4, 4), np.float32),
        material=Material(metal=0.0, rough=0.6, coat=coat, sets=(0,)),
        targets=np.zeros((0, 4, 6), np.float32),
        joints=None,
        weights=None,
    )
