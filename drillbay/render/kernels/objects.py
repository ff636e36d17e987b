"""Keeps the objects' instances where they are drawn, and marks those that ask for attention."""

import numpy as np

from drillbay.kernels.body import SNAPPED
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.rotation import normalised, quat
from drillbay.kernels.vector import ZERO, Vec, scale, vec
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
from drillbay.render.kernels.palette import ATTENTION, GOOD, NEUTRAL, pulse

SLOT = np.dtype(
    [
        ("model", "<i4"),  # the one that is shown, or -1
        ("mesh", "<i4"),  # its mesh's number, or -1
        ("seated_mesh", "<i4"),  # the number of the mesh that it has once it has snapped, or -1
        ("at", "<i4"),  # its instance's place in its layer
        ("movable", "<i4"),  # its layer is that of the moving things
        ("lit", "<i4"),  # its instance glows or shines
        ("flash", "<f8"),  # from 0 to 1: what is left of the glow of a task that it has passed
    ]
)
"""What is drawn for one of the world's rows."""
_COVER, _GREEN_COVER = 0.06, 0.2


@kernel
def place_objects(
    rows: Rows,
    visuals: Table,
    bodies: Table,
    places: Table,
    slots: Table,
    fixed: Sink,
    moving: Sink,
    afresh: bool,
) -> tuple[bool, bool]:
    """Returns whether a model has changed, so that the layers must be arranged again, and whether
    something fixed has moved. Unless `afresh`, only what has moved is written.
    """
    remodelled = shifted = False
    for row in rows:
        visual, slot, place = visuals[row], slots[row], places[row]
        seated = visual.snapped_model >= 0 and bodies[row].mode == SNAPPED
        model = visual.snapped_model if seated else visual.model
        if model != slot.model:
            slot.model, remodelled = model, True
        if slot.mesh != NONE and (afresh or place.moved):
            instances, tally = moving if slot.movable else fixed
            sides = axes(normalised(quat(place.orientation)))
            for axis in range(3):
                put_row(instances, slot.at, axis, sides[axis], 0.0)
            put_row(instances, slot.at, ORIGIN, vec(place.position), float(slot.mesh))
            tally[WRITTEN] = True
            shifted = shifted or not slot.movable
    return remodelled, shifted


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
    visuals: Table,
    grips: Table,
    pointers: Table,
    buttons: Table,
    dwells: Table,
    slots: Table,
    fixed: Sink,
    moving: Sink,
    outlined: Sink,
    outlines: Sink,
    rays_in_scene: tuple[bool, bool],
    time: float,
) -> None:
    """Outlines and glows say what to use next, and what the hands are about to use."""
    left, right, beat = hand_rows[0], hand_rows[1], pulse(time)
    left_offer = _offered(grips[left], pointers[left], buttons, rays_in_scene[0])
    right_offer = _offered(grips[right], pointers[right], buttons, rays_in_scene[1])
    left_held, right_held = grips[left].held, grips[right].held
    for row in rows:
        slot, button = slots[row], buttons[row]
        offers, held = (row == left_offer) + (row == right_offer), row in (left_held, right_held)
        wanted = visuals[row].highlight != 0
        color, opacity, glow, cover = _mark(wanted, offers, held, dwells[row], slot.flash, beat)
        shine = 3.0 if button.pressed > 0.0 else 1.2 if button.on and button.toggle else 0.0
        lit = opacity > 0.0 or shine > 0.0
        if slot.mesh == NONE or not (lit or slot.lit):
            continue
        instances, tally = moving if slot.movable else fixed
        slot.lit, tally[WRITTEN], instances[slot.at, TINT, 3] = lit, True, shine
        put_row(instances, slot.at, GLOW, scale(color, glow), cover)
        if opacity > 0.0:
            append_copy(outlined, instances, slot.at)
            put_row(outlines[0], append_copy(outlines, instances, slot.at), TINT, color, opacity)
