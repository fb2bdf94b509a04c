"""Unfolds step 10's answer into single facts, in the facts format."""

from collections.abc import Iterable
from typing import Any

from models.fact import Measure, Operator, Statistic, Status
from models.study import OVERALL
from services.checks.facts import Kind
from services.publications.names import Names
from services.publications.results_answer import (
    Comparison,
    EndpointResult,
    Event,
    Interval,
    Limit,
    Results,
    SafetyResult,
    Value,
)

Fact = dict[str, Any]

_USUAL_ENDPOINTS = "OS PFS DFS EFS RFS ORR CR PR SD DCR CBR DOR TTP pCR MRD"


class Unfolded:
    """The facts by kind, with one spelling for each arm, subgroup and endpoint."""

    def __init__(self, answer: Results, arms: Iterable[str], subgroups: Iterable[str]) -> None:
        self.arms = Names(arms)
        self.subgroups = Names([OVERALL, *subgroups])
        self.endpoints = Names(_USUAL_ENDPOINTS.split())
        self.facts: dict[Kind, list[Fact]] = {
            "measurements": [self._measurement(r, value) for r in answer.results for value in r.values],
            "comparisons": [self._comparison(r, test) for r in answer.results for test in r.comparisons],
            "adverse_events": [self._adverse_event(r, event) for r in answer.safety for event in r.events],
        }

    def named(self, *keys: str) -> set[str]:
        """Every name that a fact gives under one of these keys."""
        return {fact[key] for facts in self.facts.values() for fact in facts for key in keys if key in fact}

    def _measurement(self, result: EndpointResult, value: Value) -> Fact:
        return _stated(
            **self._outcome(result, value),
            statistic=result.statistic,
            timepoint=result.timepoint,
            variant=result.analysis and result.analysis.variant,
            **_figure("value", value.value),
            unit=result.unit,
            n=value.n,
            total=value.total,
        )

    def _comparison(self, result: EndpointResult, test: Comparison) -> Fact:
        analysis = result.analysis
        # A hazard ratio covers all follow-up, even where it is printed beside the rates at one time.
        beside_rates = test.measure is Measure.HAZARD_RATIO and result.statistic is Statistic.RATE and result.values
        return _stated(
            **self._outcome(result, test),
            versus=self.arms.spell(test.versus),
            versus_subgroup=self.subgroups.spell(test.versus_subgroup),
            timepoint=None if beside_rates else result.timepoint,
            variant=", ".join(filter(None, (analysis.variant if analysis else None, test.adjustment))),
            measure=test.measure,
            value=test.value,
            unit=result.unit if test.measure is Measure.DIFFERENCE else None,
            p=test.p and test.p.value,
            p_op=test.p and test.p.op,
            p_sides=test.p and test.p.sides,
            margin=analysis and analysis.margin,
        )

    def _adverse_event(self, result: SafetyResult, event: Event) -> Fact:
        return _stated(
            term=event.term,
            **self._group(event),
            grade_min=result.grade_min,
            grade_max=result.grade_max,
            serious=result.serious,
            related=result.related,
            counts=result.counts,
            n=event.n,
            total=event.total,
            **_figure("percent", event.percent),
            quote=result.quote,
        )

    def _outcome(self, result: EndpointResult, entry: Value | Comparison) -> Fact:
        analysis = result.analysis
        return {
            "endpoint": self.endpoints.spell(result.endpoint),
            **self._group(entry),
            "assessor": analysis and analysis.assessor,
            "analysis_set": analysis and analysis.analysis_set,
            "data_cutoff": analysis and analysis.data_cutoff,
            **_interval(entry.interval),
            "quote": result.quote,
        }

    def _group(self, entry: Value | Comparison | Event) -> Fact:
        subgroup = self.subgroups.spell(entry.subgroup)
        return {"arm": self.arms.spell(entry.arm), "subgroup": None if subgroup == OVERALL else subgroup}


def _stated(**values: object) -> Fact:
    return {key: value for key, value in values.items() if value is not None and value != ""}


def _figure(key: str, figure: float | Status | Limit | None) -> Fact:
    if isinstance(figure, Limit):
        return {key: figure.value, f"{key}_op": None if figure.op is Operator.EQUAL else figure.op}
    return {key: figure}


def _interval(interval: Interval | None) -> Fact:
    if interval is None:
        return {}
    return {"interval": interval.kind, "ci_level": interval.level, "low": interval.low, "high": interval.high}
