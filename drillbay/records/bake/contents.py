"""A bake in memory. `docs/bakes.md` explains each part."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from drillbay.errors import UnusableError
from drillbay.formats.loading import load_source
from drillbay.formats.pack import Pack, PackSource
from drillbay.records.bake.axes import Numbers
from drillbay.records.bake.samples import BODY_COLUMNS, MASS_COLUMNS, Samples

REQUIRED = (
    "source_native_sha256",
    "derivative_native_sha256",
    "binding_revision",
    "simulation_parameter_sha256",
    "solver_name_and_revision",
    "time_step_and_convergence_report",
    "deterministic_seed",
    "sample_mass_history",
    "contact_and_grasp_events",
    "position_orientation_velocity_samples",
    "particle_state_when_enabled",
    "collision_proxy_revision",
    "approved_time_interval",
    "review_record",
)
"""The fields that the dynamics contract asks of a bake."""


@dataclass(frozen=True)
class Bake:
    """All but the pack's own text is SI, with Z up."""

    name: str
    """What messages call it."""
    record: dict[str, Any]
    """What `bake --json` prints."""
    pack_text: str
    events: list[dict[str, Any]]
    samples: Samples
    cuts: Numbers
    """Rows of a time, a bed, a cell along X and along Y, and that cell's new depth."""

    @property
    def approved(self) -> bool:
        return self.record["approved_time_interval"] is not None

    @property
    def bodies(self) -> list[str]:
        return list(self.record["position_orientation_velocity_samples"]["bodies"])

    @property
    def beds(self) -> list[dict[str, Any]]:
        return list(self.record["sample_mass_history"]["beds"])

    @property
    def duration(self) -> float:
        return float(self.samples.time_s[-1])

    @property
    def source(self) -> PackSource:
        # A pack that gives no id takes its folder's name.
        name = f"{self.record['pack']}/pack.json"
        return PackSource(name, self.pack_text, tuple(self.record["overrides"]))

    def pack(self) -> Pack:
        try:
            return load_source(self.source).pack
        except UnusableError as error:
            release = self.record["solver_name_and_revision"]["release"]
            raise UnusableError(
                f"{self.name}: the pack inside this bake does not load. Open it with drillbay "
                f"{release}, which made it.\n{error}"
            ) from error

    def sample(self, time: float) -> dict[str, Any]:
        """The state at any instant of the approved interval. It never extrapolates."""
        if (interval := self.record["approved_time_interval"]) is None:
            raise UnusableError(
                f"{self.name}: this bake is not approved, so it has no interval to sample. "
                "Replay it whole to see what happened."
            )
        start, end = interval["start_s"], interval["end_s"]
        if not (math.isfinite(time) and start <= time <= end):
            raise UnusableError(
                f"{self.name}: {time!r} s is outside the approved interval. Give a time from "
                f"{start!r} to {end!r} s."
            )
        found = {
            key: column[0].tolist() for key, column in self.samples.at([time])._asdict().items()
        }
        bodies = {
            name: {key: found[key][place] for key in BODY_COLUMNS}
            for place, name in enumerate(self.bodies)
        }
        return {"time_s": time, "bodies": bodies, **{key: found[key] for key in MASS_COLUMNS}}

    def depths(self, bed: int, time: float) -> Numbers:
        """Metres dug from each cell of one bed by then, indexed [y, x]."""
        depths = np.zeros(self.beds[bed]["cells"][::-1])
        cuts = self.cuts[(self.cuts[:, 0] <= time) & (self.cuts[:, 1] == bed)][::-1]
        cells = (cuts[:, 3] * depths.shape[1] + cuts[:, 2]).astype(np.intp)
        cells, newest = np.unique(cells, return_index=True)
        depths.flat[cells] = cuts[newest, 4]
        return depths
