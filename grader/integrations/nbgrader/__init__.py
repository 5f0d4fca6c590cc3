"""An nbgrader course, its graded cells and its gradebook."""
