import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drillbay.formats import jsonc
from drillbay.formats.problems import FileProblems, Report


def plain(node):
    if isinstance(node.value, dict):
        return {key: plain(member) for key, member in node.value.items()}
    return [plain(item) for item in node.value] if isinstance(node.value, list) else node.value


def parse(text):
    report = Report("a.json")
    node = jsonc.parse(text, report)
    report.raise_errors()
    return node


def complaints(text):
    with pytest.raises(FileProblems) as caught:
        parse(text)
    return str(caught.value).splitlines()


TEXTS = st.text('a "\\/*,:}\n\t\0é\u2028ض😀')
VALUES = st.recursive(
    st.none() | st.booleans() | TEXTS | st.floats(allow_nan=False, allow_infinity=False),
    lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner),
    max_leaves=12,
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(VALUES, st.sampled_from([None, 2]), st.booleans())
def test_plain_json_reads_as_the_standard_library_reads_it(value, indent, escaped):
    text = json.dumps(value, indent=indent, ensure_ascii=escaped)
    assert plain(parse(text)) == json.loads(text)


def test_comments_and_trailing_commas_are_skipped_but_not_inside_text():
    text = '/* a\n b */ {"url": "https://x/*y*/", // note "\n "list": [1, 2,], /**/ } // end'
    assert plain(parse(text)) == {"url": "https://x/*y*/", "list": [1, 2]}


def test_each_value_knows_its_line():
    members = parse('{\n/* one\n two */ "a": 1,\n"b": [\n2,\n\n3]}').value
    assert (members["a"].line, members["b"].line) == (3, 4)
    assert [item.line for item in members["b"].value] == [5, 7]


def test_duplicate_keys_and_non_finite_numbers_are_all_reported_with_their_places():
    found = complaints('{"a": 1,\n"a": 2,\n"b": [NaN, {"c": -Infinity}],\n"d": 1e999}')
    assert [line.split(": ")[:2] for line in found] == [
        ["a.json:2", "a"],
        ["a.json:3", "b[0]"],
        ["a.json:3", "b[1].c"],
        ["a.json:4", "d"],
    ]
    assert "first given on line 1" in found[0]
    assert all("not a finite number" in line for line in found[1:])


@pytest.mark.parametrize(
    ("text", "where", "cause"),
    [
        ('{"a": 1\n\n"b": 2}', "a.json:1", "expected a comma"),
        ('{"a": [1,\n2}', "a.json:2", "expected ] to close the bracket on line 1"),
        ('{\n"a": {', "a.json:2", "found the end"),
        ("{\n'a': 1}", "a.json:2", "double quotes"),
        ('{"a": “b”}', "a.json:1", "straight double quotes"),
        ('{"a": "b\n"}', "a.json:1", "not closed on its line"),
        ('{"a": "C:\\packs"}', "a.json:1", "unknown escape"),
        ('{"a" 1}', "a.json:1", "expected a colon"),
        ('{"a": True}', "a.json:1", "lower case"),
        ('{"a": red}', "a.json:1", "double quotes"),
        ('{"a": .5}', "a.json:1", "not a JSON number"),
        ("[1,,2]", "a.json:1", "expected a value"),
        ("{}\n{}", "a.json:2", "follows the end"),
        ("{\n/* open", "a.json:2", "never closed"),
        (" // nothing", "a.json", "empty"),
    ],
)
def test_broken_syntax_names_its_line_and_cause(text, where, cause):
    [found] = complaints(text)
    assert found.startswith(f"{where}: ")
    assert cause in found


def test_nesting_is_read_up_to_its_limit_and_refused_past_it():
    deepest = "[" * jsonc.DEEPEST + "]" * jsonc.DEEPEST
    assert plain(parse(deepest)) == json.loads(deepest)
    assert "nested deeper" in complaints(f"[{deepest}]")[0]
    assert "nested deeper" in complaints('{"a":' * 1_000_000)[0]


def test_too_many_values_are_refused():
    assert "limit of 500,000 values" in complaints("[" + "0," * jsonc.MOST_VALUES + "]")[0]


def test_a_flood_of_errors_is_cut_short():
    found = complaints("[" + "NaN," * 5000 + "]")
    assert len(found) == 201
    assert "stopped after 200 errors" in found[-1]
