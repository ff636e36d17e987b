import re
from pathlib import Path

from drillbay.formats.input_file import InputFile
from drillbay.formats.loading import load_source
from drillbay.formats.pack import PackSource
from drillbay.formats.scene import Scene

DOCS = Path(__file__).parents[2] / "docs"


def examples(page):
    return re.findall(r"```jsonc\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_authoring_pages_examples_load_as_it_says():
    whole, flanges = examples("authoring.md")
    loaded = load_source(PackSource("whole.json", whole))
    assert loaded.pack.steps[0].instruction.en == "Put the filter in its housing."
    step = '{"goal": {"type": "inspect", "target": "joint"}}'
    joint = load_source(PackSource("joint.json", f'{{"schema": 1, "steps": [{step}], {flanges}}}'))
    assert len(joint.pack.scene.objects[0].shapes) == 2 * (1 + 6)
    assert loaded.warnings == joint.warnings == ()


def test_the_input_pages_example_squeezes_pauses_and_lifts(tmp_path):
    [text] = examples("input-files.md")
    (tmp_path / "moves.jsonl").write_text(text, encoding="utf-8")
    ticks = list(iter(InputFile(tmp_path / "moves.jsonl", Scene(())).next, None))
    hands = [ticks[tick - 1].right for tick in (240, 360, 600)]
    assert [(hand.grip.position[1], hand.squeeze) for hand in hands] == [
        (0.05, 1),
        (0.05, 1),
        (0.35, 1),
    ]
