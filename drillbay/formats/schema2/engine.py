"""The engine run and the X-ray of a mission's `world.fx`."""

from dataclasses import replace

from drillbay.formats.effects import EngineFx, XrayFx
from drillbay.formats.fields import Value
from drillbay.formats.pieces import ModelShape, model_shape, playable
from drillbay.formats.scene import ClipSpec, ObjectSpec
from drillbay.formats.schema1.assets import SPEED
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema1.limits import MOST_IN_LIST, POSITION
from drillbay.formats.schema1.modelled import with_model


def read_engine(value: Value, equipment: Equipment) -> EngineFx | None:
    if not value.given:
        return None
    fields, assets = value.fields(), equipment.assets
    named = fields["control"].required("the id of the toggle that runs the engine")
    control = equipment.ids.find(named, "object", "button")
    _make_toggle(control, equipment)
    asset = assets.ids.find(fields["asset"], "asset")
    if not asset and len(assets.shown) == 1:
        [asset] = assets.shown
    _ready_clips(asset, equipment)
    return EngineFx(control, asset, fields["speed"].number(SPEED, 1.0))


def read_xray(value: Value, equipment: Equipment) -> XrayFx | None:
    if not value.given:
        return None
    fields = value.fields()
    show, hide = (equipment.assets.ids.find(fields[key], "asset") for key in ("show", "hide"))
    if show and show == hide:
        fields["show"].error("an asset cannot take its own place. Name the cutaway, or remove it.")
    elif show in equipment.assets.shown:
        fields["show"].warn('its colliders are there in every view. Give the asset "hidden": true.')
    points = (point.vector(POSITION, None) for point in fields["path"].items(MOST_IN_LIST))
    path = tuple(filter(None, points))
    if len(set(path)) == 1:
        fields["path"].warn("a path needs two different points, so this one is not drawn.")
        path = ()
    _add_cutaway(show, fields["show"], equipment)
    _ready_clips(show, equipment)
    return XrayFx(show, hide, path)


def _make_toggle(id: str, equipment: Equipment) -> None:
    if id in equipment.objects:
        equipment.make_pokeable(id, "toggle")
    elif id in equipment.buttons:
        equipment.buttons[id] = toggle = replace(equipment.buttons[id], kind="toggle")
        for panel in list(equipment.panels.values()):
            buttons = tuple(toggle if each.id == id else each for each in panel.buttons)
            equipment.panels[panel.id] = replace(panel, buttons=buttons)


def _add_cutaway(asset: str, value: Value, equipment: Equipment) -> None:
    """Makes all of it drawable. The mission hides it until it is asked for."""
    objects = equipment.objects
    for number, share in enumerate(equipment.assets.unclaimed(asset)):
        spec = ObjectSpec(f"@cutaway.{number}", (), supplied=True)
        objects[spec.id] = with_model(spec, value.implied({}), share, is_lid=False)
        if not objects[spec.id].shapes:
            break  # Its size is refused, and the others' would be for the same reason.
        equipment.scenery |= {spec.id} if share.asset.scenery else set()
    for spec, shape in _cut_from(asset, equipment):
        objects[spec.id] = _with(spec, replace(shape, when="always"))


def _ready_clips(asset: str, equipment: Equipment) -> None:
    """Gives what follows the asset its clips, with their clock stopped."""
    for spec, shape in _cut_from(asset, equipment):
        piece = shape.piece
        stopped = shape.origin.follows and not spec.clip
        if stopped and (clips := playable(piece.model, piece.nodes, piece.model.clips)):
            played = replace(shape, piece=replace(piece, clips=clips, player=spec.id))
            equipment.objects[spec.id] = replace(_with(spec, played), clip=ClipSpec(running=False))


def _cut_from(asset: str, equipment: Equipment) -> list[tuple[ObjectSpec, ModelShape]]:
    shapes = ((spec, model_shape(spec)) for spec in equipment.objects.values() if asset)
    return [(spec, shape) for spec, shape in shapes if shape and shape.origin.asset == asset]


def _with(spec: ObjectSpec, drawn: ModelShape) -> ObjectSpec:
    shapes = (drawn if isinstance(shape, ModelShape) else shape for shape in spec.shapes)
    return replace(spec, shapes=tuple(shapes))
