"""A pack of two steps that the autopilot plays in a few seconds."""

import json
from pathlib import Path
from typing import Any

from drillbay.formats.loading import load_source
from drillbay.formats.pack import Pack, PackSource

SMALL: dict[str, Any] = {
    "schema": 1,
    "id": "small",
    "title": {"en": "Small drill", "ar": "تمرين صغير"},
    "objects": [
        {
            "id": "block",
            "label": {"en": "Block", "ar": "مكعب"},
            "grabbable": True,
            "mass": 0.1,
            "position": [0.1, 0.02, 0.2],
            "primitive": {"type": "box", "size": [0.04, 0.04, 0.04], "color": "#d32f2f"},
        },
        {
            "id": "bell",
            "label": {"en": "Bell", "ar": "جرس"},
            "pokeable": True,
            "position": [0.3, 0.015, 0.2],
            "primitive": {"type": "cylinder", "size": [0.02, 0.03], "color": "#1e9e4a"},
        },
    ],
    "zones": [
        {
            "id": "tray",
            "kind": "snap",
            "label": {"en": "Tray", "ar": "الصينية"},
            "position": [-0.1, 0.02, 0.2],
            "radius": 0.05,
            "accepts": ["block"],
        }
    ],
    "steps": [
        {
            "id": "place",
            "title": {"en": "Place the block", "ar": "ضع المكعب"},
            "instruction": {"en": "Put the block in the tray.", "ar": "ضع المكعب في الصينية."},
            "hint": {"en": "It is red.", "ar": "لونه أحمر."},
            "goal": {"type": "place", "target": "block", "zone": "tray"},
        },
        {
            "id": "ring",
            "title": {"en": "Ring the bell", "ar": "اقرع الجرس"},
            "instruction": {"en": "Press the bell.", "ar": "اضغط الجرس."},
            "goal": {"type": "poke", "target": "bell"},
        },
    ],
}


def small_text(**changes: Any) -> str:
    return json.dumps({**SMALL, **changes}, ensure_ascii=False, indent=1)


def small_pack(**changes: Any) -> Pack:
    return load_source(PackSource("small.json", small_text(**changes))).pack


def write_small(folder: Path, **changes: Any) -> Path:
    path = folder / "small.json"
    path.write_text(small_text(**changes), encoding="utf-8")
    return path
