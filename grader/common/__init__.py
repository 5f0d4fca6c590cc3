"""What every package may use: errors, safe text, atomic writes and processes."""
