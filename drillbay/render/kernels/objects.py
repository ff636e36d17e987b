"""Keeps the objects' instances where they are drawn, and marks those that ask for attention."""

import numpy as np

from drillbay.kernels.body import SNAPPED
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.rotation import normalised, quat
from drillbay.kernels.vector import ZERO, Vec, distance, scale, vec
from drillbay.render.kernels.instance import (
    GLOW,
    ORIGIN,
    TINT,
    WRITTEN,
    Sink,
    append_copy,
    axes,
    put_row,
)
from drillbay.render.kernels.palette import ATTENTION, DISCOVERY, GOOD, NEUTRAL, pulse

SLOT = np.dtype(
    [
        ("model", "<i4"),  # the one that it has, hidden or not, or -1
        ("own_mesh", "<i4"),  # that model's mesh's number, or -1
        ("mesh", "<i4"),  # the same, but -1 while it is hidden
        ("seated_mesh", "<i4"),  # the number of the mesh that it has once it has snapped, or -1
        ("at", "<i4"),  # its instance's place in its layer
        ("movable", "<i4"),  # its layer is that of the moving things
        ("lit", "<i4"),  # its instance glows or shines
        ("parent", "<i4"),  # the row of what it is mounted on, which is lower, or -1
        ("marked_as", "<i4"),  # the row whose mark it has: its own, a parent's, or -1
        ("handled", "<i4"),  # it is a control, or a part of something that can be carried
        ("bulk", "<f4"),  # from 1 down: how much of the usual glow suits something of its size
        ("flash", "<f8"),  # from 0 to 1: what is left of the glow of a task that it has passed
    ]
)
"""What is drawn for one of the world's rows."""
_COVER, _GREEN_COVER, _DISCOVERY_COVER = 0.06, 0.2, 0.4
_OUTLINED_WITHIN = 8.0  # m


@kernel
def place_objects(
    rows: Rows,
    visuals: Table,
    bodies: Table,
    places: Table,
    slots: Table,
    blank: int,
    fixed: Sink,
    moving: Sink,
    afresh: bool,
) -> tuple[bool, bool, bool]:
    """Returns whether a model has changed, so that the layers must be arranged again; whether
    something fixed has moved; and whether something fixed has been hidden or shown.

    What is hidden keeps its place in its layer, with the mesh `blank`. Unless `afresh`, only what
    has changed is written.
    """
    remodelled = shifted = toggled = False
    for row in rows:
        visual, slot, place = visuals[row], slots[row], places[row]
        seated = visual.snapped_model >= 0 and bodies[row].mode == SNAPPED
        model = visual.snapped_model if seated else visual.model
        model, mesh = (-2 - model, NONE) if model < -1 else (model, slot.own_mesh)
        if model != slot.model:
            slot.model, remodelled = model, True
        if slot.own_mesh != NONE and (afresh or place.moved or mesh != slot.mesh):
            toggled = toggled or (mesh != slot.mesh and not slot.movable)
            slot.mesh, drawn = mesh, blank if mesh == NONE else mesh
            instances, tally = moving if slot.movable else fixed
            sides = axes(normalised(quat(place.orientation)))
            for axis in range(3):
                put_row(instances, slot.at, axis, sides[axis], 0.0)
            put_row(instances, slot.at, ORIGIN, vec(place.position), float(drawn))
            tally[WRITTEN] = True
            shifted = shifted or (place.moved != 0 and not slot.movable)
    return remodelled, shifted, toggled


@helper
def _offered(grip: Record, pointer: Record, buttons: Table, ray_in_scene: bool) -> int:
    """What squeezing would take or, failing that, what the trigger would press."""
    if grip.held != NONE:
        return NONE
    if grip.hover != NONE:
        return int(grip.hover)
    target = pointer.target
    return int(target) if target != NONE and ray_in_scene and buttons[target].present else NONE


@helper
def _can_be_picked(collider: Record, button: Record) -> bool:
    """A control that its unit's state has put out of use has no shapes to pick."""
    return bool(collider.count > 0 or not button.present)


@helper
def _mark(
    wanted: bool, offers: int, held: bool, dwell: Record, flash: float, beat: float
) -> tuple[Vec, float, float, float]:
    """The colour, the outline's opacity, the glow's strength, and its share that covers all."""
    if dwell.elapsed != 0.0 and dwell.needed > 0.0:
        share = min(dwell.elapsed / dwell.needed, 1.0)
        return GOOD, 0.4 + 0.6 * share, 0.1 + 1.4 * share, _GREEN_COVER
    if flash > 0.0:
        return GOOD, flash, 1.5 * flash, _GREEN_COVER
    # What is held has been found, and an outline would hide the fit.
    if held or not (wanted or offers):
        return ZERO, 0.0, 0.0, 0.0
    if offers:
        return NEUTRAL, 0.95 if wanted or offers > 1 else 0.4, 0.2, _COVER
    return ATTENTION, 0.55 + 0.45 * beat, 0.1 + 0.2 * beat, _COVER


@kernel
def highlight(
    rows: Rows,
    hand_rows: Rows,
    head_row: int,
    porters: Table,
    visuals: Table,
    grips: Table,
    pointers: Table,
    buttons: Table,
    dwells: Table,
    colliders: Table,
    places: Table,
    slots: Table,
    fixed: Sink,
    moving: Sink,
    outlined: Sink,
    outlines: Sink,
    rays_in_scene: tuple[bool, bool],
    discovering: bool,
    viewer: Vec,
    time: float,
) -> None:
    """Outlines and glows say what to use next, and what the hands are about to use.

    A piece with no mark of its own shares that of what it is mounted on.
    """
    left, right, beat = hand_rows[0], hand_rows[1], pulse(time)
    left_offer = _offered(grips[left], pointers[left], buttons, rays_in_scene[0])
    right_offer = _offered(grips[right], pointers[right], buttons, rays_in_scene[1])
    left_held, right_held = grips[left].held, grips[right].held
    in_use = porters[head_row].in_use if porters[head_row].present else NONE
    for row in rows:
        slot, button = slots[row], buttons[row]
        asked = visuals[row].highlight or dwells[row].elapsed != 0.0 or slot.flash > 0.0
        whose = row if asked or row in (left_offer, right_offer) else NONE
        if whose == NONE and slot.parent != NONE:
            whose = slots[slot.parent].marked_as
        slot.marked_as = whose
        if whose == NONE and slot.parent != NONE and not (slot.lit or discovering):
            continue
        color, opacity, glow, cover = ZERO, 0.0, 0.0, 0.0
        if whose != NONE:
            offers = (whose == left_offer) + (whose == right_offer)
            wanted, held = visuals[whose].highlight != 0, whose in (left_held, right_held)
            mark = _mark(wanted, offers, held, dwells[whose], slots[whose].flash, beat)
            color, opacity, glow, cover = mark[0], mark[1], mark[2] * slots[whose].bulk, mark[3]
        found = row in (whose, in_use, left_held, right_held)
        if discovering and slot.handled and not found and _can_be_picked(colliders[row], button):
            color, glow, cover = DISCOVERY, (0.7 + 0.5 * beat) * slot.bulk, _DISCOVERY_COVER
            # A glow alone is lost on something small.
            near = distance(viewer, vec(places[row].position)) < _OUTLINED_WITHIN
            opacity = 0.6 + 0.35 * beat if near and slot.bulk == 1.0 else 0.0
        shine = 3.0 if button.pressed > 0.0 else 1.2 if button.on and button.toggle else 0.0
        # A piece of equipment answers by moving.
        shine = shine if slot.parent == NONE else 0.0
        lit = opacity > 0.0 or glow > 0.0 or shine > 0.0
        if slot.mesh == NONE or not (lit or slot.lit):
            continue
        instances, tally = moving if slot.movable else fixed
        slot.lit, tally[WRITTEN], instances[slot.at, TINT, 3] = lit, True, shine
        put_row(instances, slot.at, GLOW, scale(color, glow), cover)
        if opacity > 0.0:
            append_copy(outlined, instances, slot.at)
            put_row(outlines[0], append_copy(outlines, instances, slot.at), TINT, color, opacity)
