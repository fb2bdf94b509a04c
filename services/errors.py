"""Failures that a user can act on."""


class PipelineError(Exception):
    """Shown as a message with no traceback, so it must name the record and the remedy."""


class WrongCall(PipelineError):
    """The user named a step or a setting that does not exist."""
