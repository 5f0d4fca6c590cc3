import numpy as np
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import MissingIndicator, SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from exercises.shared.bank import load_bank
from tests.support.lessons import with_every_right_answer


def test_the_numbers_in_the_lesson(lesson):
    project = lesson("26_project")
    ours, bank = project.reference, project.figure
    train, y, folds, new, y_new = (bank[name] for name in ("train", "y", "folds", "new", "y_new"))
    gaps = {name: c == "" if ours.is_text(c) else np.isnan(c) for name, c in train.items()}
    baselines = bank["baselines"](ours)
    scores = {name: model(train, y, new) for name, model in baselines.items()}
    top_fifth = np.argsort(-scores["logistic"])[: len(y_new) // 5]

    project.quotes(
        *(len(y), y.sum(), len(y_new), 100 * (1 - y.mean())),
        *filter(None, map(np.sum, gaps.values())),
        (~np.any(list(gaps.values()), axis=0)).sum(),
        *(np.median(train["balance"]), train["balance"].mean()),
        *(100 * y[rows].mean() for rows in (gaps["pdays"], ~gaps["pdays"])),
        ours.auc(np.array([0, 0, 1, 1]), np.array([0.1, 0.4, 0.4, 0.9])),
        *bank["STEPS"],
        *(ours.cross_validate(model, train, y, folds).mean() for model in baselines.values()),
        *(ours.auc(y_new, each) for each in scores.values()),
        100 * y_new[top_fifth].sum() / y_new.sum(),
        0.02,  # Between the practice and the grading score.
    )


def test_the_reference_equals_the_pipeline_that_the_lesson_names(lesson):
    ours = lesson("26_project").reference
    (train, y), (new, _) = load_bank("train"), load_bank("practice")
    train, y, folds = ours.take(train, slice(400)), y[:400], np.arange(400) % 3

    def cells(table):
        return np.column_stack([column.astype(object) for column in table.values()])

    def encoder(column):
        if ours.is_text(column):
            return OneHotEncoder(handle_unknown="ignore", sparse_output=False)
        filled = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
        return make_union(filled, MissingIndicator())

    steps = make_column_transformer(*((encoder(c), [n]) for n, c in enumerate(train.values())))
    assert steps.fit(cells(train)).transform(cells(new)) == pytest.approx(ours.prepare(new, train))

    def logistic(train, y, new):
        fitted = LogisticRegression().fit(ours.prepare(train, train), y)
        return fitted.decision_function(ours.prepare(new, train))

    pipeline = make_pipeline(steps, LogisticRegression())
    theirs = cross_val_score(
        pipeline, cells(train), y, scoring="roc_auc", cv=PredefinedSplit(folds)
    )
    assert ours.cross_validate(logistic, train, y, folds) == pytest.approx(theirs)


@with_every_right_answer("26_project")
def test_the_things_to_try(lesson, answer):
    tried = lesson("26_project", answer)
    first, second, *_, winner, _, line, _ = tried.printed()
    assert (first[0], second[0], winner[0]) == ("duration", "month", "forest")
    tried.answers_quote(line.mean(), 0.5)
