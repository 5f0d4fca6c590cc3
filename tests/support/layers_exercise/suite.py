import numpy as np
import pytest

from grader.checks import together, value_of


def test_spread_of_a_table(student, rng):
    student.spread.given(rng.normal(size=(5, 3))).agrees_with(lambda X: X.std(axis=0))


def test_scaler_fit_sets_both(student, rng):
    model, X = student.Scaler(), rng.normal(size=(5, 3))
    model.fit(X)
    model.mean_.equals(X.mean(axis=0))
    model.scale_.matches_reference()


@pytest.mark.edge
def test_scaler_fit_returns_the_model(student, rng):
    student.Scaler().fit.given(rng.normal(size=(4, 2))).returns_self()


@pytest.mark.edge
def test_scaler_fit_keeps_two_models_apart(student, rng):
    first, second, X = student.Scaler(), student.Scaler(), rng.normal(size=(4, 2))
    first.fit(X)
    second.fit(X + 1)
    together(first.mean_, second.mean_).equals((X.mean(axis=0), X.mean(axis=0) + 1))


def test_scaler_transform_new_rows(student, rng):
    for width in (2, 3):
        model, (X, new) = student.Scaler(width=width), rng.normal(size=(2, 5, 3))
        model.fit(X)
        model.transform.given(new).returns(width * (new - X.mean(axis=0)) / X.std(axis=0))


def test_square_forward_squares(student, rng):
    student.Square().forward.given(rng.normal(size=3)).agrees_with(np.square)


def test_square_backward_uses_the_last_input(student, rng):
    layer, (x, gradient) = student.Square(), rng.normal(size=(2, 3))
    layer.forward(x + 1)
    layer.forward(x)
    layer.backward.given(gradient).returns(2 * x * gradient)


def test_chain_init_keeps_the_layers(student):
    chain = student.Chain([student.Square(), student.Square(), student.Square()])
    chain.layers[2].name.equals("Square")
    assert value_of(chain.depth) == 3


def test_chain_forward_goes_through_all(student, rng):
    x, chain = rng.normal(size=3), student.Chain([student.Square(), student.Square()])
    chain.forward.given(x).returns(x**4)
    chain.layers = [student.Square()]
    chain.forward.given(x).returns(x**2)


def test_chain_backward_multiplies(student, rng):
    x, chain = rng.normal(size=3), student.Chain([student.Square(), student.Square()])
    chain.backward.given(chain.forward(x)).returns(4 * x**7)
