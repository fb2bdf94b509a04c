"""Step 10, the main extraction: design, results and toxicity, each fact with its quote."""

from collections.abc import Mapping
from typing import Any

from models.publication import Publication
from services.publications.documents import document_of
from services.publications.extract_interventions import arm_names
from services.publications.names import plain
from services.publications.results_answer import Results
from services.publications.results_checks import Findings
from services.publications.results_facts import Unfolded
from services.question import Check, Question, Result
from services.step import ModelStep


class ClassifyPublications(ModelStep[Publication, Results]):
    name = "classify_publications"
    after = ("extract_subgroups",)
    answer = Results
    keys = (
        "subgroup_outcome_measures",
        "comparisons",
        "adverse_events",
        "omissions",
        "study_design",
        "patient_population",
        "total_number_of_participants",
        "trial_conclusion",
        "is_partial_result",
        "partial_result_tags",
        "results_call_id",
    )
    tier = "reasoning"
    max_output_tokens = 25_000
    rejection = "dropped a subgroup"
    # A rate near zero would mean that step 8 could be merged into this one.
    rejections_are_watched = True

    def document(self, subject: Publication) -> str:
        return document_of(subject, arms=arm_names(subject), subgroups=_endpoints_by_subgroup(subject))

    def check(self, question: Question[Publication], answer: Results) -> Check:
        arms, subgroups = arm_names(question.subject), list(_endpoints_by_subgroup(question.subject))
        unfolded = Unfolded(answer, arms, subgroups)
        findings = Findings(question.subject, answer, unfolded, arms)
        return Check(findings.problems + _respelled(arms, unfolded), _dropped(subgroups, unfolded, answer), findings)

    def llm_data(self, result: Result[Publication, Results]) -> Mapping[str, Any]:
        answer, findings = result.answer, result.reply.check.findings
        follow_up = answer.median_follow_up
        return {
            "subgroup_outcome_measures": findings.facts["measurements"],
            "comparisons": findings.facts["comparisons"],
            "adverse_events": findings.facts["adverse_events"],
            "omissions": findings.omissions,
            "study_design": {
                **answer.design.model_dump(mode="json"),
                "primary_endpoints": answer.primary_endpoints,
                "primary_endpoint_met": answer.primary_endpoint_met,
                "data_cutoff": answer.data_cutoff,
                "median_follow_up": follow_up and follow_up.value,
                "follow_up_unit": follow_up and follow_up.unit,
                "problems": findings.design_problems,
            },
            "patient_population": answer.population,
            "total_number_of_participants": answer.participants,
            "trial_conclusion": answer.conclusion,
            "is_partial_result": bool(answer.partial_result_tags),
            "partial_result_tags": sorted(set(answer.partial_result_tags)),
            "results_call_id": str(result.reply.call_id),
        }


def _endpoints_by_subgroup(publication: Publication) -> dict[str, list[str]]:
    return {group["name"]: group["endpoints"] for group in publication.llm_data["subgroup_endpoints"]}


def _dropped(subgroups: list[str], unfolded: Unfolded, answer: Results) -> list[str]:
    """A subgroup is accounted for by a result of its own or of a part of it, or by saying that it has none."""
    given = [
        plain(name) for name in (*unfolded.named("subgroup", "versus_subgroup"), *answer.subgroups_without_results)
    ]
    return [
        f'The subgroup "{name}" is missing. Give its results under that name, or list it in subgroups_without_results.'
        for name in subgroups
        if not any(f"{other}→".startswith(f"{plain(name)}→") for other in given)
    ]


def _respelled(arms: list[str], unfolded: Unfolded) -> list[str]:
    """A new arm is likely a listed one by another name, when a listed one has no result."""
    if not unfolded.arms.unlisted or unfolded.named("arm", "versus").issuperset(arms):
        return []
    return [
        f'"{name}" is not a listed arm. If it is one of them, use its listed name.' for name in unfolded.arms.unlisted
    ]
