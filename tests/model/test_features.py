import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import PolynomialFeatures

from xorjax.errors import InputError
from xorjax.model.features import parse_features
from xorjax.paint.typeset import typeset
from xorjax.views.parts.notation import notation

X = np.random.default_rng(0).normal(size=(20, 2))
expressions = st.recursive(
    st.sampled_from(["x1", "x2", "2", "0.5", "1e-9", "pi"]),
    lambda inner: (
        st.builds("({}{}{})".format, inner, st.sampled_from(["+", "-", "*", "/", "**"]), inner)
        | st.builds("{}({})".format, st.sampled_from(["-", "sin", "abs", "sqrt", "log", "relu"]), inner)
        | st.builds("max({},{})".format, inner, inner)
    ),
    max_leaves=8,
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x1*x2", X[:, 0] * X[:, 1]),
        ("X1^2 + x2²", (X**2).sum(1)),
        ("max(0,x1+x2-1)", np.maximum(0, X.sum(1) - 1)),
        ("-x1**2/2", -(X[:, 0] ** 2) / 2),
        ("3", np.full(20, 3)),
    ],
)
def test_values(text, expected):
    (feature,) = parse_features(text, 2)
    assert feature(X) == pytest.approx(expected)


def test_poly_agrees_with_scikit_learn():
    ours = np.column_stack([feature(X) for feature in parse_features("poly(4)", 2)])
    assert ours == pytest.approx(PolynomialFeatures(4, include_bias=False).fit_transform(X))


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os').getcwd()",
        "x1.real",
        "[x1]",
        "lambda: 1",
        "'a'",
        "x3",
        "x1 if x2 else 0",
        "max(x1)",
        "poly(0)",
        "poly(9999)",
        "2*poly(2)",
        "",
        "x1,,x2",
        "x1 # x2",
        "-" * 100 + "x1",
        "(" * 900 + "x1" + ")" * 900,
        "x1," * 1000,
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(InputError):
        parse_features(text, 2)


@given(st.text("x12+-*/^(),. 09emaxpoly_[]'\\\n\0") | st.text())
def test_any_text_parses_or_is_refused(text):
    with contextlib.suppress(InputError):
        assert all(feature(X).shape == (20,) for feature in parse_features(text, 2))


@given(expressions)
def test_every_expression_is_typeset_and_never_infinite(text):
    (feature,) = parse_features(text, 2)
    assert not np.isinf(feature(X)).any()
    assert typeset((notation(feature, as_factor=True),), 30, 400, "Inter").width > 0


@pytest.mark.parametrize(
    ("text", "shown"),
    [("x1*x2", "x₁x₂"), ("x1**2+x2**2", "(x₁² + x₂²)"), ("x1-(x2-1)", "(x₁ − (x₂ − 1))"), ("x1/2*x2", "(x₁/2)x₂")],
)
def test_notation_keeps_the_meaning(text, shown):
    assert str(notation(parse_features(text, 2)[0], as_factor=True)) == shown
