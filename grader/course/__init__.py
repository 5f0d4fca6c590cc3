"""The catalogue of exercises, their files, and a student's work on them."""
