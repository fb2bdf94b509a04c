"""Step 16: asks about the adverse events that code could not link."""

from services.publications.term_step import TermStep
from services.vocabularies.links import ADVERSE_EVENTS


class ClassifyAdverseEvents(TermStep):
    name = "classify_adverse_events"
    after = ("standardize_adverse_events",)
    tier = "small"
    table = ADVERSE_EVENTS
