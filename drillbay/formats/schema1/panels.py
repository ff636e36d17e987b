"""A pack's control panels, and where their buttons go."""

from collections.abc import Mapping

from drillbay.formats.fields import Fields, Span
from drillbay.formats.scene import ButtonSpec, PanelSpec, Text
from drillbay.formats.schema1.placement import read_frame

_SIDE = Span(0.02, 10.0, "m")
_TITLE_SHARE, _TALLEST_TITLE = 0.22, 0.05
_WIDEST_GAP = 0.012
_TALLEST_BUTTON = 0.08
_LABEL_ASPECT = 3.0
"""A button needs to be about this many times as wide as it is tall to hold a few words."""


def read_panel(fields: Fields, id: str, buttons: Mapping[str, Fields]) -> PanelSpec:
    position, orientation = read_frame(fields)
    width = fields["width"].number(_SIDE, 0.3)
    height = fields["height"].number(_SIDE, 0.2)
    places, size = lay_out(len(buttons), width, height)
    specs = tuple(
        ButtonSpec(
            id=button_id,
            kind="toggle" if _is_toggle(button) else "button",
            label=button["label"].text() or Text(button_id),
            centre=centre,
            size=size,
            on=button["state"].switch(False) and _is_toggle(button),
        )
        for (button_id, button), centre in zip(buttons.items(), places, strict=True)
    )
    return PanelSpec(id, position, orientation, width, height, fields["title"].text(), specs)


def _is_toggle(button: Fields) -> bool:
    return button["kind"].choice(("button", "toggle"), "button") == "toggle"


def lay_out(
    count: int, width: float, height: float, titled: bool = True
) -> tuple[list[tuple[float, float]], tuple[float, float]]:
    """The buttons' centres, row by row under the title, and their one size."""
    free = height - (min(_TITLE_SHARE * height, _TALLEST_TITLE) if titled else 0.0)

    def rows(columns: int) -> int:
        return max(1, -(-count // columns))

    def label_height(columns: int) -> float:
        return min(free / rows(columns), width / columns / _LABEL_ASPECT, _TALLEST_BUTTON)

    # A second column is worth its shorter labels only where one would be hard to press.
    columns = 1 if label_height(1) >= 0.035 else max(range(1, count + 2), key=label_height)
    gap = min(_WIDEST_GAP, 0.18 * free / rows(columns), 0.18 * width / columns)
    across = (width - gap) / columns
    down = min((free - gap) / rows(columns), _TALLEST_BUTTON + gap)
    middle = 0.5 * (free - height)
    centres = [
        (
            (index % columns - 0.5 * (columns - 1)) * across,
            middle - (index // columns - 0.5 * (rows(columns) - 1)) * down,
        )
        for index in range(count)
    ]
    return centres, (across - gap, down - gap)
