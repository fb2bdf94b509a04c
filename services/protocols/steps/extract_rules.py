"""The three categories whose rules stand alone: safety, endpoints and operations."""

from models.protocol import Protocol
from services.protocols.rules.drafts import Draft, check_draft
from services.protocols.steps.base import RuleStep, checked
from services.question import Check, Question, Schema


class Drafts(Schema):
    rules: list[Draft]


class _ExtractRules(RuleStep[Drafts]):
    answer = Drafts

    def check(self, question: Question[Protocol], answer: Drafts) -> Check:
        return checked([check_draft(draft, question.about) for draft in answer.rules])


class ExtractSafetyRules(_ExtractRules):
    name = "extract_safety_rules"
    category = "SAF"
    keys = ("saf_rules",)


class ExtractEndpointRules(_ExtractRules):
    name = "extract_endpoint_rules"
    category = "END"
    keys = ("end_rules",)


class ExtractOperationsRules(_ExtractRules):
    name = "extract_operations_rules"
    category = "OPS"
    keys = ("ops_rules",)
