"""What users install runs the drill, far from this checkout, and compiled for another processor."""

import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from drillbay.app.bench.scenes import load_scene
from tests.support.command_line import drillbay
from tests.support.gl import require

CHECKOUT = Path(__file__).resolve().parents[2]
DRILL = ("run", "loto", "--headless", "--autopilot", "--json")

pytestmark = [pytest.mark.install, pytest.mark.timeout(1200)]


def call(*command: object, folder: Path) -> subprocess.CompletedProcess[str]:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    # Kernels for another processor would only litter the user's cache.
    environment["DRILLBAY_CACHE"] = str(folder / "cache")
    # Generic x86-64 or Arm code has no wide vectors and no fused multiply-add to differ by.
    environment |= {"NUMBA_CPU_NAME": "generic", "PYTHONHASHSEED": "1"}
    words = [str(word) for word in command]
    return subprocess.run(words, cwd=folder, env=environment, capture_output=True, text=True)


def succeed(*command: object, folder: Path) -> str:
    ended = call(*command, folder=folder)
    assert ended.returncode == 0, ended.stdout[-2000:] + ended.stderr[-4000:]
    return ended.stdout


class Environment:
    """A new virtual environment. This one's pip fills it, which saves installing another."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        venv.create(folder / "env")
        self.scripts = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin")
        self.pip = (sys.executable, "-m", "pip", "--python", folder / "env")

    def runs_the_drill_from(self, requirement: object, *options: object) -> dict:
        succeed(*self.pip, "uninstall", "--yes", "drillbay", folder=self.folder)
        succeed(*self.pip, "install", "--no-compile", requirement, folder=self.folder)
        listed = json.loads(
            succeed(self.scripts / "drillbay", "list", "--json", folder=self.folder)
        )
        assert all(Path(pack["path"]).is_relative_to(self.folder) for pack in listed["packs"])
        assert "lunar/late-close" in [variant["name"] for variant in listed["variants"]]
        return json.loads(succeed(self.scripts / "drillbay", *DRILL, *options, folder=self.folder))


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """Shared, so that the dependencies are fetched, and the kernels compiled, only once."""
    made = Environment(tmp_path_factory.mktemp("installed").resolve())
    reach = ("download", "--no-deps", "--retries", 0, "--dest", "reached", "hatchling")
    reached = call(*made.pip, *reach, folder=made.folder)
    require(reached.returncode == 0, f"pip cannot reach a package index: {reached.stderr[-200:]}")
    return made


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout as it would be if all of it were committed."""
    require(shutil.which("git") is not None, "git is not installed")
    listed = call("git", "ls-files", "-z", "-co", "--exclude-standard", folder=CHECKOUT)
    require(listed.returncode == 0, "this is not a git checkout")
    folder = tmp_path_factory.mktemp("repository")
    for name in listed.stdout.split("\0"):
        if (CHECKOUT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy the checkout"]):
        succeed(*git, *words, folder=folder)
    return folder


def test_a_built_wheel_runs_and_draws_the_drill(environment, repository, gl, tmp_path):
    succeed(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, folder=repository)
    (wheel,) = tmp_path.glob("*.whl")
    picture = ("--screenshot", tmp_path / "a.png", "--window", "160x100")
    result = environment.runs_the_drill_from(wheel, *picture)
    assert (result["outcome"], result) == ("passed", drillbay(*DRILL).json)
    assert (tmp_path / "a.png").exists()
    # It finds its models and its logos, or there would be an error or a warning.
    words = (environment.scripts / "drillbay", "check", "fuel-leak", "--json")
    (checked,) = json.loads(succeed(*words, folder=environment.folder))["files"]
    assert checked["problems"] == []


def test_a_git_url_runs_every_kind_of_scene_to_the_same_bits(environment, repository, tmp_path):
    assert environment.runs_the_drill_from(f"git+{repository.as_uri()}")["outcome"] == "passed"
    pile = tmp_path / "pile.json"
    pile.write_text(load_scene("bodies").pack.source.text, encoding="utf-8")
    for scene in (["lunar"], ["lunar-hands"], ["leak-response"], [pile, "--seconds", "1"]):
        words = ("run", *scene, "--headless", "--json")
        ran = succeed(environment.scripts / "drillbay", *words, folder=environment.folder)
        assert json.loads(ran)["state_hash"] == drillbay(*words).json["state_hash"]
