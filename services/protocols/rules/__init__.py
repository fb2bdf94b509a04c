"""Monitoring rules (KRIs): those that code writes from the grid, and those that a model writes from the text."""
