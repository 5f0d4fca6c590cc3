"""The course's estimators keep scikit-learn's conventions, and agree with its own."""

import pickle

import numpy as np
import pytest
from sklearn.base import is_classifier, is_regressor
from sklearn.datasets import load_breast_cancer, load_diabetes, load_wine
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import adjusted_rand_score, r2_score
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import scale
from sklearn.utils import get_tags
from sklearn.utils.estimator_checks import check_estimator

from grader.authoring.leaks import tasks_given_away
from grader.course.catalog import PACKAGE
from grader.marking.reference import Reference
from tests.support.commands import ROOT
from tests.support.library import COURSE, HOMES, answered, library_of

pytestmark = pytest.mark.filterwarnings("ignore")

# docs/library.md gives the reasons.
SKIPPED = {
    "Lasso": "check_non_transformer_estimators_n_iter",
    "ElasticNet": "check_non_transformer_estimators_n_iter",
    "KMeans": "check_transformer_n_iter",
    "KMeansPlusPlus": "check_transformer_n_iter",
}
CHECKED_ON_EVERY_COMMIT = ("Ridge", "Lasso", "ID3Classifier", "KMeans", "PCA", "MultinomialNB")
# The least share of the same labels, or the least R² of one's predictions against the other's.
AGREEMENT = dict.fromkeys(HOMES, 0.9) | dict.fromkeys(
    ("LinearRegression", "Ridge", "Lasso", "ElasticNet", "DecisionTreeRegressor", "PCA", "KMeans",
     "LogisticRegression", "SoftmaxRegression", "KNeighborsClassifier", "GaussianNB",
     "MultinomialNB", "GaussianMixture"), 0.9999,
) | {"GradientDescentRegressor": 0.99, "ID3Classifier": 0.8, "C45Classifier": 0.8}  # fmt: skip
MOST_ANSWERS = max(len(each.other_answers) for each in COURSE.exercises)


@pytest.fixture(scope="module")
def references(tmp_path_factory):
    return answered(tmp_path_factory.mktemp("references"))


@pytest.fixture
def library(references):
    with library_of(references) as library:
        yield library


@pytest.fixture(scope="module", params=range(MOST_ANSWERS))
def other_answers(request, tmp_path_factory):
    def choose(exercise):
        return exercise.other_answers[request.param % len(exercise.other_answers)]

    return answered(tmp_path_factory.mktemp("others"), choose)


def with_settings(model, **settings):
    return model.set_params(**{k: v for k, v in settings.items() if k in model.get_params()})


def assert_passes_the_estimator_checks(model):
    """On small settings, since the checks fit it about sixty times."""
    with_settings(model, max_depth=2, depth=2, num_leaves=4, max_features=1.0)
    with_settings(model, max_iter=min(getattr(model, "max_iter", 50), 50))
    if hasattr(model, "n_estimators"):
        with_settings(model, n_estimators=2, learning_rate=0.7)
    results = check_estimator(model, on_fail=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    name = type(model).__name__
    assert list(failed) == ([SKIPPED[name]] if name in SKIPPED else []), failed
    assert {r["check_name"] for r in results if r["status"] == "skipped"} <= {
        "check_array_api_input"
    }


def assert_agrees_with_its_counterpart(kind, load_classes=load_wine, enough=1.0):
    model = with_settings(kind(**kind.when_compared), random_state=0, n_clusters=3)
    X, y = (load_diabetes if is_regressor(model) else load_classes)(return_X_y=True)
    X, inputs = scale(X), get_tags(model).input_tags
    X = X.round() if inputs.categorical else X - X.min() if inputs.positive_only else X
    y = scale(y) if is_regressor(model) else np.array(["pear", "fig", "apple"])[y]
    X, X_new, y, _ = train_test_split(X, y, random_state=0)
    theirs, yours = model.counterpart().fit(X, y), pickle.loads(pickle.dumps(model.fit(X, y)))
    if not hasattr(model, "predict"):
        agreement = r2_score(theirs.transform(X_new), yours.transform(X_new))
    elif is_classifier(model):
        agreement = np.mean(theirs.predict(X_new) == yours.predict(X_new))
    else:
        measure = r2_score if is_regressor(model) else adjusted_rand_score
        agreement = measure(theirs.predict(X_new), yours.predict(X_new))
    assert agreement >= min(AGREEMENT[kind.__name__], enough)


@pytest.mark.parametrize(
    "name",
    [
        n if n in CHECKED_ON_EVERY_COMMIT else pytest.param(n, marks=pytest.mark.sweep)
        for n in HOMES
    ],
)
def test_scikit_learns_checks(library, name):
    assert_passes_the_estimator_checks(getattr(library, name)())


@pytest.mark.parametrize("name", HOMES)
def test_it_agrees_with_its_counterpart_on_a_real_table(library, name):
    assert_agrees_with_its_counterpart(getattr(library, name))


@pytest.mark.sweep
@pytest.mark.parametrize(
    "name", ["LogisticRegression", "SoftmaxRegression", "SVC", "XGBClassifier"]
)
def test_it_agrees_on_two_classes_too(library, name):
    """On this table, 1,000 plain steps stop short of the optimum by one label in 143."""
    assert_agrees_with_its_counterpart(getattr(library, name), load_breast_cancer, enough=0.99)


@pytest.mark.sweep
@pytest.mark.parametrize("name", HOMES)
def test_every_other_right_answer_works_too(other_answers, name):
    with library_of(other_answers) as library:
        assert_agrees_with_its_counterpart(getattr(library, name))
        assert_passes_the_estimator_checks(getattr(library, name)())


@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize("n_rows", [4, 60])
def test_least_squares_takes_columns_that_depend_on_one_another(library, n_rows, fit_intercept):
    X, y = load_diabetes(return_X_y=True, scaled=False)
    X = np.column_stack([X, X[:, 0] + X[:, 1], np.full(len(X), 0.1)])[:n_rows]
    model = library.LinearRegression(fit_intercept).fit(X, y[:n_rows])
    expected = model.counterpart().fit(X, y[:n_rows]).predict(X)
    assert model.predict(X) == pytest.approx(expected, rel=1e-6)


def test_text_goes_through_a_vectoriser_or_straight_to_id3(library):
    documents, kinds = ["win a prize", "win win", "lunch at noon"], ["spam", "spam", "mail"]
    spam_filter = make_pipeline(CountVectorizer(), library.MultinomialNB()).fit(documents, kinds)
    assert spam_filter.predict(["a prize", "lunch noon"]).tolist() == ["spam", "mail"]
    tree = library.C45Classifier().fit([["sun"], ["rain"], ["sun"]], [True, False, True])
    assert tree.predict([["rain"], ["snow"]]).tolist() == [False, True]


def test_bad_settings_and_data_are_not_blamed_on_the_student(library):
    X, y = load_wine(return_X_y=True)
    for model, rows, labels, words in [
        (library.Ridge(alpha=-1), X, y, "alpha=-1"),
        (library.Ridge(alpha=0), X[:, [0, 0]], y, "alpha must be above 0"),
        (library.KNeighborsClassifier(weights="near"), X, y, "weights='near'"),
        (library.RandomForestRegressor(max_depth=40), X, y, "max_depth=40"),
        (library.SVC(), X, 0 * y, "one class"),
        (library.GaussianNB(), 0 * X, y, "a column of X that varies"),
        (library.KMeans(4), y[:, None], None, "fewer different rows"),
        (library.SGDRegressor(eta0=1.0, max_iter=2), X, y, "diverged"),
    ]:
        with pytest.raises(ValueError, match=words):
            model.fit(rows, labels)
    with pytest.warns(match="Standardise the columns"):
        library.LogisticRegression(max_iter=np.int64(5)).fit(X, y)


def test_no_adapter_gives_away_a_task_of_any_exercise():
    paths = [*ROOT.glob("exercises/*/estimators.py"), *PACKAGE.glob("library/*.py")]
    text = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    assert [task for e in COURSE.exercises for task in tasks_given_away(Reference(e), text)] == []


def test_the_manual_lists_every_estimator_and_skipped_check():
    manual = (ROOT / "docs/library.md").read_text(encoding="utf-8")
    assert [name for name in (*HOMES, *SKIPPED.values()) if f"`{name}`" not in manual] == []
