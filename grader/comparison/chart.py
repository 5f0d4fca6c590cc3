"""A comparison as a picture: scores on the left, times on the right."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from grader.comparison.contest import Contest
from grader.comparison.problem import FOLDS
from grader.comparison.report import baseline_name, ranked
from grader.course.figures import BLACK, BLUE, GREY

_YOURS = {"color": BLUE, "marker": "o", "markersize": 8, "linestyle": "none", "label": "yours"}
_THEIRS = {"color": BLACK, "marker": "x", "linestyle": "none", "label": "scikit-learn's"}


def save_chart(contest: Contest, path: Path) -> None:
    contenders, results = zip(*ranked(contest), strict=True)
    rows, yours, theirs = zip(*results, strict=True)
    places = np.arange(len(rows))
    figure = Figure(figsize=(10, 1.8 + 0.3 * len(rows)), layout="constrained")
    scores, times = figure.subplots(1, 2, sharey=True, width_ratios=[3, 2])

    spreads = [each.spread for each in yours]
    scores.errorbar([each.score for each in yours], places, xerr=spreads, **_YOURS)
    scores.plot([each.score for each in theirs], places, zorder=3, **_THEIRS)
    floor, best = contest.baseline.score, max(each.score + each.spread for each in yours)
    scores.axvline(floor, color=GREY, linestyle="--", label=baseline_name(contest).lower())
    scores.set_xlabel(f"{contest.score}: mean and standard deviation over {FOLDS} folds")
    # One wild score must not squeeze all the others into a line.
    if best > floor and scores.get_xlim()[0] < (edge := floor - 2 * (best - floor)):
        scores.set_xlim(edge, best + (best - floor) / 10)
        beyond = [at for at, each in enumerate(yours) if each.score < edge]
        scores.plot([edge] * len(beyond), beyond, "<", color=BLUE, clip_on=False)

    for side, style in ((yours, _YOURS), (theirs, _THEIRS)):
        times.plot([max(1000 * each.seconds, 1) for each in side], places, **style)
    times.set(xscale="log", xlabel="milliseconds to fit and predict a fold")
    times.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
    times.xaxis.set_major_formatter("{x:,.0f}")
    times.tick_params(which="minor", labelbottom=False)

    labels = [
        each.name
        + " + linear" * each.makes_features
        + f" ({n:,} rows)" * (n < contest.problem.most_rows)
        for each, n in zip(contenders, rows, strict=True)
    ]
    scores.set(yticks=places, yticklabels=labels, ylim=(len(rows) - 0.5, -0.5))
    for axes in (scores, times):
        axes.grid(axis="y", color="0.92")
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*scores.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    figure.suptitle(f"Predicting {contest.problem.title}", parse_math=False)
    figure.savefig(path, dpi=110)
