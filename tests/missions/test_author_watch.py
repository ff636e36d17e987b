"""`run --watch`."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import moderngl
import pytest

from drillbay.app import display_stage, sitting
from drillbay.app.watch import banner, saves
from drillbay.components.input import Input
from drillbay.devices.display import DisplayFrame
from drillbay.devices.locomotion import Locomotion
from drillbay.kernels.rotation import UPRIGHT
from drillbay.records.attempt import read_attempt
from drillbay.render.renderer import Renderer
from drillbay.render.view import Eye
from tests.support.command_line import COMMAND, drillbay
from tests.support.desktop_run import desktop_run
from tests.support.gl import gl  # noqa: F401
from tests.support.gltf import SQUARE, SQUARE_UVS, Gltf
from tests.support.missions import load_mission, phase, task
from tests.support.small_pack import small_pack, small_text, write_small
from tests.support.xvfb import x_display  # noqa: F401

PATIENCE = 240.0  # s: a first run compiles its kernels
HEAD = (0.0, 0.7, 0.55), UPRIGHT
MAKERS = (
    *("buffer", "texture", "texture3d", "texture_array", "texture_cube", "depth_texture"),
    *("sampler", "program", "compute_shader", "_vertex_array", "framebuffer", "renderbuffer"),
    "depth_renderbuffer",
)


@pytest.fixture(autouse=True)
def attempts(tmp_path, monkeypatch):
    monkeypatch.setenv("DRILLBAY_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(saves, "POLL", 0.02)
    return tmp_path / "data" / "attempts"


def in_place(path):
    path.write_text("after!")


def by_rename(path):
    """With the size and the time of the old file."""
    draft, old = path.with_name("draft"), path.stat()
    draft.write_text("after!")
    os.utime(draft, ns=(old.st_atime_ns, old.st_mtime_ns))
    draft.replace(path)


@pytest.fixture
def watched(tmp_path):
    path, watcher = tmp_path / "pack.json", saves.Saves()
    path.write_text("before")
    os.utime(path, (0, 0))
    watcher.note(path)
    yield path, watcher
    watcher.close()


@pytest.mark.parametrize("save", [in_place, by_rename, os.remove])
def test_a_save_is_noticed_once(watched, save):
    path, watcher = watched
    save(path)
    assert watcher.pending.wait(PATIENCE)
    watcher.begin_reading()
    assert not watcher.pending.wait(0.2)


@pytest.mark.parametrize("begin", [os.remove, lambda path: path.write_text("")])
def test_a_file_that_is_removed_or_emptied_first_is_waited_for(watched, begin, monkeypatch):
    monkeypatch.setattr(saves, "_PATIENCE", 10**9)
    path, watcher = watched
    begin(path)
    assert not watcher.pending.wait(0.2)
    in_place(path)
    assert watcher.pending.wait(PATIENCE)


class Author:
    """A `Display` whose frames step a script, which yields while it waits."""

    kind = "vr"

    def __init__(self, context, script):
        self.gl, self.audio_device, self.closed, self.typing = context, None, False, False
        self.packs, self.said, self.input, self.frames = [], "", Input(), 0
        self.input.head.frame, self.input.head_valid = HEAD, True
        self._script, self._target = script(self), context.simple_framebuffer((16, 16))
        self._drawn, self.closings = 0, 0

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.said
            time.sleep(0.005)
            yield
        yield

    def reload(self):
        count = len(self.packs)
        yield from self.until(lambda: len(self.packs) > count)

    def begin_frame(self):
        self.closed = next(self._script, "done") == "done"
        self.frames += 1
        return DisplayFrame(self.frames / 60, self.input)

    def end_frame(self, draw):
        if self._drawn < len(self.packs):
            self._drawn = len(self.packs)
            draw([Eye(*HEAD, (-0.6, 0.6, 0.6, -0.9))], self._target)

    def vibrate(self, side, amplitude):
        pass

    def close(self):
        self.closings += 1


@pytest.fixture
def watch(gl, monkeypatch):  # noqa: F811
    def run(script, *words):
        author, prepare = Author(gl, script), Renderer.prepare

        def seen(renderer, sim, view, panels=()):
            if not author.packs or author.packs[-1] is not sim.pack:
                author.packs.append(sim.pack)
            author.said = "\n".join(text for panel in panels for text in panel.face.texts)
            prepare(renderer, sim, view, panels)

        monkeypatch.setattr(Renderer, "prepare", seen)
        monkeypatch.setattr(display_stage, "open_speaker", lambda *_: display_stage._Silence())
        monkeypatch.setattr(sitting, "open_display", lambda viewing, current: author)
        ran = drillbay("run", *words, "--watch", "--json")
        assert (ran.code, author.closings) == (0, 1), ran.err
        return ran, author

    return run


def test_a_broken_save_is_shown_while_the_last_good_pack_plays_on(watch, tmp_path, monkeypatch):
    path, now = write_small(tmp_path), [0.0]
    monkeypatch.setattr(banner, "monotonic", lambda: now[0])

    def script(author):
        yield
        path.write_text(small_text().replace('"zone": "tray"', '"zone": "trey"'), encoding="utf-8")
        yield from author.until(lambda: 'no zone "trey". Did you mean "tray"?' in author.said)
        now[0] += 60.0
        yield
        assert ("trey" in author.said, "has errors" in author.said) == (False, True)
        write_small(tmp_path, id="mended")
        yield from author.reload()
        assert ("Reloaded" in author.said, "has errors" in author.said) == (True, False)
        now[0] += 60.0
        yield
        assert "Reloaded" not in author.said

    ran, author = watch(script, path)
    assert [pack.id for pack in author.packs] == ["small", "mended"]
    assert ran.json["pack"] == "mended"
    assert 'steps[0].goal.zone: no zone "trey"' in ran.err


def test_only_attempts_in_which_something_happened_are_kept(watch, tmp_path, attempts):
    path = write_small(tmp_path, id="idle")

    def script(author):
        yield
        write_small(tmp_path, id="worked")
        yield from author.reload()
        hand = author.input.right
        hand.place(((0.1, 0.02, 0.2), UPRIGHT))
        for hand.squeeze in [0.0] * 5 + [1.0] * 10 + [0.0] * 5:
            yield
        hand.valid = False
        write_small(tmp_path, id="last")
        yield from author.reload()

    watch(script, path)
    kept = {read_attempt(file).header.pack_id: file for file in attempts.iterdir()}
    assert sorted(kept) == ["last", "worked"]
    assert "grabbed" in [event.type for _, event in read_attempt(kept["worked"]).events]
    assert drillbay("replay", kept["worked"], "--verify").code == 0


def write_model(path, side):
    model = Gltf()
    texture = model.texture([[(int(1000 * side), 0, 0)]])
    coat = model.add("materials", pbrMetallicRoughness={"baseColorTexture": {"index": texture}})
    model.node(mesh=model.mesh(side * SQUARE, attributes={"TEXCOORD_0": SQUARE_UVS}, material=coat))
    return model.write(path).read_bytes()


def test_a_variants_base_and_models_are_watched_and_leave_nothing_on_the_gpu(
    watch, tmp_path, monkeypatch
):
    made, alive, assets = [], [], tmp_path / "assets"

    def counting(make):
        return lambda *given, **named: made.append(make(*given, **named)) or made[-1]

    for name in MAKERS:
        monkeypatch.setattr(moderngl.Context, name, counting(getattr(moderngl.Context, name)))
    write_model(assets / "first.glb", 0.05)
    write_small(tmp_path, assets=[{"id": "sign", "src": "first.glb"}])
    variant = tmp_path / "variant.json"
    variant.write_text('{"schema": 1, "base": "small.json", "set": {"id": "varied"}}')

    def count():
        alive.append(sum(not isinstance(each.mglo, moderngl.InvalidObject) for each in made))

    def script(author):
        yield
        count()
        content = write_model(assets / "first.glb", 0.06)
        yield from author.reload()
        assert author.packs[-1].source.files == (("first.glb", content),)
        count()
        write_small(tmp_path, assets=[{"id": "sign", "src": "second.glb"}])
        yield from author.until(lambda: 'there is no file "second.glb"' in author.said)
        content = write_model(assets / "second.glb", 0.07)
        yield from author.reload()
        assert author.packs[-1].source.files == (("second.glb", content),)
        count()

    ran, _ = watch(script, variant)
    assert ran.json["pack"] == "varied"
    assert alive == [alive[0]] * 3


def test_a_wearer_keeps_their_place_on_the_next_packs_floor():
    bench, room = small_pack().scene, load_mission(phase("BRIEFING", task("sign"))).pack.scene
    moving = Locomotion(bench)
    moving.change_scene(room)
    assert moving.rig[0] == (bench.spawn[0], 0.0, bench.spawn[2])


def test_a_window_keeps_the_viewers_place(x_display, tmp_path):  # noqa: F811
    path = write_small(tmp_path)
    with desktop_run(path, tmp_path, (160, 120), "--watch") as run:
        run.until(lambda: "Watching" in run.log(), "the watch to begin")
        run.play([("key", ("d", True)), ("key", ("d", False))])
        run.play([("key", ("h", True)), ("key", ("h", False))])
        run.until(lambda: run.events("hintUsed"), "the keys to be seen")
        write_small(tmp_path, id="second")
        run.until((tmp_path / "attempt-2.drill").exists, "the reload")
        run.play([("key", ("h", True)), ("key", ("h", False))])
        run.until(lambda: run.events("hintUsed", attempt="attempt-2.drill"), "a frame")
        assert run.finish()["pack"] == "second"
    first, second = (heads(tmp_path / f"attempt{n}.drill") for n in ("", "-2"))
    assert first[-1][0] > first[0][0]
    assert second[-1] == first[-1]


def heads(attempt):
    keys = attempt.with_suffix(".jsonl")
    assert drillbay("export", attempt, "--format", "input", "-o", keys).code == 0
    frames = map(json.loads, keys.read_text(encoding="utf-8").splitlines())
    return [frame["head"]["position"] for frame in frames if "position" in frame.get("head", ())]


@contextmanager
def headless(*words):
    command = [*COMMAND, "run", *map(str, words), "--headless", "--watch", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def log_until_waiting(process):
    said = ""
    while not (line := process.stderr.readline()).startswith(("Waiting", "Not reloaded")):
        assert line, said
        said += line
    return said


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
def test_headless_it_waits_on_a_broken_file_and_plays_each_good_save(tmp_path):
    path = tmp_path / "small.json"
    path.write_text('{"schema": 1, "steps": [')
    with headless(path, "--record", tmp_path / "a.attempt") as process:
        assert f"{path}:1" in log_until_waiting(process)
        write_small(tmp_path, id="first")
        assert "first: passed" in log_until_waiting(process)
        path.unlink()
        assert "there is no such file" in log_until_waiting(process)
        write_small(tmp_path, id="second")
        assert "second: passed" in log_until_waiting(process)
        process.send_signal(signal.SIGINT)
        result = json.loads(process.stdout.read())
        assert (process.wait(), result["pack"], result["outcome"]) == (0, "second", "passed")
    recorded = [read_attempt(tmp_path / f"a{n}.attempt").header.pack_id for n in ("", "-2")]
    assert recorded == ["first", "second"]


def test_a_name_that_leads_nowhere_is_not_waited_for(tmp_path):
    ran = drillbay("run", tmp_path / "nothing.json", "--headless", "--watch")
    assert (ran.code, "there is no such file" in ran.err) == (2, True)
