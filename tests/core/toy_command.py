"""`pipeline` with the toy workflow, for tests that signal a real process."""

import os

from pipeline.cli import main
from pipeline.runner import signals
from services.workflow import catalog
from tests.core.toy_steps import TOY_STEPS

if __name__ == "__main__":
    catalog.step_classes = lambda: TOY_STEPS
    signals.DRAIN = 2
    signals.DEADLINE = float(os.environ.get("TOY_DEADLINE", signals.DEADLINE))
    main()
