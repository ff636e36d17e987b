"""A pack's models, and which of their nodes each object has."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from drillbay.errors import UnusableError
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.gltf.limits import MOST_TRIANGLES, QUEST_TRIANGLES
from drillbay.formats.gltf.model import Matrix, Model
from drillbay.formats.gltf.posing import matrices_of
from drillbay.formats.ids import Ids
from drillbay.formats.model_files import ModelFiles
from drillbay.formats.problems import FileProblems, Problem, quoted, suggestion
from drillbay.formats.schema1.limits import MOST_IN_LIST, MOST_OBJECTS
from drillbay.formats.schema1.placement import read_frame
from drillbay.kernels.rotation import Quat

SPEED = Span(0.001, 100.0, "times its own speed")
_SCALE = Span(-1e9, 1e9)
_WHOLE = -1


@dataclass(frozen=True, eq=False)
class Asset:
    id: str
    fields: Fields
    model: Model
    matrix: Matrix
    """From the model's frame to the world."""
    orientation: Quat
    play: float
    """How fast its clips run, or 0."""
    hidden: bool
    solid: bool
    scenery: bool
    named: dict[str, tuple[int, ...]]
    """The nodes of each `objectId`."""


class Share(NamedTuple):
    """What one object has of an asset."""

    asset: Asset
    root: int | None
    """The node that gives it its frame, unless it is the asset as a whole."""
    nodes: tuple[int, ...]


class Assets:
    def __init__(self, value: Value, files: ModelFiles) -> None:
        self.ids, self._assets = Ids(), dict[str, Asset]()
        self._value = value
        self.shares: dict[str, Share] = {}
        for fields in value.records(MOST_IN_LIST):
            id = self.ids.claim(fields["id"], "asset")
            if (asset := _read(id, fields, files)) and id:
                self._assets[id] = asset
        self._wanted: dict[Asset, dict[str, tuple[int, ...]]] = {
            asset: {} for asset in self._assets.values()
        }

    def allot(self, objects: dict[str, Fields], ids: Ids) -> dict[str, Fields]:
        """Fills `shares`, and returns the objects that the pack does not list itself."""
        for id, fields in objects.items():
            self._ask(id, fields)
        implied = {}
        for asset, wanted in self._wanted.items():
            taken = {root for roots in wanted.values() for root in roots}
            carried = _carried(asset, wanted, objects)
            unlisted = [each for each in asset.named.items() if carried.keys().isdisjoint(each[1])]
            unlisted.append((asset.id, (_WHOLE,)))
            unlisted = [each for each in unlisted if taken.isdisjoint(each[1])]
            shares = _divided(asset, [*wanted.values(), *(roots for _, roots in unlisted)])
            self.shares |= zip(wanted, shares, strict=False)
            for (name, _), share in zip(unlisted, shares[len(wanted) :], strict=True):
                if share.nodes and not asset.hidden:
                    free = f"{asset.id}.{name}" if name in ids else name
                    fields = asset.fields.whole.implied({"id": free})
                    id = ids.claim(fields["id"], "object") or f"@{free}"
                    implied[id], self.shares[id] = fields, share
            if len(objects) + len(implied) > MOST_OBJECTS:
                asset.fields.whole.stop(f"its objectIds pass the limit of {MOST_OBJECTS} objects.")
        self._check_budget()
        return implied

    @property
    def shown(self) -> list[str]:
        return [id for id, asset in self._assets.items() if not asset.hidden]

    def unclaimed(self, id: str) -> list[Share]:
        """What no object has of a hidden asset. A node that is named as another asset's object is
        has a share of its own, so that it can be told from the rest.
        """
        if (asset := self._assets.get(id)) is None or not asset.hidden:
            return []
        others = (s for s in self.shares.values() if s.asset is not asset)
        roots = [share.asset.model.nodes[share.root] for share in others if share.root is not None]
        names = {name for node in roots for name in (node.name, node.object_id) if name}
        nodes, taken = asset.model.nodes, list(self._wanted[asset].values())
        twins = [(at,) for at in asset.model.shown if names & {nodes[at].name, nodes[at].object_id}]
        free = [claim for claim in (*twins, (_WHOLE,)) if not any(claim[0] in t for t in taken)]
        return [share for share in _divided(asset, [*taken, *free])[len(taken) :] if share.nodes]

    def _check_budget(self) -> None:
        """Each file has been judged alone."""
        shown = [share for share in self.shares.values() if not share.asset.hidden]
        total = sum(share.asset.model.triangles_of(share.nodes) for share in shown)
        said = f"the pack draws {total:,} of its models' triangles"
        if total > MOST_TRIANGLES:
            self._value.stop(f"{said}, and the limit is {MOST_TRIANGLES:,}. Simplify them.")
        if total > max([QUEST_TRIANGLES, *(share.asset.model.triangles for share in shown)]):
            self._value.warn(f"{said}, past the Quest budget of {QUEST_TRIANGLES:,}.")

    def _ask(self, id: str, fields: Fields) -> None:
        asset, node = self._assets.get(self.ids.find(fields["asset"], "asset")), fields["node"]
        if not fields["asset"].given:
            if node.given and len(self._assets) == 1:
                [asset] = self._assets.values()
            elif node.given:
                fields["asset"].required("the id of the asset that has this node")
            elif not (fields["primitive"].given or fields["parts"].given):
                having = (each for each in self._assets.values() if id in each.named)
                asset = min(having, key=lambda each: each.hidden, default=None)
        if asset and not node.given:
            self._wanted[asset][id] = asset.named.get(id, (_WHOLE,))
        elif asset and (roots := _find(asset, node)):
            self._wanted[asset][id] = roots


def _read(id: str, fields: Fields, files: ModelFiles) -> Asset | None:
    position, orientation = read_frame(fields)
    written = fields["scale"]
    listed = isinstance(written.node.value, list)
    scale = written.vector(_SCALE, (1, 1, 1)) if listed else (written.number(_SCALE, 1.0),) * 3
    if not all(scale):
        written.error("a scale of 0 leaves nothing. Give a number such as 0.01.")
    play = fields["play"]
    speed = play.node.value and (play.node.value is True or play.number(SPEED, 0.0))
    hidden, solid = fields["hidden"].boolean(False), fields["solid"].boolean(True)
    scenery = fields["scenery"].boolean(False)
    model = _model(fields["src"].required("the path of a .glb or .gltf file"), files)
    if model is None or not all(scale):
        return None
    if speed and not model.clips:
        play.warn("this model has no clips to play.")
    named: dict[str, tuple[int, ...]] = {}
    for at in model.shown:
        if name := model.nodes[at].object_id:
            named[name] = (*named.get(name, ()), at)
    [matrix] = matrices_of(np.array([(*position, *orientation, *scale)], np.float64))
    rate = float(speed or 0.0)
    return Asset(id, fields, model, matrix, orientation, rate, hidden, solid, scenery, named)


def _model(value: Value, files: ModelFiles) -> Model | None:
    src = value.string(None)
    return None if src is None else read_source(src, value, files)


def read_source(src: str, value: Value, files: ModelFiles) -> Model | None:
    """Its problems are reported at `value`."""
    model, problems = None, tuple[Problem, ...]()
    try:
        model, _, problems = files.read(src)
    except FileProblems as refused:
        problems = refused.problems
    except UnusableError as error:
        value.error(str(error))
    for problem in problems:
        say = value.error if problem.severity == "error" else value.warn
        say(f"{problem.where}: {problem.message}")
    return model


def _find(asset: Asset, value: Value) -> tuple[int, ...]:
    if (name := value.string(None)) is None:
        return ()
    nodes = asset.model.nodes
    found = tuple(at for at in asset.model.shown if nodes[at].name == name)
    if len(found) > 1:
        value.warn(f"{len(found)} nodes have this name, and the object takes them all.")
    if not (found := found or asset.named.get(name, ())):
        known = filter(None, (*(nodes[at].name for at in asset.model.shown), *asset.named))
        value.error(f"{quoted(asset.id)} has no node {quoted(name)}.{suggestion(name, known)}")
    return found


def is_mover(fields: Fields) -> bool:
    """By what is written, before that is checked."""
    flagged = any(fields[key].node.value is True for key in ("grabbable", "tool", "dynamic"))
    animated = fields["animation"].given and not is_clip(fields["animation"])
    return flagged or animated or fields["hinge"].given or fields["joint"].given


def is_clip(animation: Value) -> bool:
    keys = animation.node.value
    return isinstance(keys, dict) and "type" in keys and keys["type"].value == "clip"


def _carried(
    asset: Asset, wanted: dict[str, tuple[int, ...]], objects: dict[str, Fields]
) -> dict[int, str]:
    """The nodes under an object that moves, each with its id. A tag alone does not free one."""
    owners = {root: id for id, roots in wanted.items() for root in roots}
    movers = {root: id for id, roots in wanted.items() if is_mover(objects[id]) for root in roots}
    carried: dict[int, str] = {}
    for at in asset.model.shown:
        parent = asset.model.nodes[at].parent
        if mover := movers.get(parent) or (parent not in owners and carried.get(parent)):
            carried[at] = mover
            if at in owners and at not in movers:
                objects[owners[at]].whole.warn(
                    f"it stays where it is when {quoted(mover)} moves. To have it go along, leave "
                    'it out of "objects".'
                )
    return carried


def _divided(asset: Asset, claims: list[tuple[int, ...]]) -> list[Share]:
    """A node goes to the nearest claimed one above it. Two objects with one claim are copies."""
    model, claimed = asset.model, {root for roots in claims for root in roots}
    owners, drawn = {_WHOLE: _WHOLE}, {root: list[int]() for root in claimed | {_WHOLE}}
    for at in model.shown:
        owners[at] = at if at in claimed else owners[model.nodes[at].parent]
        drawn[owners[at]] += [at] if model.nodes[at].primitives else []
    return [
        Share(asset, None if r[0] == _WHOLE else r[0], tuple(n for at in r for n in drawn[at]))
        for r in claims
    ]
