"""The files that `pipeline protocol extract` writes."""
