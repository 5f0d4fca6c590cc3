"""What people read about grades: the terminal, pages and tables."""
