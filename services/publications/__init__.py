"""The steps that turn a publication into evidence."""
