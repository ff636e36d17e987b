"""How jointed objects hang on each other."""

from collections.abc import Mapping

from drillbay.formats.scene import ObjectSpec
from drillbay.kernels.body import MOST_JOINTS


def ancestry(id: str, specs: Mapping[str, ObjectSpec]) -> list[str]:
    """The object, its parent and so on. It stops where it would repeat, or far past the limit."""
    line = [id]
    while (joint := specs[line[-1]].joint) and joint.parent and len(line) <= 2 * MOST_JOINTS:
        line.append(joint.parent)
        if joint.parent in line[:-1]:
            break
    return line


def root_of(id: str, specs: Mapping[str, ObjectSpec]) -> str:
    """The first link of its linkage: a free body, or the leading joint on a fixed parent."""
    *below, top = (specs[name] for name in ancestry(id, specs))
    if not (top.joint or top.dynamic or top.grab):
        top = below[-1]
    return (top.joint and top.joint.follows) or top.id
