"""All that the trainee reads, and the menus. `docs/display.md` describes them."""

from drillbay.app.hud.choices import HudAction, Switch
from drillbay.app.hud.hud import Hud

__all__ = ["Hud", "HudAction", "Switch"]
