"""The scene of a layout: its floors, walls and decorations, round its equipment."""

from collections.abc import Sequence
from functools import reduce

from drillbay.formats.equipment.installation import Unit
from drillbay.formats.equipment.pieces import objects_of
from drillbay.formats.facility.decor.placing import decorations_of
from drillbay.formats.facility.layout import Layout
from drillbay.formats.facility.structure.door_frames import cheeks_of, frame_of
from drillbay.formats.facility.structure.doorways import doorways_of
from drillbay.formats.facility.structure.obstacles import obstacles_of
from drillbay.formats.facility.structure.shell import shell_of
from drillbay.formats.facility.structure.spawns import clear_start
from drillbay.formats.facility.structure.walls import outlines_of
from drillbay.formats.floorplan import Area, Floorplan, Zone
from drillbay.formats.scene import Scene
from drillbay.kernels.vector import Vec


def scene_of(layout: Layout, units: Sequence[Unit], spawn: Vec) -> Scene:
    """The trainee starts at `spawn`, or on the clear floor nearest to it."""
    spaces, doorways = layout.spaces, doorways_of(layout)
    outlines = outlines_of(spaces, doorways)
    runs = [run for outline in outlines for run in outline.runs]
    decorations = list(decorations_of(layout, runs))
    equipment = [(unit, objects_of(unit)) for unit in units]
    standing = [objects[0] for unit, objects in equipment if not unit.is_carried]
    plan = Floorplan(
        spaces=tuple(Zone(space.zone, space.low, space.high) for space in spaces),
        zones=layout.zones,
        doorways=tuple(doorway.area for doorway in doorways),
        walls=(
            *(run.area for run in runs if not run.bottom),
            *(cheek for doorway in doorways for cheek in cheeks_of(doorway)),
        ),
        obstacles=tuple(obstacles_of((*standing, *decorations))),
    )
    (x0, z0), (x1, z1) = reduce(Area.joined, (space.area for space in spaces))
    return Scene(
        objects=(
            *map(shell_of, spaces, outlines),
            *(frame_of(doorway, number) for number, doorway in enumerate(doorways, 1)),
            *decorations,
            *(spec for _, objects in equipment for spec in objects),
        ),
        spawn=clear_start(plan, spaces, spawn, layout.exact_spawn and spawn == layout.spawn),
        room=((x0, 0.0, z0), (x1, max(space.height for space in spaces), z1)),
        setting="facility",
        floorplan=plan,
        ceilings=tuple(None if space.outdoor else space.height for space in spaces),
    )
