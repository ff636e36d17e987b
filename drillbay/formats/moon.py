"""The ground that the runtime supplies under a pack whose setting is the Moon."""

from dataclasses import replace

from drillbay.formats.scene import Material, ObjectSpec, Scene, Shape

_SOIL = Material((0.5, 0.49, 0.47), rough=1.0, grain=0.6)
_REACH, _HEADROOM, _SLAB = 20.0, 40.0, 0.3


def on_the_moon(scene: Scene) -> Scene:
    floor = scene.spawn[1]
    size = (2.0 * _REACH, _SLAB, 2.0 * _REACH)
    slab = Shape("box", size, _SOIL, (0.0, floor - 0.5 * _SLAB, 0.0))
    room = (-_REACH, floor, -_REACH), (_REACH, floor + _HEADROOM, _REACH)
    ground = ObjectSpec("@ground", (slab,), supplied=True)
    return replace(scene, objects=(*scene.objects, ground), room=room)
