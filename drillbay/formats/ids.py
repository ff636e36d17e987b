"""Ids that must differ from one another, and the references to them."""

from drillbay.formats.fields import Value
from drillbay.formats.problems import quoted, suggestion

LONGEST_ID = 100


class Ids:
    """One id space. Each id belongs to a kind of thing, such as "zone"."""

    def __init__(self) -> None:
        self._claims: dict[str, tuple[str, Value]] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._claims

    def claim(self, value: Value, kind: str, default: str = "") -> str:
        """The id at `value`, or "" if it is unusable."""
        name = value.string(None) if value.given else default
        if name is None:
            return ""
        if not name.strip():
            value.error(f'missing. Give this {kind} an id, such as "my-{kind}".')
        elif name.startswith("@"):
            value.error('ids that start with "@" are the runtime\'s own. Choose another.')
        elif len(name) > LONGEST_ID:
            value.error(f"an id may have {LONGEST_ID} characters. Shorten it.")
        elif name in self._claims:
            other, first = self._claims[name]
            value.error(
                f"duplicate id {quoted(name)}: the {other} on line {first.node.line} has it. "
                "Rename one."
            )
        else:
            self._claims[name] = kind, value
            return name
        return ""

    def find(self, value: Value, *kinds: str) -> str:
        """The id that `value` refers to, or "" if it is absent or names none of `kinds`."""
        name = value.string(None)
        if name is None:
            return ""
        kind = self._claims[name][0] if name in self._claims else None
        if kind in kinds:
            return name
        wanted = " or ".join(filter(None, (", ".join(kinds[:-1]), kinds[-1])))
        near = suggestion(name, (id for id, claim in self._claims.items() if claim[0] in kinds))
        if kind is None:
            value.error(f"no {wanted} {quoted(name)}.{near or ' Add it, or correct the id.'}")
        else:
            value.error(f"no {wanted} {quoted(name)}: that is the id of the {kind}.{near}")
        return ""

    def find_all(self, value: Value, most: int, *kinds: str) -> dict[str, Value]:
        """The ids in a list, each with its place."""
        found = ((self.find(item, *kinds), item) for item in value.one_or_more(most))
        return {name: item for name, item in found if name}
