"""The steps of the `protocols` workflow."""
