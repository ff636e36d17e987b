"""Seeded heaps of bodies and joints, of very different sizes and masses."""

import numpy as np
import pytest

from tests.support.mechanics import Rig, body

G = 9.81


def random_objects(random, count):
    objects = []
    for n in range(count):
        size = 10 ** random.uniform(-2, -0.9, 3)
        kind = str(random.choice(["box", "sphere", "capsule", "cylinder"]))
        size = {"box": size, "sphere": size[:1] / 2}.get(kind, size[:2] / 2)
        place = (0.14 * (n % 2), 0.1 + 0.14 * (n // 2), random.uniform(-0.03, 0.03))
        fields = {
            "mass": 10 ** random.uniform(-2, 0.5),
            "rotation": random.uniform(-3, 3, 3).tolist(),
            "friction": random.uniform(0, 1.2),
            "restitution": random.uniform(0, 0.6),
        }
        found = body(f"b{n}", place, kind, size.tolist(), **fields)
        if n and random.random() < 0.3:
            del found["dynamic"]
            slides = random.random() < 0.4
            found["joint"] = {
                "type": "slider" if slides else "hinge",
                "parent": f"b{n - 1}",
                "axis": random.normal(size=3).tolist(),
                "limits": [-0.05, 0.05] if slides else [-1, 1],
            }
        objects.append(found)
    return objects


def energies(seed, seconds=2.5):
    objects = random_objects(np.random.default_rng(seed), 10)
    rig, names = Rig(objects), [each["id"] for each in objects]

    def energy():
        lift = (rig.body(name).mass * G * (rig.centre(name)[1] + 0.9) for name in names)
        return sum(lift) + sum(map(rig.kinetic_energy, names))

    found = [energy()]
    for _ in range(round(10 * seconds)):
        rig.run(0.1)
        found.append(energy())
    return np.array(found), min(rig.centre(name)[1] for name in names)


@pytest.mark.parametrize("seed", [*range(8), 42, 51, 62])
def test_a_heap_gains_no_energy_and_stays_above_the_floor(seed):
    found, lowest = energies(seed)
    assert np.diff(found).max() < 0.01 * found[0]
    assert lowest > -0.9
