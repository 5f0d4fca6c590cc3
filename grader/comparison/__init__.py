"""`grader compare`: a student's models on any table, beside scikit-learn's."""
