"""Scores the evidence against labels. Only `database.py` reads tables; the rest is pure."""
