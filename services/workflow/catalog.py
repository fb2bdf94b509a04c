"""Finds the step classes: the built-in ones, and users' own by entry point."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import entry_points
from pkgutil import resolve_name
from typing import Any

from services.errors import PipelineError
from services.step import Step
from services.workflow import builtin

StepClass = type[Step[Any]]


@cache
def step_classes() -> Sequence[StepClass]:
    """Every step, each after those that it needs."""
    paths = [*builtin.STEPS, *sorted(point.value for point in entry_points(group="pipeline.steps"))]
    return in_order([resolve_name(path) for path in paths])


def in_order(classes: Sequence[StepClass]) -> list[StepClass]:
    by_name: dict[str, StepClass] = {}
    for step in classes:
        if by_name.setdefault(step.name, step) is not step:
            raise PipelineError(f"Two steps are named {step.name}. Rename the one in {step.__module__}.")

    ordered: dict[str, StepClass] = {}

    def place(step: StepClass, path: tuple[str, ...]) -> None:
        if step.name in path:
            raise PipelineError(f"Steps wait for each other: {', '.join(path)}. Change the `after` of one.")
        for name in step.after:
            if name not in by_name or by_name[name].subject is not step.subject:
                raise PipelineError(f"Step {step.name} comes after {name}, which is no step for the same subjects.")
            if name not in ordered:
                place(by_name[name], (*path, step.name))
        ordered.setdefault(step.name, step)

    for step in classes:
        place(step, ())
    return list(ordered.values())
