"""Folders, zips and LMS downloads become submissions, and rosters say who the students are."""
