"""esper with plain Python objects. Both sides must tell the same story, tick by tick."""

from itertools import count, islice
from typing import Any, NamedTuple

import esper

from benchmarks.peers.interaction import objects
from benchmarks.peers.match import Match, require
from benchmarks.peers.ours import WholeTick
from drillbay.app.bench.scenes import BenchScene, load_scene
from drillbay.components.grab import Grabbable, Grip
from drillbay.components.input import TICK_RATE
from drillbay.components.pick import Pointer
from drillbay.kernels.vector import ZERO

_TICKS = 5 * TICK_RATE
_SIDES = ("left", "right")
_GRAZES = 0.002  # of the ticks, in which a ray may only just meet a part for one side
_contexts = (f"interaction-{number}" for number in count())


class Story(NamedTuple):
    events: list[tuple[int, str, str, str]]
    """The tick, what happened, to what, and by which hand or in which zone. They are sorted."""
    sights: list[tuple[str | None, ...]]
    """At each tick, the part that each hand hovers over, then the one that it points at."""


class Ours(WholeTick):
    def __init__(self, scene: BenchScene) -> None:
        super().__init__(scene, _TICKS, lambda _: None)
        self._scene = scene

    def result(self) -> Story:
        """Reading each tick's sights is no part of the work, so it plays again for them."""
        timed = self.sim.state_hash()
        self.reset()
        sim, sights = self.sim, []
        parts = {row: sim.cast.ids[row] for row in sim.world.rows(Grabbable).tolist()}
        for given in islice(self._scene.inputs(), _TICKS):
            sim.tick(given)
            rows = [sim.world.view(hand, Grip).hover for hand in sim.cast.hands]
            rows += [sim.world.view(hand, Pointer).target for hand in sim.cast.hands]
            sights.append(tuple(map(parts.get, rows)))
        require(sim.state_hash() == timed, {"ours_replayed_differently": 1.0})
        events: list[tuple[int, str, Any, Any]] = []
        for event in (event.as_dict() for event in sim.events):
            subject, other = event.get("object", event.get("hand")), event.get("zone")
            tick = round(event["t"] * TICK_RATE)
            events.append((tick, event["type"], subject, other or event.get("hand")))
        return Story(sorted(events), sights)


class Esper:
    def __init__(self, scene: BenchScene) -> None:
        self._scene, self._context = scene.pack.scene, next(_contexts)
        self._controllers = [
            [(*hand.grip.frame, hand.squeeze) for hand in given.hands]
            for given in islice(scene.inputs(), _TICKS)
        ]
        esper.switch_world(self._context)
        for place, processor in enumerate(objects.PROCESSORS):
            esper.add_processor(processor(), priority=-place)

    def reset(self) -> None:
        esper.switch_world(self._context)
        esper.clear_database()
        self._hands = [objects.Hand(side) for side in range(2)]
        self._names: dict[int | None, str] = {}
        for hand, name in zip(self._hands, _SIDES, strict=True):
            self._names[esper.create_entity(hand, objects.Position(ZERO))] = name
        for zone in self._scene.zones:
            kind = objects.SafetyZone if zone.kind == "safety" else objects.SnapZone
            entity = esper.create_entity(objects.Position(zone.position), kind(zone.radius))
            self._names[entity] = zone.id
        for spec in self._scene.objects:
            if spec.grab:
                part = objects.Grabbable(spec.shapes[0].size[0], spec.grab.reach, spec.grab.radius)
                self._names[esper.create_entity(objects.Position(spec.position), part)] = spec.id
        self._frame = objects.Frame(0, [], [])

    def run(self, ticks: int) -> None:
        frame = self._frame
        for _ in range(ticks):
            frame.controllers = self._controllers[frame.tick]
            frame.tick += 1
            esper.process(frame)

    def result(self) -> Story:
        timed = len(self._frame.events)
        self.reset()
        names, frame, story = self._names, self._frame, Story([], [])
        for _ in range(_TICKS):
            self.run(1)
            seen = [hand.hover for hand in self._hands] + [hand.target for hand in self._hands]
            story.sights.append(tuple(map(names.get, seen)))
            for kind, subject, other in frame.events:
                story.events.append((frame.tick, kind, names[subject], names[other]))
            frame.events.clear()
        require(len(story.events) == timed, {"peer_replayed_differently": 1.0})
        story.events.sort()
        return story


def _agree(own: Story, peer: Story) -> dict[str, float]:
    kinds = [kind for _, kind, _, _ in own.events]
    differing = sum(a != b for a, b in zip(own.sights, peer.sights, strict=True))
    figures = {
        "grabs": kinds.count("grabbed"),
        "snaps": kinds.count("snapped"),
        "safety_violations": kinds.count("safetyViolation"),
        "parts_hovered": len({part for sight in own.sights for part in sight[:2] if part}),
        "differing_events": len(set(own.events) ^ set(peer.events)),
        "differing_ticks": differing,
    }
    alike = own.events == peer.events and differing <= _GRAZES * _TICKS
    return require(alike, {name: float(value) for name, value in figures.items()})


def matches(size: int | None) -> list[Match]:
    scene = load_scene("interaction", size)
    return [Match(len(scene.pack.scene.zones), _TICKS, Ours(scene), Esper(scene), _agree, aim=15.0)]
