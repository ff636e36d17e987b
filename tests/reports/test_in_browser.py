"""The pages as Chromium lays them out and prints them."""

import re
from contextlib import closing
from pathlib import Path

import pytest

from tests.reports.takes import coached_team
from tests.support.small_pack import SMALL, small_pack

MARKUP = '"><img src=x onerror=document.title=1></bdi><script>document.title=1</script>{{7*7}}'
_OVERFLOWING = """() => {
  const page = document.querySelector('main').getBoundingClientRect();
  const scrolls = each => getComputedStyle(each.closest('table') || each).overflowX === 'auto';
  return [...document.querySelectorAll('main :not(svg *)')].filter(each => {
    const box = each.getBoundingClientRect();
    const margin = matchMedia('print').matches ? 1 : -1;
    const outside = box.left < page.left - margin || box.right > page.right + margin;
    return box.width && outside && !scrolls(each);
  }).map(each => each.outerHTML.slice(0, 80));
}"""
_LEFT_OF = """([selector, parts]) => {
  const texts = document.createTreeWalker(document.querySelector(selector), NodeFilter.SHOW_TEXT);
  while (texts.nextNode() && !texts.currentNode.data.includes(parts[0]));
  return parts.map(part => {
    const range = new Range(), at = texts.currentNode.data.indexOf(part);
    range.setStart(texts.currentNode, at);
    range.setEnd(texts.currentNode, at + part.length);
    return range.getBoundingClientRect().left;
  });
}"""


@pytest.fixture
def opened(chromium, report):
    """Reports, and opens the page. By the end, nothing else may have been asked for or refused."""
    asked, complaints = [], []
    with closing(chromium.new_page(viewport={"width": 1100, "height": 800})) as page:
        page.on("request", lambda request: asked.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))

        def open_report(*words):
            page.goto(Path(report(*words)["path"]).as_uri())
            page.evaluate("document.fonts.ready")
            return page

        yield open_report
    assert [url for url in asked if not url.startswith("data:") and "report.html" not in url] == []
    assert complaints == []


@pytest.fixture(scope="module")
def hostile(takes):
    """Markup in every text of a pack, a name and a note, and a word too long for any line."""
    texts = {"label": MARKUP, "title": MARKUP + "W" * 200}
    changes = {
        key: [each | {name: texts[name] for name in texts if name in each} for each in SMALL[key]]
        for key in ("objects", "zones", "steps")
    }
    pack = small_pack(title=texts["title"], **changes)
    return coached_team(takes / "hostile.attempt", pack, (MARKUP, "W" * 80, "\u202eالمدرّب"), MARKUP)


def assert_it_fits(page):
    for media, width in (("screen", 1100), ("screen", 380), ("print", 680)):
        page.emulate_media(media=media)
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(_OVERFLOWING) == [], (media, width)


def pages_printed(page):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4")))


@pytest.mark.parametrize("language", ["en", "ar"])
def test_markup_stays_text_and_a_long_word_fits(opened, hostile, small, language):
    for files, places in (
        ([hostile], ("h1", ".whose", "#instructor", "#timeline", ".against", ".visits")),
        ([hostile, small], ("h2", ".steps", ".attempts")),
    ):
        page = opened(*files, "--lang", language)
        assert page.locator("script, img[src=x], [onerror]").count() == 0
        assert page.title() != "1"
        for place in places:
            assert MARKUP in page.locator(place).first.text_content()
        assert_it_fits(page)


def test_a_tickets_markup_stays_text_and_its_map_fits(opened, facility):
    page = opened(facility)
    assert page.locator("#ticket h3").inner_text() == "Shed <i>one</i> circuit"
    assert page.locator("blockquote p").inner_text().startswith("<script>document.title=1</script>")
    assert_it_fits(page)


def test_arabic_runs_from_the_right_and_keeps_its_numbers_whole(opened, lockout):
    page = opened(lockout, "--lang", "ar")
    assert page.evaluate("getComputedStyle(document.body).direction") == "rtl"
    assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"] * 2
    result, title = (page.locator(each).bounding_box()["x"] for each in ("#result", "h1"))
    assert result < title
    under, limit, unit = page.evaluate(_LEFT_OF, ["#mistake-3", ["أقل من", "0.1", "بار"]])
    assert under > limit > unit
    name, number = page.evaluate(_LEFT_OF, [".whose", ["Trainee", "1"]])
    assert name < number
    first, *_, last = (bar.bounding_box()["x"] for bar in page.locator(".track i").all())
    assert first > last
    assert page.evaluate("[...document.images].every(image => image.naturalWidth === 800)")
    assert_it_fits(page)
    assert 2 <= pages_printed(page) <= 4


def test_a_class_of_200_is_one_small_page_that_prints(opened, small, team, altered, tmp_path):
    for number in range(200):
        altered(team if number % 4 else small, f"{number}", trainee=f"Trainee {number}")
    page = opened(tmp_path)
    assert page.locator(".attempts tbody tr").count() == 200
    assert "150 of 200" in re.sub("[\u2068\u2069]", "", page.locator(".steps").inner_text())
    assert (tmp_path / "report.html").stat().st_size < 300_000
    assert_it_fits(page)
    assert pages_printed(page) <= 20
