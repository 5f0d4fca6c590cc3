"""Loading a file and calling it, with plain data both ways."""
