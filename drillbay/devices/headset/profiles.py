"""Which control of each kind of controller works each action."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Profile:
    name: str
    path: str
    controls: dict[str, tuple[str | None, str | None]]
    """For each action, the path under the left hand and under the right."""


def _both(control: str) -> tuple[str, str]:
    return control, control


_COMMON: dict[str, tuple[str | None, str | None]] = {
    "grip": _both("input/grip/pose"),
    "aim": _both("input/aim/pose"),
    "buzz": _both("output/haptic"),
}
_ANALOGUE: dict[str, tuple[str | None, str | None]] = {
    "squeeze": _both("input/squeeze/value"),
    "trigger": _both("input/trigger/value"),
    "stick": _both("input/thumbstick"),
}

PROFILES = (
    Profile(
        "Touch",
        "/interaction_profiles/oculus/touch_controller",
        {
            **_COMMON,
            **_ANALOGUE,
            "primary": ("input/x/click", "input/a/click"),
            "secondary": ("input/y/click", "input/b/click"),
            "menu": ("input/menu/click", None),
        },
    ),
    Profile(
        "Index",
        "/interaction_profiles/valve/index_controller",
        {
            **_COMMON,
            **_ANALOGUE,
            "primary": _both("input/a/click"),
            "secondary": _both("input/b/click"),
            # SteamVR keeps the system button, and A and B are taken.
            "menu": ("input/thumbstick/click", None),
        },
    ),
    Profile(
        "simple",
        "/interaction_profiles/khr/simple_controller",
        {
            **_COMMON,
            "squeeze": _both("input/select/click"),
            "trigger": _both("input/select/click"),
            "menu": _both("input/menu/click"),
        },
    ),
)
