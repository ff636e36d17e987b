"""`drillbay export`, of a bake: an animated glTF. Its Y is up, as a pack's is."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from drillbay.app.bakes.scenery import Scenery, placed
from drillbay.app.console import log
from drillbay.app.outputs import check_output, replacing
from drillbay.app.reply import Reply
from drillbay.errors import UnusableError
from drillbay.formats.moon import SOIL
from drillbay.formats.scene import ObjectSpec, Scene
from drillbay.records.bake.axes import Numbers, y_up
from drillbay.records.bake.contents import Bake
from drillbay.records.bake.file import read_bake
from drillbay.records.bake.gltf import Gltf, Primitive
from drillbay.render.beds import bed_surface

_KEY_RATE = 240
"""Keys a second. Blender drops a cubic spline's tangents, so the keys are close and linear."""
_TRENCH_STAGES = 16
_TRACE = 1e-12  # m: a cell that is dug at all gets vertices, and each stage needs the same ones


def export_bake(source: Path, format: str, path: Path) -> Reply:
    bake = read_bake(source)
    if format != "gltf":
        raise UnusableError(
            f"{source}: this is a bake, and {format} is made from an attempt. Give --format gltf."
        )
    check_output(path, [source])
    if not bake.approved:
        log(f"{source} is not approved. It is for finding out what went wrong.")
    gltf = gltf_of(bake)
    with replacing(path) as file:
        file.write(gltf.embedded() if path.suffix.lower() == ".gltf" else gltf.binary())
    log(f"Wrote {bake.duration:.2f} s of {len(bake.bodies)} bodies to {path}")
    made_of = {"pack": bake.record["pack"], "approved": bake.approved, "duration_s": bake.duration}
    return Reply({"path": str(path), "format": format, **made_of})


def gltf_of(bake: Bake) -> Gltf:
    scene, record = bake.pack().scene, bake.record
    gltf = Gltf(record["pack"], {"status": record["status"], "approved": bake.approved})
    scenery = Scenery(gltf, scene)
    nodes = {spec.id: scenery.add_object(spec) for spec in scene.objects if not spec.supplied}
    scenery.add_surroundings()
    _add_motion(gltf, bake, nodes)
    beds = {spec.id: spec for spec in scene.objects if spec.regolith}
    for number, bed in enumerate(bake.beds):
        if spec := beds.get(bed["id"]):
            _add_bed(gltf, bake, number, spec, scene, scenery.material(SOIL))
    return gltf


def _add_motion(gltf: Gltf, bake: Bake, nodes: dict[str, int]) -> None:
    times = np.arange(0.0, bake.duration * _KEY_RATE - 0.1) / _KEY_RATE
    keys = bake.samples.at(np.append(times, bake.duration))
    positions, orientations = y_up(keys.position_m), y_up(keys.orientation)
    # Blender blends a quaternion's four numbers, so neighbours must have the same sign.
    flips = (orientations[1:] * orientations[:-1]).sum(axis=-1, keepdims=True) < 0.0
    orientations[1:] *= np.where(np.cumsum(flips, axis=0) % 2, -1.0, 1.0)
    clock = gltf.times(keys.time_s)
    for place, name in enumerate(bake.bodies):
        if name in nodes:
            gltf.animate(nodes[name], "translation", clock, positions[:, place])
            gltf.animate(nodes[name], "rotation", clock, orientations[:, place])


def _add_bed(
    gltf: Gltf, bake: Bake, number: int, spec: ObjectSpec, scene: Scene, material: int
) -> None:
    """The trench grows through morph targets, of which two at most are mixed at any time."""
    dug = np.unique(bake.cuts[bake.cuts[:, 1] == number, 0])
    times = dug[np.unique(np.linspace(0, len(dug) - 1, min(len(dug), _TRENCH_STAGES)).astype(int))]
    ever = np.where(bake.depths(number, bake.duration) > 0.0, _TRACE, 0.0)

    def surface(depths: Numbers) -> tuple[Numbers, NDArray[np.int64]]:
        vertices, triangles = bed_surface(spec, scene, depths[::-1])
        return vertices[:, :6].astype(np.float64), triangles

    level, triangles = surface(ever)
    moved = [surface(bake.depths(number, t) + ever)[0] - level for t in times]
    targets = [(each[:, :3], each[:, 3:]) for each in moved]
    name = f"@soil-{spec.id}"
    mesh = gltf.mesh(name, [Primitive(level[:, :3], level[:, 3:], triangles, material, targets)])
    node = gltf.node(name, mesh=mesh, **placed((spec.position, spec.orientation)))
    if targets:
        before = bake.samples.time_s[
            max(int(np.searchsorted(bake.samples.time_s, times[0])) - 1, 0)
        ]
        weights = np.eye(len(times) + 1, len(times), -1)
        gltf.animate(node, "weights", gltf.times([before, *times]), weights)
