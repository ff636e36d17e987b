import ast
import math
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from trimesh import transformations

from drillbay import kernels
from drillbay.kernels import scalar
from drillbay.kernels.rotation import from_euler, rotate, turn_between, turned

angles = st.floats(-1000, 1000)
triples = st.tuples(*[st.floats(-3, 3)] * 3)


@given(angles)
def test_sine_and_cosine_match_the_c_library(angle):
    assert scalar.sin_cos(angle) == pytest.approx((math.sin(angle), math.cos(angle)), abs=1e-15)


@given(angles.filter(bool), angles)
def test_atan2_matches_the_c_library(y, x):
    assert scalar.atan2(y, x) == pytest.approx(math.atan2(y, x), abs=2e-15)


@given(st.floats(-600, 600))
def test_exp_and_log_match_the_c_library(power):
    assert scalar.exp(power) == pytest.approx(math.exp(power), rel=1e-15)
    assert scalar.log(math.exp(power)) == pytest.approx(power, rel=1e-15, abs=1e-15)


@given(triples, triples)
def test_euler_angles_are_intrinsic_xyz(euler, point):
    expected = transformations.euler_matrix(*euler, "rxyz")[:3, :3] @ point
    assert rotate(from_euler(euler), point) == pytest.approx(expected, abs=1e-12)


@given(triples, triples)
def test_the_turn_between_two_orientations_leads_from_one_to_the_other(first, second):
    start, end = from_euler(first), from_euler(second)
    turn = turn_between(start, end)
    assert np.linalg.norm(turn) <= math.pi + 1e-12
    assert abs(np.dot(turned(start, turn), end)) == pytest.approx(1.0, abs=1e-12)


def test_the_simulation_calls_no_function_that_c_libraries_round_differently():
    varying = {"sin", "cos", "tan", "exp", "log", "pow", "atan2", "acos", "asin", "linalg"}
    package = Path(kernels.__file__).parent.parent
    found = [
        f"{path.name}:{node.lineno}"
        for folder in ("kernels", "systems", "scenario", "sim", "formats")
        for path in (package / folder).glob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in varying
        if isinstance(node.value, ast.Name) and node.value.id in ("math", "np")
    ]
    assert found == []


def test_kernels_import_nothing_but_numpy_numba_and_each_other():
    # llvmlite is numba's own back end, in which its intrinsics are written.
    allowed = {"numpy", "numba", "llvmlite", *sys.stdlib_module_names}
    for path in Path(kernels.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                assert {alias.name.split(".")[0] for alias in node.names} <= allowed, path
            elif isinstance(node, ast.ImportFrom):
                # The cache's fingerprint follows imports of this one form.
                own = node.module.startswith("drillbay.kernels.")
                assert own or node.module.split(".")[0] in allowed, path
