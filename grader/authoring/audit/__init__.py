"""Tests of the tests: is every right answer accepted, and every wrong one caught?"""
