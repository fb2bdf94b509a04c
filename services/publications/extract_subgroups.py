"""Step 8: the groups of patients that have results of their own. Step 10 must account for each."""

from collections.abc import Mapping
from typing import Any

from models.publication import Publication
from models.study import OVERALL, SubgroupKind
from services.publications.documents import document_of
from services.publications.extract_interventions import arm_names
from services.publications.fields import Count, Name, Words
from services.publications.group_checks import check_groups
from services.publications.names import Names, plain, repeated
from services.question import Check, Question, Result, Schema
from services.step import ModelStep


class Subgroup(Schema):
    name: Name
    kind: SubgroupKind
    n: Count | None
    dose: float | None
    dose_unit: Words | None
    endpoints: list[Name]


class Subgroups(Schema):
    overall_population: str
    subgroups: list[Subgroup]
    baseline_subgroup: Words | None


class ExtractSubgroups(ModelStep[Publication, Subgroups]):
    name = "extract_subgroups"
    after = ("extract_interventions",)
    answer = Subgroups
    keys = ("subgroup_endpoints", "baseline_subgroup", "overall_population")
    tier = "reasoning"
    max_output_tokens = 16_000
    rejection = "gave two subgroups one name"

    def document(self, subject: Publication) -> str:
        return document_of(subject, arms=arm_names(subject), endpoints=subject.llm_data["endpoints"])

    def check(self, question: Question[Publication], answer: Subgroups) -> Check:
        subgroups = [group.model_dump(mode="json") for group in answer.subgroups if plain(group.name) != plain(OVERALL)]
        # A dose cohort is checked as an arm whose one intervention has that dose.
        cohorts = [{**group, "interventions": [dict(group)]} for group in subgroups]
        problems = check_groups(question.subject, cohorts)
        for group, cohort in zip(subgroups, cohorts, strict=True):
            group["problems"] = cohort["problems"] + cohort["interventions"][0]["problems"]
        twice = repeated(group["name"] for group in subgroups)
        return Check(problems, [f'Two subgroups are named "{name}". Tell them apart.' for name in twice], subgroups)

    def llm_data(self, result: Result[Publication, Subgroups]) -> Mapping[str, Any]:
        subgroups = result.reply.check.findings
        names = Names(group["name"] for group in subgroups)
        baseline = names.spell(result.answer.baseline_subgroup)
        return {
            "subgroup_endpoints": subgroups,
            "baseline_subgroup": None if names.unlisted else baseline,
            "overall_population": result.answer.overall_population,
        }
