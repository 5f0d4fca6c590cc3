"""Files for other systems: Canvas, Moodle, Gradescope and nbgrader."""
