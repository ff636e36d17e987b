"""Small scenes and plugin files, as a researcher writes them."""

import re
import textwrap
from pathlib import Path

import drillbay as db

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"

COUNTER = """
plugin = db.Plugin("counter", version="1", settings={"gain": 1.0})

@plugin.component
class Tally(db.Component):
    total = db.Float("s, times the gain")
    place = db.Floats(3, "m")

@plugin.setup
def begin(world):
    world.add("block", Tally)

@plugin.system("after_physics")
def count(world, dt):
    tally = world.get("block", Tally)
    tally.total += world.settings["gain"] * dt
    tally.place = world.get("block", db.Pose).position

@plugin.measure
def total(world):
    return world.get("block", Tally).total
"""


def ball(id="ball", position=(0.0, 1.0, 0.0), **keys):
    shape = {"type": "sphere", "size": [0.03], "color": "#ff0000"}
    return {"id": id, "primitive": shape, "position": list(position), "dynamic": True, **keys}


def scene(*objects, plugins=(), seed=0, **keys):
    pack = db.load_pack({"objects": list(objects), **keys}, plugins=plugins)
    return db.Simulation(pack, seed=seed)


def write_plugin(folder, source, name="plugin.py"):
    """Its first line imports drillbay, so `source` starts on line 2."""
    path = folder / name
    body = textwrap.dedent(source).lstrip("\n")
    path.write_text(f"import drillbay as db\n{body}", encoding="utf-8")
    return path


def python_blocks(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"```python\n(.*?)```", text, re.DOTALL)
