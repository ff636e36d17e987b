"""The engine run and the X-ray of a mission's `world.fx`."""

from drillbay.formats.effects import EngineFx, XrayFx
from drillbay.formats.fields import Value
from drillbay.formats.schema1.assets import SPEED
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema1.limits import MOST_IN_LIST, POSITION


def read_engine(value: Value, equipment: Equipment) -> EngineFx | None:
    if not value.given:
        return None
    fields = value.fields()
    named = fields["control"].required("the id of the toggle that runs the engine")
    control = equipment.ids.find(named, "object", "button")
    if control in equipment.objects:
        equipment.make_pokeable(control, "toggle")
    asset = equipment.assets.ids.find(fields["asset"], "asset")
    return EngineFx(control, asset, fields["speed"].number(SPEED, 1.0))


def read_xray(value: Value, equipment: Equipment) -> XrayFx | None:
    if not value.given:
        return None
    fields = value.fields()
    show, hide = (equipment.assets.ids.find(fields[key], "asset") for key in ("show", "hide"))
    points = (point.vector(POSITION, None) for point in fields["path"].items(MOST_IN_LIST))
    return XrayFx(show, hide, tuple(filter(None, points)))
