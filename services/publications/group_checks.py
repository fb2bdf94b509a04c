"""Checks the sizes and doses of arms and subgroups against the text."""

from collections.abc import Sequence
from typing import Any

from models.publication import Publication
from services.checks.design import check_design
from services.checks.facts import PublicationFacts


def check_groups(publication: Publication, groups: Sequence[dict[str, Any]]) -> list[str]:
    """Gives `problems` to each group and each of its `interventions`, and returns them all, worded for a re-ask."""
    for group in groups:
        for part in (group, *group["interventions"]):
            part["problems"] = []
    claims = {"title": publication.title, "abstract": publication.abstract, "arms": groups}
    problems = []
    for found in check_design(PublicationFacts.model_validate(claims)):
        group = groups[found.arm or 0]
        part = group if found.intervention is None else group["interventions"][found.intervention]
        part["problems"].append(found.problem)
        problems.append(f'"{part["name"]}": {found.problem}')
    return problems
