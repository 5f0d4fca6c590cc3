"""The lessons as web pages, for a release and for `grader read`."""
