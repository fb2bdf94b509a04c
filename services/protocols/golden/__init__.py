"""Comparing the rules with a golden set."""
