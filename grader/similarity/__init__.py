"""Pairs of files that may be copies: evidence for a person, which changes no grade."""
