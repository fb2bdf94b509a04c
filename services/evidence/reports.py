"""Compares two reports of one trial: which results they share, and whose data are later."""

import re
from collections.abc import Collection, Iterator, Set
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from heapq import nlargest
from typing import Any

from services.exports.facts import Json
from services.publications.names import plain

_FILLER = re.compile(r"\b(?:the|arm|group|alone|monotherapy)\b", re.IGNORECASE)
_PLUS = re.compile(r"\b(?:plus|and|with)\b|(?<=[a-z])[-–/](?=[a-z]{5})", re.IGNORECASE)
_TIME = re.compile(r"(\d+(?:\.\d+)?)\W*(month|year)s?", re.IGNORECASE)
_ASKED = ("kind", "statistic", "measure", "grade_min", "grade_max", "serious", "related", "counts")
# A later report on fewer of the patients than this is about a part of the trial.
_LEAST_SHARE = 0.9
# A result is compared with this many of the reports that have it, the latest cutoffs first.
MOST_RIVALS = 20


@dataclass(eq=False)
class Report:
    id: int
    trials: set[str] = field(default_factory=set)
    participants: int | None = None
    diseases: set[object] = field(default_factory=set)
    # The drugs of each arm, and the concept of each endpoint.
    regimens: dict[str, set[object]] = field(default_factory=dict)
    endpoints: dict[str, int | None] = field(default_factory=dict)
    facts: list[Json] = field(default_factory=list)

    @cached_property
    def results(self) -> dict[tuple[Any, ...], list[Json]]:
        """The facts by what they measure, and in whom. Arms and assessors are compared apart."""
        results: dict[tuple[Any, ...], list[Json]] = {}
        for fact in self.facts:
            name = fact["endpoint"] or fact["term"]
            what = (
                self.endpoints.get(name) or plain(name),
                _TIME.sub(_in_months, plain(fact["timepoint"] or "")),
                *(plain(fact[key] or "") for key in ("subgroup", "versus_subgroup")),
                *(fact[key] for key in _ASKED),
            )
            results.setdefault(what, []).append(fact)
        return results

    def is_of_same_trial(self, other: "Report") -> bool:
        """A pooled analysis of several trials is a report of none of them alone."""
        own, others = ({id for id in report.trials if id.startswith("NCT")} for report in (self, other))
        return bool(self.trials & other.trials) and (own == others or not own or not others)

    def regimen(self, arm: str) -> set[object] | None:
        """The arm's drugs, if they tell it from the other arms. Those of two doses of one drug do not."""
        drugs = self.regimens.get(arm)
        return drugs if list(self.regimens.values()).count(drugs or set()) == 1 else None


def pairs_to_compare(reports: Collection[Report], changed: Set[int]) -> set[tuple[Report, Report]]:
    """Each report with those that may replace a result of it, where either has changed."""
    sharing: dict[object, list[tuple[str, int, Report]]] = {}
    for report in reports:
        for what, facts in report.results.items():
            cutoff = max(fact["data_cutoff"] or "" for fact in facts)
            for trial in report.trials:
                sharing.setdefault((trial, what), []).append((cutoff, -report.id, report))
    pairs = {(report, report) for report in reports if report.id in changed}
    for ranked in sharing.values():
        for *_, by in nlargest(MOST_RIVALS, ranked):
            pairs.update((report, by) for *_, report in ranked if report.id in changed or by.id in changed)
    return {(report, by) for report, by in pairs if report is by or report.is_of_same_trial(by)}


def replaced(report: Report, by: Report) -> Iterator[tuple[str, str | None]]:
    """The key of each of a report's facts that `by` replaces or may replace, with the doubt if there is one."""
    for what, facts in report.results.items():
        for fact in facts:
            rivals = [
                rival
                for rival in by.results.get(what, ())
                if rival["verdict"] not in ("flagged", "rejected")
                and all(_is_same_arm(report, fact[side], by, rival[side]) for side in ("arm", "versus"))
                and len({fact["assessor"], rival["assessor"]} - {None}) < 2
                and not is_later(fact["data_cutoff"], rival["data_cutoff"])
            ]
            doubts = [_doubt(report, fact, by, rival) for rival in rivals]
            if None in doubts:
                yield fact["key"], None
            elif doubts and by is not report:
                yield fact["key"], doubts[0]


def is_later(cutoff: str | None, other: str | None) -> bool:
    """As far as both are printed: "2021-06" is neither before nor after "2021"."""
    return bool(cutoff and other and cutoff[: len(other)] > other[: len(cutoff)])


def _doubt(report: Report, fact: Json, by: Report, rival: Json) -> str | None:
    if not (fact["data_cutoff"] and rival["data_cutoff"]):
        return "a data cutoff is not stated"
    if not is_later(rival["data_cutoff"], fact["data_cutoff"]):
        return "the data cutoffs do not differ"
    if fact["assessor"] != rival["assessor"]:
        return "only one of them names the assessor"
    if report.diseases and by.diseases and not report.diseases & by.diseases:
        return "they name different diseases"
    if report.participants and by.participants and by.participants < report.participants * _LEAST_SHARE:
        return "the later one has fewer patients"
    return None


def _is_same_arm(report: Report, arm: str | None, other: Report, other_arm: str | None) -> bool:
    if arm == other_arm or not (arm and other_arm) or report is other:
        return arm == other_arm
    regimen = report.regimen(arm)
    return _bare(arm) == _bare(other_arm) or bool(regimen and regimen == other.regimen(other_arm))


@lru_cache(maxsize=10_000)
def _bare(arm: str) -> str:
    return plain(_PLUS.sub("+", _FILLER.sub("", arm)))


def _in_months(time: re.Match[str]) -> str:
    return f"{float(time[1]) * (12 if time[2] == 'year' else 1):g}"
