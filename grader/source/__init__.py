"""A student's file or notebook, as text and as statements."""
