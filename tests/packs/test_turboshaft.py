"""The committed models and marks are what their script makes, and are fit for a headset."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from assets.turboshaft.__main__ import write
from drillbay.formats.loading import load_model

ASSETS = Path(__file__).resolve().parents[2] / "assets"
MODELS = ("turboshaft.glb", "turboshaft-cutaway.glb")


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    write(folder := tmp_path_factory.mktemp("assets"))
    return folder


def outline(node):
    return node.name, node.object_id, node.parent, node.placing


def test_the_script_makes_every_file_of_the_folder(made):
    kept = {path.name for path in ASSETS.iterdir() if path.suffix in (".glb", ".png")}
    assert {path.name for path in made.iterdir()} == kept


@pytest.mark.parametrize("name", MODELS)
def test_a_model_is_what_the_script_makes(made, name):
    """To within one step of each rounding, since C libraries' sines differ in the last bit."""
    kept, fresh = (load_model(str(folder / name)).model for folder in (ASSETS, made))
    for old, new in zip(kept.nodes, fresh.nodes, strict=True):
        assert outline(old) == outline(new)
        for a, b in zip(old.primitives, new.primitives, strict=True):
            assert a.material == b.material
            np.testing.assert_array_equal(a.triangles, b.triangles)
            np.testing.assert_allclose(a.positions, b.positions, atol=2e-6)
            np.testing.assert_allclose(a.normals, b.normals, atol=2 / 127)
            np.testing.assert_allclose(a.colors, b.colors, atol=1.5 / 255)
    for a, b in zip(kept.clips[0].channels, fresh.clips[0].channels, strict=True):
        assert (a.node, a.times.tolist()) == (b.node, b.times.tolist())
        np.testing.assert_allclose(a.values, b.values, atol=1e-6)


@pytest.mark.parametrize("name", ["maker-mark.png", "school-mark.png"])
def test_a_mark_is_what_the_script_draws(made, name):
    kept, fresh = (np.array(Image.open(folder / name), float) for folder in (ASSETS, made))
    assert np.abs(kept - fresh).mean() < 0.5


def test_both_models_together_are_a_third_of_the_quest_budget():
    readings = [load_model(str(ASSETS / name)) for name in MODELS]
    assert [list(reading.warnings) for reading in readings] == [[], []]
    assert sum(reading.model.triangles for reading in readings) < 50_000
    assert sum((ASSETS / name).stat().st_size for name in MODELS) < 1_500_000
