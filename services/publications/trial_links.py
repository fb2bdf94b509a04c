"""Which trials a publication reports, from four sources of registry IDs."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import ARRAY, Text, any_, cast, or_, select
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.orm import Session

from models.bulk import to_json
from models.clinical_trial import ClinicalTrial
from models.publication import Publication
from services.checks.reading.words import read_words, stems
from services.publications.areas import areas_of
from services.publications.extract_trial_identifier import printed_registry_ids
from services.publications.registry_ids import canonical_registry_id

# A record also lists the background reading for its trial, which reports nothing about it.
_REPORTING = ("RESULT", "DERIVED")
_IN_ANY_TRIAL = stems(
    "placebo matching control standard usual care therapy treatment chemotherapy drug dose oral injection tablet"
    " combination analysis assessment quality life laboratory biomarker study phase"
)


class Trials:
    """The loaded registry records that a page of publications names, or that name one of them."""

    def __init__(self, session: Session, page: Sequence[Publication]) -> None:
        self._printed = {publication.id: printed_registry_ids(publication) for publication in page}
        named = [id for p in page for id in (*self._printed[p.id], *_in_databank(p), *_found_on_the_web(p))]
        self._by_id: dict[str, ClinicalTrial] = {}
        self._reported_in: defaultdict[str | None, list[str]] = defaultdict(list)
        for trial in _load(session, named, [p.pmid for p in page if p.pmid]):
            self._by_id[trial.registry_id] = trial
            for alias in trial.aliases:
                self._by_id.setdefault(alias, trial)
            for pmid in _reporting_pmids(trial):
                self._reported_in[pmid].append(trial.registry_id)

    def links_of(self, publication: Publication) -> list[dict[str, Any]]:
        own = self._resolve(publication.llm_data.get("registry_records", ()))
        # Indexers and registries list every ID that an abstract prints, even of trials that it only cites.
        cited = self._resolve(self._printed[publication.id]) - own
        in_databank = self._resolve(_in_databank(publication)) - cited
        referring = set(self._reported_in[publication.pmid]) - cited
        if any(id.startswith("NCT") for id in own | in_databank):
            # Sponsors often file another trial's report under results. The publication knows its own number.
            referring &= own | in_databank
        loaded = (id for id in _found_on_the_web(publication) if id in self._by_id)
        confirmed = (id for id in loaded if _names_a_treatment_of(self._by_id[id], publication))
        sources = {
            "abstract": own,
            "databank": in_databank,
            "web_search": self._resolve(confirmed) - cited,
            "registry": referring,
        }
        return [
            self._link(id, [source for source, ids in sources.items() if id in ids])
            for id in sorted(set().union(*sources.values()))
        ]

    def _resolve(self, ids: Iterable[str]) -> set[str]:
        return {self._by_id[id].registry_id if id in self._by_id else id for id in ids}

    def _link(self, registry_id: str, sources: list[str]) -> dict[str, Any]:
        trial = self._by_id.get(registry_id)
        return {
            "registry_id": registry_id,
            "clinical_trial_id": trial.id if trial else None,
            "sources": sources,
            "areas": areas_of(trial) if trial else [],
        }


def _reporting_pmids(trial: ClinicalTrial) -> list[str]:
    return [ref["pmid"] for ref in trial.references if ref.get("pmid") and ref.get("type") in _REPORTING]


def _in_databank(publication: Publication) -> list[str]:
    """Databanks also hold sequences and data sets, whose accessions are no registry IDs."""
    ids = (canonical_registry_id(record.get("accession") or "") for record in publication.api_registry_records)
    return [id for id in ids if id]


def _found_on_the_web(publication: Publication) -> list[str]:
    return list(publication.llm_data.get("web_search_registry_records", ()))


def _names_a_treatment_of(trial: ClinicalTrial, publication: Publication) -> bool:
    """A search can find a real ID that is another trial's. A record that names no treatment cannot tell."""
    treatments = stems(" ".join(trial.interventions).lower()) - _IN_ANY_TRIAL
    treatments = frozenset(word for word in treatments if len(word) > 3)
    printed = read_words(f"{publication.title} {publication.abstract}".lower())
    return not treatments or any(word in treatments for word, _, _ in printed)


def _load(session: Session, registry_ids: Collection[str], pmids: Collection[str]) -> Iterable[ClinicalTrial]:
    ids = cast(list(registry_ids), ARRAY(Text))
    references = cast(cast([to_json([{"pmid": pmid}]) for pmid in pmids], ARRAY(Text)), ARRAY(JSONB))
    wanted = or_(
        ClinicalTrial.registry_id == any_(ids),
        ClinicalTrial.aliases.overlap(ids),
        ClinicalTrial.references.bool_op("@>")(any_(references)),
    )
    return session.scalars(select(ClinicalTrial).where(wanted).order_by(ClinicalTrial.registry_id))
