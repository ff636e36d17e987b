"""Everything in a pack that a step can name: objects, zones, panels, buttons and lines."""

from dataclasses import replace
from typing import Literal

from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.ids import Ids
from drillbay.formats.model_files import ModelFiles
from drillbay.formats.scene import Scene, Setting, Text
from drillbay.formats.schema1 import limits
from drillbay.formats.schema1.assets import Assets
from drillbay.formats.schema1.installed import Installed
from drillbay.formats.schema1.joints import check_joints
from drillbay.formats.schema1.mechanisms import read_line
from drillbay.formats.schema1.objects import read_object
from drillbay.formats.schema1.panels import read_panel
from drillbay.formats.schema1.parts import Parts
from drillbay.formats.schema1.plugins import Plugins
from drillbay.formats.schema1.vessels import check_sampling, lid_of
from drillbay.formats.schema1.zones import read_zone, with_snaps
from drillbay.kernels.vector import Vec

_GRAVITY: dict[Setting, float] = {"workshop": 9.81, "moon": 1.62}
_SETTINGS = tuple(_GRAVITY)


def _read_gravity(value: Value, usual: float) -> Vec:
    """A number pulls straight down."""
    if isinstance(value.node.value, list):
        return value.vector(Span(-100.0, 100.0, "m/s^2"), (0.0, -usual, 0.0))
    return 0.0, -value.number(Span(0.0, 100.0, "m/s^2"), usual), 0.0


class Equipment:
    def __init__(self, top: Fields, plugins: Plugins, files: ModelFiles) -> None:
        self.plugins, self.files = plugins, files
        # Every id is claimed before any is looked up, so order in the file never matters.
        self.ids = ids = Ids()
        objects = self._claim(top["objects"], "object", limits.MOST_OBJECTS)
        zones = self._claim(top["zones"], "zone", limits.MOST_ZONES)
        panels = self._claim(top["panels"], "panel", limits.MOST_PANELS)
        buttons = {
            id: self._claim(panel["buttons"], "button", limits.MOST_BUTTONS)
            for id, panel in panels.items()
        }
        lines = self._claim(top["lines"], "line", limits.MOST_LINES)
        self.installed = installed = Installed(top, ids, files)
        self.assets = assets = Assets(top["assets"], files)
        objects |= assets.allot(objects, ids)
        own, objects = objects, objects | installed.written
        self.written = objects
        """Each object's fields, for the keys that only one format has."""

        parts = Parts(top["assemblies"])
        self.zones = {id: read_zone(fields, id) for id, fields in zones.items()}
        lids = set(map(lid_of, objects.values()))
        specs = {
            id: read_object(fields, id, ids, parts, self.zones, assets.shares.get(id), id in lids)
            for id, fields in own.items()
        }
        specs |= installed.objects
        specs = check_joints(specs, objects)
        check_sampling(specs, objects)
        self.objects = with_snaps(specs, self.zones, objects | zones, ids)
        self.panels = {id: read_panel(fields, id, buttons[id]) for id, fields in panels.items()}
        self.buttons = {each.id: each for panel in self.panels.values() for each in panel.buttons}
        self.lines = {id: read_line(fields, id, ids, specs) for id, fields in lines.items()}
        self.plugged = self.plugins.plugged(objects | zones, ids)
        far = {id for id, share in assets.shares.items() if share.asset.scenery}
        self.scenery = {id for id, each in objects.items() if each["scenery"].boolean(id in far)}
        self.gauges: set[str] = set()
        """A mission's controls that can only be read."""
        self.has_sequence = top["sequence"].given
        self._lighting = top["lighting"].number(Span(0.0, 10.0), 1.0)
        self._setting = top["setting"].choice(_SETTINGS, _SETTINGS[0])
        self.gravity = _read_gravity(top["gravity"], _GRAVITY[self._setting])

    def _claim(self, value: Value, kind: str, most: int) -> dict[str, Fields]:
        """One with an unusable id is still read for its other problems, under a name of ours."""
        return {
            self.ids.claim(fields["id"], kind) or f"@{fields.whole.path}": fields
            for fields in value.records(most)
        }

    def label(self, id: str) -> Text:
        """What the trainee knows it as."""
        thing = self.objects.get(id) or self.zones.get(id) or self.buttons.get(id)
        label = self.panels[id].title if id in self.panels else thing and thing.label
        return label or Text(id)

    def make_pokeable(self, id: str, kind: Literal["button", "toggle"]) -> None:
        if self.objects[id].button != "toggle":
            self.objects[id] = replace(self.objects[id], button=kind)

    def make_pickable(self, id: str) -> None:
        """Rays pass through an object that has neither a solid part nor a label."""
        if not any(shape.solid for shape in self.objects[id].shapes if shape.when != "snapped"):
            self.objects[id] = replace(self.objects[id], label=self.label(id))

    def scene(self) -> Scene:
        """Without the bench or the room that the runtime supplies."""
        objects = (
            spec if spec.button == "toggle" else replace(spec, on=False)
            for spec in self.objects.values()
        )
        return Scene(
            objects=tuple(objects),
            zones=tuple(self.zones.values()),
            panels=tuple(self.panels.values()),
            lines=tuple(self.lines.values()),
            gravity=self.gravity,
            lighting=self._lighting,
            setting=self._setting,
        )
