pytest_plugins = ["grader.checks.plugin", "grader.checks.second_run"]
