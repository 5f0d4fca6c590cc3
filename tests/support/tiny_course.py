"""A course of manifests alone, whose exercises share task names as the real ones do."""

TASKS = {
    "01_linear": ("mean_squared_error", "r2_score", "fit_line", "predict"),
    "03_logistic": ("sigmoid", "predict_proba", "log_loss", "gradient", "fit", "predict"),
    "09_cart": ("gini", "best_split", "build_tree", "predict"),
    "10_regression_tree": ("node_error", "best_split", "build_tree", "predict"),
    "16_kmeans": ("assign_clusters", "inertia", "fit"),
}


def manifests():
    return {
        f"exercises/{name}/exercise.toml": f'title = "{name}"\nmodule = "{name[3:]}"\n'
        + "".join(f'[[task]]\nname = "{task}"\npoints = 1\n' for task in tasks)
        for name, tasks in TASKS.items()
    }


def functions(*names, body="return 0"):
    return "".join(f'def {name}(x):\n    """Do it."""\n    {body}\n\n\n' for name in names)


def answer(mark=0, exercise="03_logistic"):
    return functions(*TASKS[exercise], body=f"return {mark!r}")


def stub(exercise="03_logistic"):
    return functions(*TASKS[exercise], body="raise NotImplementedError")
