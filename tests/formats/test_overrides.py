import pytest

from drillbay.formats.scene import Text
from tests.support.packs import errors, load, thing

OBJECTS = [thing("hasp", mass=1), thing("0"), thing("v1.2")]


@pytest.mark.parametrize(
    ("key", "index"),
    [
        ("objects.hasp.mass", 0),
        ("objects.2.mass", 2),
        ("objects[2].mass", 2),
        ("objects.v1.2.mass", 2),
        ("objects.0.mass", 1),
    ],
)
def test_an_item_is_found_by_its_id_or_else_by_its_index(key, index):
    objects = load(f"{key}=0.3", objects=OBJECTS).pack.scene.objects
    assert [at for at, spec in enumerate(objects) if spec.mass == 0.3] == [index]


def test_a_known_key_can_be_set_where_the_pack_has_none():
    scoring = load("scoring.pass=90", "scoring.weights.time=0").pack.scoring
    assert (scoring.pass_mark, scoring.weights) == (90, (25, 0, 10, 15, 20, 15))


def test_a_value_is_json_or_else_plain_text():
    pack = load(
        "title=Pump = 2",
        'summary={"ar": "مضخة"}',
        "strict=true",
        "objects.hasp.position=[0.1, 0.2, 0.3]",
        "objects.hasp.position.1=0.25",
        "objects.hasp.primitive.color=#f00",
        objects=OBJECTS,
    ).pack
    hasp = pack.scene.objects[0]
    assert (pack.title, pack.summary, pack.strict) == (Text("Pump = 2"), Text("", "مضخة"), True)
    assert (hasp.position, hasp.shapes[0].material.color) == ((0.1, 0.25, 0.3), (1, 0, 0))


def test_the_last_override_wins_and_null_restores_the_default():
    overrides = ("scoring.pass=10", "scoring.pass=null", "lighting=2", "lighting=3")
    pack = load(*overrides).pack
    assert (pack.scoring.pass_mark, pack.scene.lighting) == (70, 3)
    assert pack.source.overrides == overrides


@pytest.mark.parametrize(
    ("override", "cause"),
    [
        ("objects.hsap.mass=1", 'no item "hsap". Did you mean "hasp"?'),
        ("objects.hasp.mas=1", 'unknown key "mas". Did you mean "mass"?'),
        ("scorng.pass=1", 'unknown key "scorng". Did you mean "scoring"?'),
        ('scoring={"pas": 1}', 'unknown key "pas". Did you mean "pass"?'),
        ("objects.hasp.primitive.size.3=1", "It has 3, numbered from 0."),
        ("objects.hasp.mass.kg=1", "objects.hasp.mass is a single value"),
        ("objects.hasp.mass=heavy", "expected a number"),
        ("objects.hasp.mass=NaN", "expected a number"),
        ("scoring.pass=101", "out of range"),
        ("scoring.pass", "expected KEY=VALUE"),
        ("scoring..pass=1", "expected KEY=VALUE"),
    ],
)
def test_a_bad_override_is_an_error_that_names_the_argument(override, cause):
    [error] = errors(override, objects=OBJECTS)
    assert error.where.startswith(f"trial.json: --set {override.partition('=')[0]}")
    assert cause in error.message
