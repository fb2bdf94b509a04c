"""Checks of extracted facts against their source, in code alone. Start at `publication.check_publication`."""
