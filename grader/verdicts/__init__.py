"""What was found about a task, as data, and the one place that puts it into words."""
