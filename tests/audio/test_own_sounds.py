"""An author's files. libsndfile wrote those in files/: 0.5 s of 880 Hz, 22,050 samples a second."""

import io
import json
import random
import wave
from pathlib import Path

import numpy as np
import pytest

from drillbay.devices.audio.cues import RATE
from drillbay.devices.audio.decoding import samples_of
from drillbay.errors import UnusableError
from drillbay.formats.loading import load_pack, load_source
from drillbay.formats.sound_length import length_of
from tests.support.command_line import drillbay
from tests.support.facilities import LAYOUT, step
from tests.support.listening import Listener, bursts, pitch

KEY = "org:acme/siren"


def wav(seconds=0.5, rate=44_100, channels=2):
    tone = 16_000 * np.cos(2.0 * np.pi * 880.0 * np.arange(round(seconds * rate)) / rate)
    with wave.open(content := io.BytesIO(), "wb") as file:
        file.setparams((channels, 2, rate, 0, "NONE", ""))
        file.writeframes(np.repeat(tone, channels).astype("<i2").tobytes())
    return content.getvalue()


FILES = {"wav": wav()} | {
    path.suffix[1:]: path.read_bytes()
    for path in sorted((Path(__file__).parent / "files").iterdir())
}


def write(folder, content, name="siren.wav", *, in_layout=False, more=(), **fields):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(content)
    sounds = {"sounds": [{"key": KEY, "src": name, **fields}, *more]}
    ending = {"seconds": 2} if fields.get("loop") else {"kind": "auto-advance-on-sound-end"}
    steps = [step("hear", "audio_cue", audio={"soundKey": KEY, "cueCompletion": ending})]
    top = {"schema": "facility", "layout": "site.json", "steps": steps}
    (folder / "site.json").write_text(json.dumps(LAYOUT | (sounds if in_layout else {})))
    (path := folder / "drill.json").write_text(json.dumps(top | ({} if in_layout else sounds)))
    return str(path)


def errors(path):
    ran = drillbay("check", path, "--json")
    assert ran.code == 2
    return [f"{each['where']}: {each['message']}" for each in ran.json["files"][0]["problems"]]


@pytest.mark.parametrize("suffix", FILES)
def test_a_step_waits_exactly_as_long_as_the_file_plays(tmp_path, suffix):
    path = write(tmp_path, FILES[suffix], f"siren.{suffix.upper()}")
    assert drillbay("check", path).code == 0
    pack = load_pack(path).pack
    samples = samples_of(pack.procedure.sounds[KEY])
    assert (pack.steps[0].goal.seconds, len(samples)) == (0.5, RATE // 2)
    assert pitch(samples) == pytest.approx(880, abs=2)
    assert np.abs(samples[RATE // 10 : -RATE // 10]).max() == pytest.approx(0.5, abs=0.04)


def test_a_layouts_loop_plays_with_no_seam_from_what_an_attempt_keeps(tmp_path, monkeypatch):
    path = write(tmp_path, wav(), "assets/siren.wav", in_layout=True, src="siren.wav", loop=True)
    source = load_pack(path).pack.source
    (tmp_path / "assets/siren.wav").unlink()
    listener = Listener(monkeypatch)
    listener.begin(load_source(source).pack)
    sound = listener.hear(1.5)
    assert bursts(sound).tolist() == [[0.0, 1.5]]
    tone = 0.5 * 16_000 / 32_768 * np.cos(2.0 * np.pi * 880.0 * np.arange(len(sound)) / RATE)
    assert sound == pytest.approx(tone, abs=0.001)


def test_tags_and_a_size_left_open_do_not_change_the_length():
    cover = b"ID3\x04\0\0\0\0\x02\x00" + b"\xff\xfb\x90\x00" * 64
    piped = FILES["wav"][:40] + b"\xff" * 4 + FILES["wav"][44:]
    noted = FILES["wav"][:36] + b"LIST\x03\0\0\0abc\0" + FILES["wav"][36:]
    tagged = cover + FILES["mp3"] + b"TAG" + b"\xff" * 125
    assert {length_of(each).seconds for each in (piped, noted, tagged, cover + FILES["flac"])} == {
        0.5
    }


def test_an_mp3_with_no_summary_is_counted_frame_by_frame():
    # MPEG-1 frames of 1152 samples at 48 kHz: 96 bytes at 32 kbit/s, and 960 at 320.
    quiet, loud = b"\xff\xfb\x14\xc0".ljust(96, b"\0"), b"\xff\xfb\xe4\xc0".ljust(960, b"\0")
    assert length_of(quiet * 50 + loud * 50) == (115_200, 48_000)


@pytest.mark.parametrize("suffix", FILES)
def test_check_names_a_file_that_was_cut_short(tmp_path, suffix):
    (error,) = errors(write(tmp_path, FILES[suffix][:-900], f"siren.{suffix}"))
    assert "drill.json:1: sounds[0].src: " in error
    assert "damaged" in error


def test_a_file_that_cannot_be_decoded_fails_check_and_is_silent_in_a_run(
    tmp_path, monkeypatch, capsys
):
    path = write(tmp_path, FILES["flac"][:42] + bytes(5000), "siren.flac")
    assert "none of it can be decoded" in errors(path)[0]
    listener = Listener(monkeypatch)
    listener.begin(load_pack(path).pack)
    assert not listener.hear(0.3).any()
    assert "Until then it is silent" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "fields", "words"),
    [
        (b"", {}, "it is no sound that can be played"),
        (b"<html>Not found</html>", {}, "it is no sound that can be played"),
        (wav(0.0), {}, "it holds no sound"),
        (wav(1.0, rate=100), {}, "it has 100 samples a second"),
        (wav(301.0, 4000, 1), {}, "it lasts 301 s, and the limit is 300 s"),
        (FILES["wav"][:20] + b"\x31" + FILES["wav"][21:], {}, "Save it as PCM"),
        (FILES["ogg"].replace(b"\x01vorbis", b"OpusHea"), {}, "not Vorbis"),
        (b"", {"src": "gone.wav"}, 'there is no file "gone.wav"'),
        (b"", {"src": "site.json"}, "is no sound file"),
        (wav(), {"more": [{"key": KEY, "src": "siren.wav"}]}, "another sound has the key"),
        (wav(), {"more": [{"key": "doorbell", "src": "siren.wav"}]}, 'Give "org:doorbell"'),
        (wav(), {"more": [{"key": "org:x"}]}, "sounds[1].src: missing"),
        (
            wav(290.0, 4000, 1),
            {"more": [{"key": f"org:{n}", "src": "siren.wav"} for n in range(3)]},
            "1160 s together",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_sound_gets_one_error(tmp_path, content, fields, words):
    (error,) = errors(write(tmp_path, content, **fields))
    assert words in error


@pytest.mark.parametrize("suffix", FILES)
def test_a_spoilt_header_gives_a_length_or_an_error(suffix):
    chance, lengths = random.Random(0), []
    for _ in range(300):
        content = bytearray(FILES[suffix][: chance.choice((None, chance.randrange(1, 200)))])
        for _ in range(3):
            content[chance.randrange(min(len(content), 200))] = chance.randrange(256)
        try:
            lengths.append(length_of(bytes(content)).seconds)
        except UnusableError:
            lengths.append(None)
    assert {None, 0.5} <= set(lengths)
    assert all(length is None or length > 0.0 for length in lengths)
