"""`--mode`, `--assists`, and the `$schema` key that editors want."""

import json
from pathlib import Path

import pytest

from drillbay.formats.loading import load_pack
from tests.support.command_line import drillbay
from tests.support.missions import mission_text, phase, task
from tests.support.small_pack import small_text

MISSION = Path(__file__).parent / "files" / "boost-pump.json"


@pytest.mark.parametrize("flag", [("--mode", "full"), ("--assists",)])
def test_a_missions_flag_on_another_pack_is_refused_by_its_name(flag):
    ran = drillbay("run", "controls", "--headless", *flag)
    assert ran.code == 2
    assert f"pack.json: {flag[0]}: this flag is for a mission" in ran.err
    assert "--set" not in ran.err


@pytest.mark.parametrize(
    ("words", "named"), [(("--mode", "ful"), "--mode"), (("--set", "mode=ful"), "--set mode")]
)
def test_an_unknown_mode_is_refused_at_the_flag_that_was_typed(words, named):
    ran = drillbay("run", MISSION, "--headless", *words)
    assert ran.code == 2
    assert f'{named}: mode: "ful" is not known here. Did you mean "full"?' in ran.err


@pytest.mark.parametrize(
    "text",
    [
        small_text(),
        mission_text(phase("BRIEFING", task("sign"))),
        '{"schema": 1, "base": "controls", "set": {"id": "varied"}}',
        json.dumps({"schema": 2, "base": str(MISSION), "set": {"id": "varied"}}),
    ],
    ids=["steps", "mission", "variant", "variant of a mission"],
)
def test_every_format_takes_a_schema_key_without_a_warning(text, tmp_path):
    path = tmp_path / "pack.json"
    path.write_text(json.dumps({"$schema": "./any.json", **json.loads(text)}), encoding="utf-8")
    assert load_pack(str(path)).warnings == ()
