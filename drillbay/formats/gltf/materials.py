"""Metal-rough materials and their images."""

import io
import warnings

from PIL import Image

from drillbay.formats.gltf import limits
from drillbay.formats.gltf.accessors import Accessors
from drillbay.formats.gltf.container import Container
from drillbay.formats.gltf.document import Entry
from drillbay.formats.gltf.model import Coat, Map, Material
from drillbay.kernels.scalar import clamp, sin_cos

FORMATS = ("PNG", "JPEG", "WEBP")
_REPEAT, _LINEAR, _TRILINEAR = 10497, 9729, 9987
_WRAPS = {value: value for value in (33071, 33648, _REPEAT)}
_MAGNIFYING = {value: value for value in (9728, _LINEAR)}
_MINIFYING = _MAGNIFYING | {value: value for value in range(9984, _TRILINEAR + 1)}
_ALPHA = {"OPAQUE": Coat("OPAQUE"), "MASK": Coat("MASK"), "BLEND": Coat("BLEND")}


class Materials:
    def __init__(self, container: Container, accessors: Accessors) -> None:
        self._container, self._accessors, self._pixels = container, accessors, 0
        self.read: dict[str, Material] = {}
        self._images: dict[str, bytes] = {}

    def of(self, primitive: Entry) -> Material:
        if "material" not in primitive:
            return Material()
        entry = primitive.follow("material", "materials")
        if entry.path not in self.read:
            self.read[entry.path] = self._material(entry)
        return self.read[entry.path]

    def _material(self, entry: Entry) -> Material:
        pbr, sets = entry.entry("pbrMetallicRoughness"), list[int]()
        uses = [pbr.entry(f"{kind}Texture") for kind in ("baseColor", "metallicRoughness")]
        uses += [entry.entry(f"{kind}Texture") for kind in ("normal", "occlusion", "emissive")]
        coat = entry.choice("alphaMode", _ALPHA, "OPAQUE")._replace(
            cutoff=entry.number("alphaCutoff", 0.5),
            double_sided=entry.flag("doubleSided"),
            unlit="KHR_materials_unlit" in entry.entry("extensions"),
            maps=tuple(self._map(use, sets) if use else None for use in uses),
            normal_scale=uses[2].number("scale", 1.0),
            occlusion_strength=uses[3].number("strength", 1.0),
        )
        strength = entry.extension("KHR_materials_emissive_strength").number("emissiveStrength", 1)
        return Material(
            tuple(clamp(c, 0.0, 1.0) for c in pbr.numbers("baseColorFactor", (1, 1, 1, 1))),
            clamp(pbr.number("metallicFactor", 1.0), 0.0, 1.0),
            clamp(pbr.number("roughnessFactor", 1.0), 0.0, 1.0),
            tuple(max(strength * c, 0.0) for c in entry.numbers("emissiveFactor", (0, 0, 0))),
            coat,
            tuple(sets),
        )

    def _map(self, use: Entry, sets: list[int]) -> Map | None:
        texture, moved = use.follow("index", "textures"), use.extension("KHR_texture_transform")
        holder = texture if "source" in texture else texture.extension("EXT_texture_webp")
        if "source" not in holder:
            texture.warn("it has no PNG, JPEG or WebP image, so it is left out.")
            return None
        wanted = moved.integer("texCoord", use.integer("texCoord", 0))
        if wanted not in sets and len(sets) == 2:
            use.warn("a material can take two sets of coordinates, so this map is left out.")
            return None
        sets += [] if wanted in sets else [wanted]
        sine, cosine = sin_cos(moved.number("rotation", 0.0))
        (x, y), (wide, high) = moved.numbers("offset", (0, 0)), moved.numbers("scale", (1, 1))
        sampler = texture.follow("sampler", "samplers") if "sampler" in texture else use.entry("")
        return Map(
            self._image(holder.follow("source", "images")),
            sets.index(wanted),
            (cosine * wide, sine * high, x, -sine * wide, cosine * high, y),
            (sampler.choice("wrapS", _WRAPS, _REPEAT), sampler.choice("wrapT", _WRAPS, _REPEAT)),
            (
                sampler.choice("minFilter", _MINIFYING, _TRILINEAR),
                sampler.choice("magFilter", _MAGNIFYING, _LINEAR),
            ),
        )

    def _image(self, entry: Entry) -> bytes:
        if entry.path not in self._images:
            fetch = self._container.fetch if "uri" in entry else self._accessors.view
            self._images[entry.path] = content = bytes(fetch(entry))
            try:
                with warnings.catch_warnings(action="ignore"):
                    self._check(Image.open(io.BytesIO(content), formats=FORMATS), entry)
            except Image.DecompressionBombError:
                entry.refuse(
                    f"it is larger than the limit of {limits.LARGEST_IMAGE} pixels a side."
                )
            except (OSError, SyntaxError, ValueError):
                entry.refuse("it is not a whole PNG, JPEG or WebP image. Export it again.")
        return self._images[entry.path]

    def _check(self, image: Image.Image, entry: Entry) -> None:
        size = f"it is {image.width} x {image.height} pixels"
        self._pixels += image.width * image.height
        if max(image.size) > limits.LARGEST_IMAGE:
            entry.refuse(f"{size}, and the limit is {limits.LARGEST_IMAGE} a side. Scale it down.")
        if self._pixels > limits.MOST_PIXELS:
            entry.refuse(f"the images pass the limit of {limits.MOST_PIXELS:,} pixels together.")
        if max(image.size) > limits.QUEST_IMAGE:
            entry.warn(f"{size}, past the Quest budget of {limits.QUEST_IMAGE} a side.")
        # Only decoding finds an image that is cut short. A JPEG can do so at an eighth of its size.
        image.draft(None, (1, 1))
        image.load()
