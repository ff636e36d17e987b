"""The rules that measure on the floor plan."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from drillbay.formats.facility.builds import BuildRule, Filter
from drillbay.formats.facility.layout import Item
from drillbay.scenario.grading.finding import SLACK, Finding, listed


def near(rule: BuildRule, items: Sequence[Item]) -> Finding:
    """For `spatial` and `coverage`."""
    subject, target = rule.filters
    subjects, apart = _to_nearest(subject, target, items)
    wanted, within = rule.mode == "within", apart <= rule.distance + SLACK
    having = f"{'a' if wanted else 'no'} {target} within {rule.distance:g} m"
    fault = f"{'No' if wanted else 'A'} {target} is within {rule.distance:g} m of"
    return _judged(subject, subjects, apart, within != wanted, f"has {having}", fault)


def spaced(rule: BuildRule, items: Sequence[Item]) -> Finding:
    [subject] = rule.filters
    subjects, apart = _to_nearest(subject, subject, items)
    sound = f"is at least {rule.distance:g} m from the next"
    fault = f"Another {subject} is closer than {rule.distance:g} m to"
    return _judged(subject, subjects, apart, apart < rule.distance - SLACK, sound, fault)


def _judged(
    subject: Filter,
    subjects: Sequence[Item],
    apart: NDArray[np.float64],
    wrong: NDArray[np.bool_],
    sound: str,
    fault: str,
) -> Finding:
    if not subjects:
        return Finding(True, f"There is no {subject}, so none can break this rule.")
    if not wrong.any():
        return Finding(True, f"Each {subject} {sound}.")
    failing = tuple(subjects[at].id for at in np.flatnonzero(wrong).tolist())
    measured = [
        f"{id} ({metres:.3f} m)" if metres < np.inf else id
        for id, metres in zip(failing, apart[wrong].tolist(), strict=True)
    ]
    return Finding(False, f"{fault} {listed(measured)}.", failing)


def _to_nearest(
    subject: Filter, target: Filter, items: Sequence[Item]
) -> tuple[list[Item], NDArray[np.float64]]:
    """The subjects, and how far each is from the nearest target that is not itself."""
    subjects, targets = (
        [item for item in items if each.matches(item)] for each in (subject, target)
    )
    if not (subjects and targets):
        return subjects, np.full(len(subjects), np.inf)
    # A tree cannot divide items that stand on one spot, so it holds each spot once.
    spots, counts = np.unique(_spots(targets), axis=0, return_counts=True)
    apart, nearest = KDTree(spots).query(_spots(subjects), k=2)
    finds_itself = np.array(list(map(target.matches, subjects))) & (counts[nearest[:, 0]] == 1)
    return subjects, np.where(finds_itself, apart[:, 1], apart[:, 0])


def _spots(items: Sequence[Item]) -> NDArray[np.float64]:
    return np.array([item.position[::2] for item in items], np.float64)
