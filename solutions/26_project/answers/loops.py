"""Model-written, as a beginner might: loops, dicts and `statistics`, and a naive Bayes model."""

import math
import statistics
from collections import Counter

import numpy as np


def fill_missing(column, seen):
    known = [value for value in seen.tolist() if not math.isnan(value)]
    middle = statistics.median(known) if known else 0
    return np.array([middle if math.isnan(value) else value for value in column])


def one_hot(column, seen):
    categories = sorted(set(seen.tolist()))
    result = np.zeros((len(column), len(categories)), dtype=int)
    for i, text in enumerate(column.tolist()):
        if text in categories:
            result[i, categories.index(text)] = 1
    return result


def prepare(table, train):
    columns = []
    for name in train:
        if isinstance(train[name][0], str):
            columns.extend(one_hot(table[name], train[name]).T)
        else:
            filled = fill_missing(train[name], train[name])
            spread = np.std(filled) if len(set(filled)) > 1 else 1
            columns.append((fill_missing(table[name], train[name]) - np.mean(filled)) / spread)
            if any(math.isnan(value) for value in train[name]):
                columns.append([int(math.isnan(value)) for value in table[name]])
    return np.array(columns).T


def auc(y, scores):
    wins = pairs = 0
    for i in range(len(y)):
        if y[i] == 1:
            for j in range(len(y)):
                if y[j] == 0:
                    pairs += 1
                    if scores[i] > scores[j]:
                        wins += 1
                    elif scores[i] == scores[j]:
                        wins += 0.5
    return wins / pairs


def cross_validate(model, table, y, folds):
    results = []
    for fold in range(max(folds) + 1):
        test = [i for i in range(len(y)) if folds[i] == fold]
        rest = [i for i in range(len(y)) if folds[i] != fold]
        train = {name: table[name][rest] for name in table}
        new = {name: table[name][test] for name in table}
        results.append(auc(y[test], model(train, y[rest], new)))
    return results


def column_worth(model, table, y, folds):
    result = {}
    for name in table:
        smaller = dict(table)
        del smaller[name]
        before = cross_validate(model, table, y, folds)
        after = cross_validate(model, smaller, y, folds)
        result[name] = (sum(before) - sum(after)) / len(before)
    return result


def choose_model(models, table, y, folds):
    best, best_score = None, -1
    for name, model in models.items():
        results = cross_validate(model, table, y, folds)
        score = sum(results) / len(results)
        if score > best_score:
            best, best_score = name, score
    return best, best_score


def predict(train, y, new):
    scores = np.zeros(len(new["job"]))
    for name in ["job", "marital", "housing", "loan", "contact", "month", "poutcome"]:
        yes, no = Counter(train[name][y == 1].tolist()), Counter(train[name][y == 0].tolist())
        odds = {text: math.log((yes[text] + 1) / (no[text] + 7)) for text in yes | no}
        scores += [odds.get(text, math.log(1 / 7)) for text in new[name].tolist()]
    return scores.tolist()
