"""Fixtures and a stand-in model server, for this project's tests and for those of users' own steps."""
