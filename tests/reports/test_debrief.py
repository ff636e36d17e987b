import base64
import io
import math
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from drillbay.app.report import pictures
from drillbay.errors import DeviceError
from drillbay.formats.scene import Text
from drillbay.records.attempt import read_attempt
from drillbay.records.reopening import pack_of
from drillbay.records.report.axes import value_axis
from drillbay.records.report.debrief import play_back
from drillbay.records.report.plots import plot_of
from drillbay.records.report.story import story_of
from drillbay.records.report.traces import Trace
from tests.reports.takes import rash_mission, take
from tests.support.command_line import drillbay
from tests.support.gl import lent_context
from tests.support.missions import load_mission, phase, task
from tests.support.research import COUNTER, write_plugin
from tests.support.small_pack import small_pack

SAMPLES = Path(__file__).parents[1] / "records" / "files"


@pytest.fixture
def no_gl(monkeypatch):
    def refuse():
        raise DeviceError("OpenGL 4.5 is not available.")

    monkeypatch.setattr("drillbay.app.screenshot.offscreen_context", refuse)


@pytest.fixture
def has_gl():
    for _ in lent_context():
        pass


def curves(path):
    """Each trace's columns by its title, and the times."""
    attempt = read_attempt(path)
    tracer = play_back(attempt, story_of(attempt, pack_of(attempt, [], print))).tracer
    count = len(tracer.times)
    found = {
        re.sub("[\u2068\u2069]", "", trace.title.en): np.reshape(trace.values, (count, -1)).T
        for trace in tracer.traces
    }
    return found, np.array(tracer.times)


def test_torque_and_pressure_follow_the_valves_closed_forms(lockout):
    found, _ = curves(lockout)
    (applied, needed), (pressure,) = found["Torque: Isolation valve"], found["Pressure: Line gauge"]
    angle = -2.0 * np.log(pressure / 10.0)
    turning = (angle > 0.2) & (angle < 1.4)
    curve = np.interp(angle[turning], [0, math.pi / 4, math.pi / 2], [8.2, 3.1, 11.8])
    assert turning.sum() > 20
    assert needed[turning] == pytest.approx(curve)
    assert applied[turning] == pytest.approx(curve, abs=0.3)
    assert applied[0] == applied[-1] == 0.0
    assert pressure[-1] < 0.1


def test_a_leak_is_plotted_as_its_books_have_it(tmp_path):
    with take(tmp_path / "a.attempt", "leak-response") as trainee:
        trainee.wait(2.0)
    result = read_attempt(tmp_path / "a.attempt").result
    floor, trays, leaked = curves(tmp_path / "a.attempt")[0]["Spill"]
    assert (floor[-1], trays[-1]) == (result["reached_floor_ml"], 0.0)
    assert leaked[-1] == result["fluid"]["emitted_ml"] > floor[-1] > 0.0


def test_a_long_plot_keeps_a_peak_of_one_reading():
    trace = Trace("pressure", Text(), "bar", (Text(),), list)
    trace.values.extend(10.0 * (at == 54_321) for at in range(100_000))
    (curve,) = plot_of(trace, np.arange(100_000) / 30, []).curves
    assert "543,0" in curve.points.split()
    assert len(curve.points.split()) < 1000


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [(0, 11.8, "0 2 4 6 8 10 12"), (-6.6, 5, "-8 -6 -4 -2 0 2 4 6"), (0, 0, "0 0.2")],
)
def test_an_axis_has_round_ticks_round_its_values(low, high, labels):
    assert [label for _, label in value_axis(low, high).ticks] == labels.split()


def test_without_gl_the_debrief_says_so_and_has_all_else(lockout, report, no_gl):
    page = report(lockout)
    text = page["text"]
    assert (page["pictures"], page["attempts"][0]["verified"]) == (0, True)
    assert "<img" not in page["html"]
    assert "The pictures are left out" in page["err"]
    assert "has no OpenGL 4.5" in text["mistakes"]
    assert "Measured 4.559 bar Required under 0.1 bar" in text["mistakes"]
    # One sequence error costs 25, and one safety violation 50.
    assert "Sequence weight 25 75" in text["score"]
    assert "Safety weight 20 50" in text["score"]
    assert "Must be under 0.1 bar" in text["plots"]
    assert "Verified" in text["top"]
    assert re.findall(r"Done (\d) 0:", text["path"]) == ["1", "2", "3"]
    assert "Bleed, then try to start Done 2" in text["path"]


def test_a_picture_rings_what_was_worked_and_what_should_have_been(team, report, has_gl):
    html = report(team)["html"]
    (jpeg,) = re.findall(r'jpeg;base64,([^"]+)', html)
    image = Image.open(io.BytesIO(base64.b64decode(jpeg)))

    def strongest_in(ring):
        box = re.search(rf'"{ring}" x="(\d+)" y="(\d+)" width="(\d+)" height="(\d+)"', html)
        x, y, width, height = map(int, box.groups())
        return "rgb"[np.argmax(image.getpixel((x + width // 2, y + height // 2)))]

    assert strongest_in("wrong") == "g"  # the bell
    assert strongest_in("wanted") == "r"  # the block


def test_a_failed_mission_shows_each_mistake_and_still_verifies(tmp_path, report, has_gl):
    page = report(rash_mission(tmp_path / "a.attempt"))
    text = page["text"]
    assert (page["pictures"], page["attempts"][0]["verified"]) == (4, True)
    assert "What the trainee saw" not in text["mistakes"]  # Both wrong picks are ringed.
    assert "Solo practice Critical failure" in text["top"]
    assert "revision B Required Fuel system manual , revision C" in text["mistakes"]
    assert re.findall(r'data-quantity="(\w+)"', page["html"]) == ["pressure", "spill"]


def test_repeated_mistakes_lose_their_pictures_first(tmp_path, report, has_gl, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PICTURES", 1)
    with take(tmp_path / "a.attempt", small_pack()) as trainee:
        for _ in range(2):
            trainee.click("bell", (0.0, 1.0, 0.3))
            trainee.wait(1.5)
    page = report(tmp_path / "a.attempt")
    assert (page["pictures"], page["attempts"][0]["mistakes"]) == (1, 2)
    assert "Pictures are limited to 1" in page["text"]["mistakes"]


def test_a_facility_has_its_branches_its_walk_and_its_notes(facility, report, no_gl):
    assert report(facility)["language"] == "ar"
    page = report(facility, "--lang", "en")
    text = page["text"]
    assert re.findall(r'class="ending (\w+)"', page["html"]) == [
        *("failed", "completed", "completed", "failed")
    ]
    assert "Branch: on failure" in text["path"]
    assert "Branch: out of time" in text["path"]
    assert "( 6.0 m ) Teleported" in text["path"]
    assert "Steps completed 2 of 4 50" in text["score"]
    assert "فُصل القاطع B4" in text["ticket"]


def test_a_robots_miss_has_its_gate_its_states_and_its_motors(tmp_path, report, no_gl):
    path = tmp_path / "a.attempt"
    drillbay("run", "lunar/late-close", "--headless", "--autopilot", "--record", path)
    page = report(path)
    text = page["text"]
    widths = re.findall(r'<rect class="(?:thing|work)" [^>]*width="([\d.]+)"', page["html"])
    assert max(map(float, widths)) < 1000, "the landscape covers the map"
    assert "What the steps work on" in text["path"]
    assert "Played by the autopilot" in text["top"]
    assert "touch_force" in text["mistakes"]
    assert "Free flight › Miss" in text["path"]
    assert "Torque: the motors" in text["plots"]


def test_a_team_shows_who_did_what_and_all_that_the_instructor_did(team, report, no_gl):
    text = report(team)["text"]
    assert "Player 2 Second technician A person 1 1" in text["team"]
    assert re.findall(r"Player 3 (Stepped \w+|Marked −5 Slow down)", text["team"]) == [
        *("Stepped forward", "Stepped back", "Marked −5 Slow down", "Stepped forward")
    ]
    assert "marks: −5" in text["score"]
    assert "score is lost: 1" in text["score"]
    assert re.search("Player 2 Left, or lost the connection .* Player 2 Rejoined", text["timeline"])
    assert "Player 2 · Place the block" in text["mistakes"]


@pytest.mark.parametrize("seconds", [0.0, 1.0])
def test_an_attempt_that_was_cut_short_has_no_score(tmp_path, report, seconds):
    with take(tmp_path / "a.attempt", small_pack(), ended=False) as trainee:
        trainee.wait(seconds)
    page = report(tmp_path / "a.attempt")
    assert (page["attempts"][0]["cut_short"], page["attempts"][0]["score"]) == (True, None)
    assert "Cut short" in page["text"]["top"]
    assert "Place the block Not finished" in page["text"]["path"]


def test_format_1_is_reported_in_its_own_language(report):
    assert "يتعذر التحقق" in report(SAMPLES / "format-1.attempt")["text"]["top"]


def test_format_2_is_reported_with_the_plugin_that_it_names(tmp_path, report):
    sample, plugin = SAMPLES / "format-2.attempt", write_plugin(tmp_path, COUNTER)
    assert "--plugin" in drillbay("report", sample, "-o", tmp_path / "a.html").err
    top = report(sample, "--plugin", plugin, "--lang", "en")["text"]["top"]
    assert "Participant P01 Condition counted" in top


def test_another_solvers_attempt_is_plotted_from_its_samples(lockout, altered, report, has_gl):
    page = report(altered(lockout, solver=1))
    assert (page["pictures"], page["attempts"][0]["verified"]) == (3, False)
    assert "Cannot be verified" in page["text"]["top"]
    assert "Needed to turn it (peak 11.8 N·m )" in page["text"]["plots"]
    assert "Applied by hand" not in page["text"]["plots"]
    assert "Pressure: Line gauge" in page["text"]["plots"]


def test_a_raised_score_does_not_verify(team, altered, report, no_gl):
    page = report(altered(team, result=read_attempt(team).result | {"score": 99.0}))
    assert page["attempts"][0]["verified"] is False
    assert "Not verified" in page["text"]["top"]
    assert "score differs" in page["text"]["top"]


def test_a_report_never_takes_the_place_of_its_attempt(small):
    ran = drillbay("report", small, "-o", small)
    assert (ran.code, read_attempt(small).ticks > 0) == (2, True)


def test_a_page_or_a_table_never_takes_an_office_documents_name(small, tmp_path):
    page = drillbay("report", small, "-o", tmp_path / "a.PDF")
    table = drillbay("attempts", small.parent, "-o", tmp_path / "a.xlsx")
    assert (page.code, table.code, list(tmp_path.iterdir())) == (2, 2, [])
    assert ".html" in page.err
    assert ".csv" in table.err


def test_a_missing_file_is_named(tmp_path):
    ran = drillbay("report", tmp_path / "gone.attempt", "-o", tmp_path / "a.html", "--json")
    assert (ran.code, list(tmp_path.iterdir())) == (2, [])
    assert "gone.attempt: there is no such file" in ran.json["error"]


@pytest.mark.parametrize(("fx", "plotted"), [({}, False), ({"pressure": 0.5}, True)])
def test_only_a_mission_that_has_a_fuel_system_plots_its_pressure(tmp_path, report, fx, plotted):
    breaker = {"id": "breaker", "control": {"type": "breaker"}, "position": [0, 1.2, 0]}
    pack = load_mission(phase("BRIEFING", task("go")), world={"objects": [breaker], "fx": fx}).pack
    with take(tmp_path / "a.attempt", pack, ended=False) as trainee:
        trainee.wait(0.5)
    assert ("fuel system" in report(tmp_path / "a.attempt")["html"]) == plotted
