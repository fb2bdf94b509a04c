"""The Schedule of Activities, read from the geometry of the page with no model."""
