"""The pack that `drillbay run model.glb` plays: the model on the bench, to be picked up."""

import json

from drillbay.formats.gltf.reading import Reading
from drillbay.kernels.vector import sub

_HANDY = 0.05, 0.4
"""m: a model whose longest side is outside this is scaled into it."""
_STEPS = [
    {
        "id": "pick-up",
        "title": {"en": "Pick it up", "ar": "التقط النموذج"},
        "goal": {"type": "grab", "target": "model"},
    },
    # The physics stops with the last step, so that one waits for the trainee.
    {
        "id": "look",
        "title": {"en": "Look it over", "ar": "تفحّص النموذج"},
        "instruction": {
            "en": "Press Done when you have finished.",
            "ar": "اضغط «تم» عند الانتهاء.",
        },
        "goal": {"type": "poke", "target": "done"},
    },
]
_PANEL = {
    "id": "panel",
    "position": [0.45, 0.05, 0.0],
    "rotation": [-0.8, 0, 0],
    "width": 0.14,
    "height": 0.08,
    "buttons": [{"id": "done", "label": {"en": "Done", "ar": "تم"}}],
}


def pack_text(file: str, reading: Reading) -> str:
    (low, high), title = reading.bounds, file.rpartition(".")[0]
    longest = max(sub(high, low))
    scale = min(max(longest, _HANDY[0]), _HANDY[1]) / longest
    asset = {"id": "model", "src": file, "scale": scale, "play": bool(reading.model.clips)}
    thing = {"id": "model", "label": title, "asset": "model", "grabbable": True}
    thing["position"] = [0.0, 0.002 + 0.5 * scale * (high[1] - low[1]), -0.1]
    pack = {"schema": 1, "title": title, "assets": [asset], "objects": [thing], "steps": _STEPS}
    return json.dumps(pack | {"panels": [_PANEL]}, ensure_ascii=False, indent=1)
