"""Makes a bake, and says what came of it."""

from collections.abc import Mapping
from typing import Any

from drillbay.app.bakes.displays import display_checks
from drillbay.app.console import log
from drillbay.app.sequences import sequence_trouble
from drillbay.app.startup import load_kernels
from drillbay.formats.pack import Pack
from drillbay.formats.problems import refuse
from drillbay.records.bake.assembly import ASSUMED, RATES, assemble, reviewed
from drillbay.records.bake.contents import Bake
from drillbay.records.bake.recording import Fidelity, Run, record_run
from drillbay.scenario.sequence.report import describe_gate


def simulate(name: str, pack: Pack, seed: int, fidelity: Fidelity) -> tuple[Bake, list[Run]]:
    """The bake is not yet reviewed."""
    if pack.sequence is None:
        refuse(
            pack.source.name,
            'it has no "sequence", so there is nothing to bake. Give a pack that a robot carries '
            "out, or record a trainee with `drillbay run --record`.",
        )
    load_kernels(pack)
    runs = []
    for rate in RATES:
        log(f"Simulating at {rate} Hz.")
        runs.append(record_run(pack, seed, rate, fidelity))
    return assemble(name, pack, seed, runs, fidelity), runs


def make_bake(name: str, pack: Pack, seed: int, fidelity: Fidelity) -> Bake:
    bake, runs = simulate(name, pack, seed, fidelity)
    checks = []
    if all(run.result["sequence"]["status"] == "complete" for run in runs):
        log("Trying other display rates and render settings.")
        checks = display_checks(pack, seed, runs[0].result["state_hash"])
    return reviewed(bake, runs, checks)


def objection(record: Mapping[str, Any]) -> str:
    """Why a bake is not approved."""
    report = record["time_step_and_convergence_report"]
    troubles = [(run["rate_hz"], sequence_trouble(run)) for run in report["runs"]]
    if found := [f"At {rate} Hz: {trouble}" for rate, trouble in troubles if trouble]:
        return "\n".join(found)
    furthest = ' That is for "{body}", at {time_s:.3f} s.'
    found = [
        f"It has not converged: {name} differs by {each[name]:.3g} between "
        f"{each['rates_hz'][0]} and {each['rates_hz'][1]} Hz, and may by {limit:g}."
        + (furthest.format_map(each["furthest"]) if name == "position_m" else "")
        for each in report["differences"]
        for name, limit in report["tolerances"].items()
        if name in each["exceeded"]
    ]
    checks = record["review_record"]["automatic_checks"]
    return "\n".join(found + [f"Gate {describe_gate(c)}." for c in checks if not c["passed"]])


def describe_bake(record: Mapping[str, Any]) -> str:
    report, review = record["time_step_and_convergence_report"], record["review_record"]
    checks, parameters = review["automatic_checks"], record["parameters"]
    assumed = sum(parameter["source"] == ASSUMED for parameter in parameters)
    worst = max(each["position_m"] or 0.0 for each in report["differences"])
    agreement = (
        f"yes, with every body within {1000 * worst:.2f} mm" if report["converged"] else "no"
    )
    lines = [
        f"{record['pack']}: {record['status']}, {'' if review['approved'] else 'not '}approved",
        f"states: {' > '.join(record['states'])}",
        *map(_describe_run, report["runs"]),
        f"converged: {agreement}",
        f"automatic checks passed: {sum(c['passed'] for c in checks)} of {len(checks)}",
        f"parameters assumed: {assumed} of {len(parameters)}",
    ]
    return "\n".join(lines)


def _describe_run(run: Mapping[str, Any]) -> str:
    flight = run["flight"] or {}
    figures = (("apex", "apex_rise_m", "m"), ("range", "range_m", "m"), ("flight", "time_s", "s"))
    said = [f"{name} {flight[key]:.5f} {unit}" for name, key, unit in figures if flight.get(key)]
    said.append(f"energy residual {run['ledger_residuals']['energy_j']:.2g} J")
    return f"{run['rate_hz']} Hz: {run['status']}, {', '.join(said)}"
