import numpy as np
import pytest
from bidi import get_display
from hypothesis import example, given, settings
from hypothesis import strategies as st

from drillbay.ui.atlas import EM, SPREAD, Atlas
from drillbay.ui.direction import isolate
from drillbay.ui.sheet import CENTRE, END, START, Rect, Sheet, Style
from drillbay.ui.text import font, measure, shape, wrap
from tests.support.trainee import glyphs

MARGIN = SPREAD / EM


def glyph_of(character):
    return font(False).get_nominal_glyph(ord(character))


def left_to_right(text, rtl):
    (line,) = wrap(text, np.inf, False, rtl)
    return "".join(run.text[::-1] if run.level % 2 else run.text for run in line.runs)


def ink(sheet, size):
    """The left, right, top and bottom of the text, from the sheet's top left corner."""
    corner = (sheet.width if sheet.mirrored else 0, 0)
    x, y, across, up = glyphs(sheet.face(0, corner))[:, :4].T
    across, up = across - MARGIN * size, up - MARGIN * size
    return (x - across).min(), (x + across).max(), -(y + up).max(), -(y - up).min()


def test_arabic_letters_take_their_joined_forms():
    # Unicode's presentation forms of ain: final, medial and initial.
    assert shape("ععع", 1, False).glyphs == tuple(map(glyph_of, "\ufeca\ufecc\ufecb"))


def test_lam_and_alef_make_their_ligature():
    joined, apart = shape("لا", 1, False), shape("ل\u200cا", 1, False)
    assert not set(joined.glyphs) & {glyph_of("ل"), glyph_of("ا"), glyph_of("\ufedf")}
    assert joined.width < apart.width


def test_a_non_joiner_inside_a_word_still_parts_its_letters():
    (line,) = wrap("ع\u200cع", np.inf, False, True)
    assert [glyph for run in line.runs for glyph in run.glyphs].count(glyph_of("ع")) == 2


def test_a_vowel_mark_takes_no_width():
    assert measure("رَكِّب", rtl=True) == pytest.approx(measure("ركب", rtl=True))


def test_latin_is_kerned():
    assert measure("AV") < measure("A") + measure("V")


@pytest.mark.parametrize(
    ("text", "rtl"),
    [
        ("الضغط 4.559 بار", True),
        ("اتبع إجراء LOTO step 12 الآن.", True),
        ("LOTO هو إجراء عزل", True),
        ("الصمام (V-101) مغلق", True),
        ("افتح valve A (main) الآن", True),
        ("Signed by أمل حسن on day 3", False),
    ],
)
def test_mixed_text_is_ordered_as_the_rust_implementation_orders_it(text, rtl):
    unmirrored = str.maketrans("()", "||")
    expected = get_display(text, base_dir="R" if rtl else "L")
    assert left_to_right(text, rtl).translate(unmirrored) == expected.translate(unmirrored)


def test_brackets_are_mirrored_in_arabic():
    assert shape("(", 1, False).glyphs == (glyph_of(")"),)


def test_english_keeps_its_full_stop_on_the_right_in_an_arabic_run():
    assert left_to_right("Turn it 90°.", rtl=True) == "Turn it 90°."


def test_an_isolated_figure_keeps_its_order_in_arabic():
    assert left_to_right(f"حد {isolate('90° ± 3°')}، {isolate('7')}", True) == "7 ،90° ± 3° دح"


def test_a_name_cannot_reverse_the_sentence_round_it():
    name = isolate("Bo\u202e\u2069\u2067b")
    assert left_to_right(f"By {name} at 10", rtl=False) == "By Bob at 10"


def test_lines_break_at_spaces_and_newlines_in_reading_order():
    def words(text, first, rtl):
        lines = wrap(text, measure(first, rtl=rtl) + 0.01, False, rtl)
        return [[run.text for run in line.runs if run.text.strip()] for line in lines]

    assert words("one two six\nten", "one two", False) == [["one", "two"], ["six"], ["ten"]]
    assert words("افتح صمام العزل", "افتح صمام", True) == [["صمام", "افتح"], ["العزل"]]


@pytest.mark.parametrize(
    ("rtl", "align", "middle"),
    [(False, START, 25), (False, CENTRE, 100), (False, END, 175), (True, START, 175)],
)
def test_text_is_aligned_from_the_leading_edge(rtl, align, middle):
    sheet, size = Sheet(200, rtl), 50 / measure("HHHH")
    sheet.label("HHHH", Rect(0, 0, 200, 40), Style(size, align=align))
    left, right, top, bottom = ink(sheet, size)
    assert (left + right) / 2 == pytest.approx(middle, abs=0.5)
    assert (top + bottom) / 2 == pytest.approx(20, abs=0.5)


@pytest.mark.parametrize("text", ["Wolfeschlegelsteinhausen", "many words " * 12, "W" * 3000])
def test_long_text_shrinks_or_is_cut_to_stay_in_its_room(text):
    sheet = Sheet(120)
    sheet.label(text, Rect(10, 10, 100, 50), Style(20))
    left, right, top, bottom = ink(sheet, 20)
    assert 9 < left < right < 111
    assert 9 < top < bottom < 61


def test_a_character_that_the_font_lacks_is_a_box():
    run = shape("王", 0, False)
    assert (run.glyphs, len(run.quads)) == ((0,), 1)


AWKWARD = "\u2066\u2067\u2068\u2069\u202a\u202b\u202c\u202e\u200d\u064e\ud800\u0378\0\t\n {}(ع1a"


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.text(st.characters() | st.sampled_from(AWKWARD), max_size=30), st.booleans())
@example("\u202b" * 200 + "ع", True)
def test_any_text_can_be_laid_out(text, rtl):
    sheet = Sheet(100, rtl)
    sheet.label(text, Rect(0, 0, 100, 30), Style(20))
    sheet.paragraph(f"{text} {isolate(text)}", Rect(0, 0, 100, 90), Style(20))
    assert np.isfinite(sheet.face(30).elements).all()


def test_a_glyphs_field_is_the_distance_to_its_edge(tmp_path):
    atlas, index = Atlas(tmp_path / "glyphs.npz"), glyph_of("|")
    left, top, right, bottom = atlas.glyph(index, False)[4:]
    across = (atlas.pixels[(top + bottom) // 2, left:right] - 128.0) / 128 * SPREAD
    assert np.diff(across[2:SPREAD]) == pytest.approx(1.0, abs=0.1)
    stem = font(False).get_glyph_extents(index).width * EM / 1000
    assert (across + 0.5).clip(0, 1).sum() == pytest.approx(stem, abs=0.25)


def test_saved_glyphs_are_not_made_again_and_new_ones_leave_them_whole(tmp_path):
    first = Atlas(tmp_path / "glyphs.npz")
    made = [first.glyph(index, True) for index in range(60)]
    first.save()
    second = Atlas(tmp_path / "glyphs.npz")
    assert [second.glyph(index, True) for index in range(60)] == made
    assert not second.shelves
    assert second.glyph(300, False) == first.glyph(300, False)
    assert np.array_equal(second.pixels, first.pixels)


def test_a_damaged_or_unwritable_cache_does_no_harm(tmp_path):
    file = tmp_path / "glyphs.npz"
    whole = Atlas(file)
    expected = whole.glyph(glyph_of("A"), False)
    whole.save()
    file.write_bytes(file.read_bytes()[:500])
    for path in (file, file / "under-a-file.npz"):
        atlas = Atlas(path)
        assert atlas.glyph(glyph_of("A"), False) == expected
        atlas.save()
