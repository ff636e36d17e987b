"""Loads an attempt as data frames, and plots each hand's speed through the steps.

drillbay run loto --record p01.attempt --participant P01 --condition baseline
python examples/plot_attempt.py p01.attempt p01.png

It needs the extra `plot`.
"""

import sys

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

import drillbay


def plot(path: str, picture: str) -> None:
    attempt = drillbay.read_attempt(path)
    inputs = pd.DataFrame(attempt.table("inputs")).set_index("t")
    events = pd.DataFrame(attempt.table("events"))

    figure = Figure(figsize=(10, 4), layout="constrained")
    axes = figure.subplots()
    for side in ("left", "right"):
        places = inputs.filter(like=f"{side}.grip.position").where(inputs[f"{side}.valid"] > 0)
        steps = np.sqrt((places.diff() ** 2).sum(axis=1, skipna=False))
        print(f"{side} hand: {steps.sum():.2f} m")
        axes.plot(steps / inputs.index.diff(), label=f"{side} hand")
    for event in events[events["type"] == "stepPassed"].itertuples():
        axes.axvline(event.t, color="0.6", linewidth=0.8)
        label = axes.text(event.t, 0.98, event.step, rotation=90, ha="right", va="top")
        label.set(transform=axes.get_xaxis_transform(), parse_math=False)
    title = " ".join(attempt.result[key] for key in ("pack", "participant", "condition"))
    axes.set_title(title, parse_math=False)
    axes.set(xlabel="time (s)", ylabel="speed (m/s)")
    axes.margins(y=0.3)
    axes.set_ylim(bottom=0.0)
    figure.legend(loc="outside upper right", ncols=2)
    figure.savefig(picture, dpi=110)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    plot(*sys.argv[1:])
