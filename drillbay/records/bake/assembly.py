"""Puts the runs at each rate together as a bake, and reviews it."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from drillbay import __version__
from drillbay.formats.pack import Pack
from drillbay.formats.parameters import parameters_of
from drillbay.records.bake.axes import z_up
from drillbay.records.bake.constants import solver_constants
from drillbay.records.bake.contents import REQUIRED, Bake
from drillbay.records.bake.convergence import convergence_report
from drillbay.records.bake.file import decode, encode
from drillbay.records.bake.identity import hashes_of
from drillbay.records.bake.recording import Fidelity, Run
from drillbay.records.bake.samples import MASS_COLUMNS
from drillbay.sim.simulation import SOLVER

RATES = (240, 480, 960)
"""Hz. The samples and the events are those of the last."""
ASSUMED = "assumed"

_CONTACT_EVENTS = ("contact", "grasp", "sealed")


def assemble(name: str, pack: Pack, seed: int, runs: Sequence[Run], fidelity: Fidelity) -> Bake:
    """It is not yet reviewed, and so not approved."""
    run = runs[-1]
    sequence, events = run.result["sequence"], run.result["events"]
    record = {
        "pack": pack.id,
        "overrides": list(pack.source.overrides),
        **sequence,
        "units": {"distance": "m", "time": "s", "mass": "kg", "angle": "rad", "up_axis": "+Z"},
        "gravity_m_s2": z_up(pack.scene.gravity).tolist(),
        "source_native_sha256": hashlib.sha256(pack.source.text.encode()).hexdigest(),
        **hashes_of(pack),
        "solver_name_and_revision": {
            "name": "drillbay",
            "revision": SOLVER,
            "release": __version__,
        },
        "deterministic_seed": seed,
        "approved_time_interval": None,
        "time_step_and_convergence_report": convergence_report(runs),
        "ledger": run.ledger,
        "sample_mass_history": _mass_history(pack, run),
        "position_orientation_velocity_samples": {
            "simulated_at_hz": run.rate,
            "count": len(run.samples.time_s),
            "start_s": 0.0,
            "end_s": float(run.samples.time_s[-1]),
            "least_sample_rate_hz": fidelity.rate_hz,
            "position_tolerance_m": fidelity.position_m,
            "orientation_tolerance_rad": fidelity.orientation_rad,
            "bodies": run.bodies,
        },
        "contact_and_grasp_events": [e for e in events if e["type"].startswith(_CONTACT_EVENTS)],
        "particle_state_when_enabled": {
            "enabled": False,
            "contents": "aggregate",
            "note": "Contents are aggregate. There is no granular model yet.",
        },
        "objects": run.result["objects"],
        "parameters": _parameters(pack, run),
        "review_record": None,
    }
    # What is kept in memory is then just what the file gives back.
    record, events = json.loads(json.dumps([record, events]))
    return Bake(name, record, pack.source.text, events, run.samples, run.cuts)


def reviewed(bake: Bake, runs: Sequence[Run], checks: Sequence[dict[str, Any]]) -> Bake:
    """`checks` are those that need a display's frame loop, which lies above this package."""
    gates = [
        {"rate_hz": run.rate, **{key: value for key, value in event.items() if key != "type"}}
        for run in runs
        for event in run.result["events"]
        if event["type"] == "gateChecked"
    ]
    unfinished = sum(run.result["sequence"]["status"] != "complete" for run in runs)
    differences = bake.record["time_step_and_convergence_report"]["differences"]
    gates += [
        none_of("rates_not_complete", unfinished),
        none_of("differences_past_tolerance", sum(len(each["exceeded"]) for each in differences)),
        none_of("parts_not_read_back", _parts_lost(bake)),
        *checks,
    ]
    approved = all(gate["passed"] for gate in gates)
    review = {
        "approved": approved,
        "human_review": False,
        "note": "Every check is automatic. No person has reviewed this bake.",
        "automatic_checks": gates,
    }
    interval = {"start_s": 0.0, "end_s": bake.duration} if approved else None
    verdict = {"approved_time_interval": interval, "review_record": review}
    return replace(bake, record=bake.record | verdict)


def fidelity_of(bake: Bake) -> Fidelity:
    stated = bake.record["position_orientation_velocity_samples"]
    keys = ("least_sample_rate_hz", "position_tolerance_m", "orientation_tolerance_rad")
    return Fidelity(*(stated[key] for key in keys))


def none_of(gate: str, count: int) -> dict[str, Any]:
    """A gate of the bake itself, with the fields of a sequence's gates."""
    limit = {"measured": count, "most": 0, "unit": "count", "objects": []}
    return {"state": "complete", "gate": gate, "passed": count == 0, **limit}


def differing_parts(first: Bake, second: Bake) -> list[str]:
    """Of all that the simulation gives. The review and the release's number are left out."""
    apart = ("review_record", "approved_time_interval", "solver_name_and_revision")
    parts = [
        {key: value for key, value in bake.record.items() if key not in apart}
        | {"events": bake.events, "pack_text": bake.pack_text, "cuts": bake.cuts.tobytes()}
        | {key: column.tobytes() for key, column in bake.samples._asdict().items()}
        for bake in (first, second)
    ]
    return [key for key in parts[0] if parts[0][key] != parts[1].get(key)]


def _parts_lost(bake: Bake) -> int:
    read = decode(encode(bake), bake.name)
    return len(differing_parts(bake, read)) + sum(key not in read.record for key in REQUIRED)


def _mass_history(pack: Pack, run: Run) -> dict[str, Any]:
    assert pack.sequence
    samples, columns = run.samples, run.samples._asdict()
    imbalance = samples.ground_removed_kg - samples.contents_kg - samples.spilled_kg
    return {
        "vessel": pack.sequence.vessel,
        "count": len(samples.time_s),
        "first": {key: columns[key][0].tolist() for key in MASS_COLUMNS},
        "last": {key: columns[key][-1].tolist() for key in MASS_COLUMNS},
        "greatest_imbalance_kg": float(np.abs(imbalance).max()),
        "beds": run.beds,
    }


def _parameters(pack: Pack, run: Run) -> list[dict[str, Any]]:
    sources = dict(pack.sources)
    weighed = {
        f"objects.{body}.{key}": value
        for body, properties in run.masses.items()
        for key, value in properties.items()
    }
    listed = []
    for path, value, unit in (*parameters_of(pack), *solver_constants()):
        entry = {"path": path, "value": value, "unit": unit, "source": sources.get(path, ASSUMED)}
        if path in weighed:
            entry |= {"value": weighed[path], "from_shapes": value is None}
        elif isinstance(value, tuple):
            entry["value"] = z_up(value).tolist()
        listed.append(entry)
    return listed
