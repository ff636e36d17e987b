"""What a bake depends on, as one hash for each kind of cause that invalidates it.

The hashes are of the loaded descriptions, so how a file is written does not count. A field that
is not listed here counts as a physics parameter. One that has its default adds nothing, so a
release that gains a field leaves older bakes valid.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any, TypeAlias

from drillbay.formats import scene
from drillbay.formats.pack import Action, Pack, Step
from drillbay.formats.scene import ObjectSpec, Scene
from drillbay.formats.sequence import CatchSpec, SequenceSpec, ThrowSpec
from drillbay.records.bake.constants import solver_constants
from drillbay.sim.simulation import SOLVER

GEOMETRY, BINDING = "derivative_native_sha256", "binding_revision"
PROXY, PARAMETERS = "collision_proxy_revision", "simulation_parameter_sha256"
START = "initial_state_and_events_sha256"
CAUSES = {
    GEOMETRY: "native geometry or hierarchy change",
    BINDING: "binding or contact-proxy change",
    PROXY: "binding or contact-proxy change",
    PARAMETERS: "physics parameter or solver change",
    START: "initial-state or event change",
}

_LOOKS = (scene.Text, scene.Material, scene.Marking, scene.GaugeSpec)
_IGNORED, _OWN = "ignored", "each of its own fields says"
_KINDS: dict[type, dict[str, str]] = {
    Pack: {
        _IGNORED: "id quiz scoring duration_min tags completion_event source sources",
        START: "steps strict",
        _OWN: "scene sequence",
    },
    Step: {_IGNORED: "highlight time_target points"},
    Action: {_IGNORED: "cue"},
    Scene: {
        _IGNORED: "lighting room clearing",  # The last two follow from the objects.
        GEOMETRY: "panels spawn setting",
        BINDING: "zones",
        _OWN: "objects",
    },
    scene.ZoneSpec: {_IGNORED: "show_label label_height visible bands cue"},
    ObjectSpec: {
        GEOMETRY: "id shapes position orientation supplied",
        BINDING: "dynamic grab tool button snaps_to home",
        START: "velocity spin on motion",
        _OWN: "joint vessel regolith surface",
    },
    scene.Shape: {_IGNORED: "solid"},  # `_proxies` has it.
    scene.JointSpec: {GEOMETRY: "kind parent axis follows"},
    scene.MotorSpec: {START: "target"},
    scene.VesselSpec: {GEOMETRY: "radius bottom mouth seat", BINDING: "lid"},
    scene.RegolithSpec: {GEOMETRY: "size"},
    SequenceSpec: {
        BINDING: "fingers arm vessel patch rack retainers",
        START: "approach collect seal withdraw store retreat",
        _OWN: "throw catch",
    },
    ThrowSpec: {START: "apex range direction stroke brake"},
    CatchSpec: {START: "drop match brake window delay"},
}
_KIND_OF = {
    (owner, name): kind
    for owner, kinds in _KINDS.items()
    for kind, names in kinds.items()
    for name in names.split()
}

_Facts: TypeAlias = dict[str, dict[str, Any]]
_Found: TypeAlias = Iterator[tuple[str, str, Any]]


def hashes_of(pack: Pack) -> dict[str, str]:
    return _hashes(_facts(pack))


def invalidations(record: Mapping[str, Any], baked: Pack | None, now: Pack) -> list[dict[str, Any]]:
    """Each `cause`, with the places that have `changed`. `baked` serves only to name those."""
    facts, old = _facts(now), _facts(baked) if baked else None
    causes: dict[str, list[str]] = {}
    for kind, digest in _hashes(facts).items():
        if digest != record[kind]:
            before, after = (old or facts)[kind], facts[kind]
            changed = (path for path in after | before if before.get(path) != after.get(path))
            causes.setdefault(CAUSES[kind], []).extend(changed)
    if (solver := record["solver_name_and_revision"]["revision"]) != SOLVER:
        causes.setdefault(CAUSES[PARAMETERS], []).insert(0, f"solver {solver} is now {SOLVER}")
    return [{"cause": cause, "changed": changed} for cause, changed in causes.items()]


def _hashes(facts: _Facts) -> dict[str, str]:
    texts = {kind: json.dumps(facts[kind], sort_keys=True) for kind in CAUSES}
    return {kind: hashlib.sha256(text.encode()).hexdigest() for kind, text in texts.items()}


def _facts(pack: Pack) -> _Facts:
    facts: _Facts = defaultdict(dict)
    for kind, path, value in (*_walk(pack, "", PARAMETERS), *_proxies(pack.scene)):
        facts[kind][path.removeprefix(".").removeprefix("scene.")] = value
    facts[GEOMETRY]["objects"] = [spec.id for spec in pack.scene.objects]
    facts[PARAMETERS].update((constant.path, constant.value) for constant in solver_constants())
    # Where a loose body stands is how the run starts, and no part of the model.
    lids = {spec.vessel.lid for spec in pack.scene.objects if spec.vessel}
    for spec in pack.scene.objects:
        if spec.dynamic or spec.id in lids or (spec.grab and not (spec.joint or spec.hinge)):
            for path in (f"objects.{spec.id}.position", f"objects.{spec.id}.orientation"):
                if path in facts[GEOMETRY]:
                    facts[START][path] = facts[GEOMETRY].pop(path)
    return facts


def _walk(value: Any, path: str, kind: str) -> _Found:
    if isinstance(value, _LOOKS):
        return
    if is_dataclass(value):
        for field in fields(value):
            own, held = _KIND_OF.get((type(value), field.name), kind), getattr(value, field.name)
            if own == _IGNORED or not field.compare or held == field.default:
                continue
            if own != _OWN and field.default is None and is_dataclass(held):
                yield own, f"{path}.{field.name}", True
            yield from _walk(held, f"{path}.{field.name}", kind if own == _OWN else own)
    elif isinstance(value, tuple) and value and is_dataclass(value[0]):
        for number, item in enumerate(value):
            name = item.id if isinstance(item, ObjectSpec) else number
            yield from _walk(item, f"{path}.{name}", kind)
    else:
        yield kind, path, _plain(value)


def _proxies(described: Scene) -> _Found:
    """A body that has no solid shape collides as it is drawn."""
    for spec in described.objects:
        solid = tuple(shape for shape in spec.shapes if shape.solid)
        if solid or spec.grab or spec.dynamic:
            yield from _walk(solid or spec.shapes, f"objects.{spec.id}.solids", PROXY)


def _plain(value: Any) -> Any:
    """Equal numbers are written alike: 1 as 1.0, and -0.0 as 0.0."""
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    return value + 0.0 if isinstance(value, int | float) else value
