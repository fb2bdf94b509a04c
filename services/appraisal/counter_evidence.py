"""The papers that a search found for a document's claims, and what each means for them."""

from collections import Counter
from typing import Literal, get_args

from pydantic import Field

from services.appraisal.counterfactual import Analysis, Claim
from services.appraisal.shapes import WITHHELD, Dated, Quoted, Shape

Stance = Literal["contradicts", "qualifies", "supports", "unrelated"]
STANCES: tuple[Stance, ...] = get_args(Stance)


class Judgement(Quoted):
    claim_number: int
    stance: Stance
    reason: str | None = None


class Candidate(Shape):
    # None for a paper from PubMed that is not stored.
    publication_id: int | None
    pmid: str | None
    doi: str | None
    label: str
    title: str
    year: int | None
    registry_ids: list[str]
    retracted: bool
    same_trial: bool = False
    # They share a registry ID, but one of them may only be citing that trial.
    names_same_trial: bool = False
    # Whether the user's report cites it.
    cited: bool = False
    judgements: list[Judgement] = Field(default_factory=list)

    @property
    def marks(self) -> list[str]:
        """Why it may be no independent evidence."""
        marks = {
            "retracted": self.retracted,
            "same trial": self.same_trial,
            "names the same trial": self.names_same_trial and not self.same_trial,
            "cited by the report": self.cited,
        }
        return [mark for mark, holds in marks.items() if holds]


class Search(Dated):
    # How many stored publications were searched.
    searched: int
    pubmed: bool
    candidates: list[Candidate]

    def findings_on(self, claim: Claim) -> list[tuple[Candidate, Judgement]]:
        """The papers that bear on the claim, those that contradict it first."""
        found = [
            (candidate, judgement)
            for candidate in self.candidates
            for judgement in candidate.judgements
            if judgement.claim_number == claim.number and judgement.stance != "unrelated"
        ]
        return sorted(found, key=lambda pair: (STANCES.index(pair[1].stance), len(pair[0].marks)))

    def without_flagged(self) -> "Search":
        """A flagged judgement loses its words. It stays, since the paper may still be worth reading."""
        search = self.model_copy(deep=True)
        for judgement in (judgement for candidate in search.candidates for judgement in candidate.judgements):
            if judgement.flagged:
                judgement.reason, judgement.quote = WITHHELD, None
        return search

    def conclusion(self, claim: Claim) -> str:
        """A search can find evidence against a claim. It cannot show that there is none."""
        where = f"among {self.searched:,} stored paper{'' if self.searched == 1 else 's'}"
        where += f"{' or in PubMed' if self.pubmed else ''} ({len(self.candidates)} read)"
        against = [pair for pair in self.findings_on(claim) if pair[1].stance != "supports"]
        counts = Counter(judgement.stance for paper, judgement in against if not (judgement.flagged or paper.retracted))
        if counts:
            said = f"Found {where}: {counts['contradicts']} contradicting, {counts['qualifies']} qualifying."
        else:
            said = f"Nothing found against it {where}. That is not evidence for it."
        if uncounted := len(against) - counts.total():
            said += f" Not counted, being retracted or flagged: {uncounted}."
        return said


class Counterfactuals(Shape):
    """A document's analysis, and the search for evidence against it once that has run."""

    analysis: Analysis
    search: Search | None = None

    def without_flagged(self) -> "Counterfactuals":
        search = self.search.without_flagged() if self.search else None
        return Counterfactuals(analysis=self.analysis.without_flagged(), search=search)
