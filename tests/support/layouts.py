"""Layouts written as Python values, and loaded to be walked."""

import json

from drillbay.formats.bounds import object_box
from drillbay.formats.loading import load_source
from drillbay.formats.pack import PackSource


def space(id, x0, z0, x1, z1, **fields):
    return {"id": id, "min": [x0, z0], "max": [x1, z1], **fields}


def door(first, second, x, z, width=1.2):
    return {"between": [first, second], "position": [x, z], "width": width}


def placed(type, x, y, z, id="it", **fields):
    return {"id": id, "type": type, "position": [x, y, z], **fields}


HALL = space("hall", -4, -3, 4, 3)


def load_layout(*spaces, **fields):
    top = {"schema": "facility-layout", "spaces": list(spaces) or [HALL], **fields}
    return load_source(PackSource("site.json", json.dumps(top, indent=1)))


def scene_of(*spaces, **fields):
    """Of a layout that has no problem."""
    loaded = load_layout(*spaces, **fields)
    assert loaded.warnings == ()
    return loaded.pack.scene


def warnings_of(*spaces, **fields):
    return [str(each) for each in load_layout(*spaces, **fields).warnings]


def object_of(scene, id):
    return next(each for each in scene.objects if each.id == id)


def box_of(scene, id):
    return object_box(object_of(scene, id))
