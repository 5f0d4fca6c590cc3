"""One change of the gradebook, from finding its course to writing its reports."""
