import numpy as np
import pytest
from sklearn.svm import SVC

from tests.support.lessons import with_every_right_answer

ANIMALS, KIND = np.array([[3, 0], [1, 1], [-1, -1], [0, -4]]), np.array([1, 1, -1, -1])


def test_the_sweep_by_hand(lesson):
    svm = lesson("24_svm")
    K = ANIMALS @ ANIMALS.T + 1
    alpha = svm.reference.fit(K, KIND, n_sweeps=1)
    for i, (x1, x2) in enumerate(ANIMALS):
        score = K[i, :i] @ (alpha * KIND)[:i]
        row = f"| ({x1}, {x2}) | {score:g} | {1 - KIND[i] * score:g} | {K[i, i]} | {alpha[i]:g}"
        assert row in svm.text


def test_the_numbers_in_the_lesson(lesson):
    svm = lesson("24_svm")
    ours, K = svm.reference, ANIMALS @ ANIMALS.T + 1
    alpha = ours.fit(K, KIND)

    assert alpha * KIND @ np.c_[ANIMALS, np.ones(4)] == pytest.approx([0.5, 0.5, 0])
    svm.quotes(
        *(ours.margin(ANIMALS, KIND, np.array(w), 0) for w in ([1, 3], [1, 1])),
        *alpha,
        ours.duality_gap(K, KIND, ours.fit(K, KIND, n_sweeps=1), 1),
        0.01,  # The agreement that the next test holds to.
    )


def test_on_the_wines_the_reference_equals_scikit_learn(lesson):
    svm = lesson("24_svm")
    ours, wines = svm.reference, svm.figure
    X, y, straight, curved = (wines[name] for name in ("X", "y", "straight", "curved"))
    K = ours.rbf_kernel(X, X, 0.5) + 1
    linear, scores = ours.fit(X @ X.T + 1, y) * y, K @ (ours.fit(K, y) * y)

    assert (wines["C"], wines["GAMMA"], wines["SWEEPS"][-1]) == (1, 0.5, 100)
    assert linear @ X == pytest.approx(straight.coef_[0], abs=5e-7)
    assert linear.sum() == pytest.approx(straight.intercept_[0], abs=5e-7)
    assert scores == pytest.approx(curved.decision_function(X), abs=0.01)
    assert (np.sign(scores) == curved.predict(X)).all()
    assert f"labels {(straight.predict(X) == y).sum()} of the {len(y)} " in svm.text
    assert f"labels {(np.sign(scores) == y).sum()}." in svm.text


def test_with_its_own_intercept_held_at_zero_svc_finds_the_same_scores(lesson):
    ours, rng = lesson("24_svm").reference, np.random.default_rng(0)
    X, y = rng.normal(size=(15, 3)), np.resize([1, -1, -1], 15)
    K = ours.rbf_kernel(X, X, 0.5) + 1
    # Each row has a mirror image of the other class, so by symmetry SVC's intercept is 0.
    mirrored = np.block([[K, -K], [-K, K]])
    library = SVC(kernel="precomputed", C=0.5, tol=1e-8).fit(mirrored, np.r_[y, -y])

    scores = K @ (ours.fit(K, y, C=1, n_sweeps=300) * y)
    assert scores == pytest.approx(library.decision_function(mirrored[:15]), abs=1e-5)


@with_every_right_answer("24_svm")
def test_the_things_to_try(lesson, answer):
    tried = lesson("24_svm", answer)
    (_, n_vectors), _, _, change, *_ = tried.printed()
    assert change == 0
    tried.answers_quote(178 - n_vectors)
