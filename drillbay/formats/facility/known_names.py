"""Warns of a name in a build's rule that looks mistaken. Many rules pass where nothing matches."""

from collections.abc import Collection
from difflib import get_close_matches

from drillbay.formats.equipment.catalogue import builtin_types
from drillbay.formats.facility.decor.connectors import STYLES
from drillbay.formats.facility.decor.looks import builtin_decorations, builtin_signs
from drillbay.formats.facility.layout import CONNECTOR, SIGN, Layout
from drillbay.formats.fields import Value
from drillbay.formats.problems import quoted, suggestion

_NEARLY = 0.8  # alike, by difflib's ratio: any other name may be of something yet to be made
_KINDS = {"equipmentType": "decorationType", "decorationType": "equipmentType"}


class KnownNames:
    def __init__(self, layout: Layout) -> None:
        items = layout.items
        self._spaces = [space.id for space in layout.spaces]
        self._known: dict[str, Collection[str]] = {
            "equipmentType": {*builtin_types(), *(i.type for i in items if not i.decoration)},
            "decorationType": {
                *(*builtin_decorations(), SIGN, CONNECTOR),
                *(item.type for item in items if item.decoration),
            },
            "signType": {*builtin_signs(), *(item.sign for item in items)},
            "tag": {tag for item in items for tag in item.tags},
            "style": {*STYLES, *(item.style for item in items)},
        }

    def check(self, key: str, value: Value) -> None:
        if not isinstance(name := value.node.value, str) or not name:
            return
        if key == "space":
            if name not in self._spaces:
                mend = suggestion(name, self._spaces)
                value.warn(f"the layout has no space {quoted(name)}.{mend}")
        elif name in self._known[key]:
            return
        elif (other := _KINDS.get(key)) and name in self._known[other]:
            value.warn(f"nothing here is of that {key}. Did you mean {quoted(other)} for the key?")
        elif meant := _meant(name, self._known[key], numbered=key == "tag"):
            value.warn(f"nothing is called {quoted(name)}. Did you mean {quoted(meant)}?")


def _meant(name: str, known: Collection[str], numbered: bool) -> str | None:
    """Tags often differ by one sign on purpose, as "row-a" and "row-b" do."""
    word, folded = name.casefold(), {each.casefold(): each for each in sorted(known)}
    if numbered:
        folded = {k: v for k, v in folded.items() if k == word or k[:-1] != word[:-1]}
    near = get_close_matches(word, folded, 1, _NEARLY)
    near = near or sorted((each for each in folded if each.endswith(f"_{word}")), key=len)
    return folded[near[0]] if near else None
