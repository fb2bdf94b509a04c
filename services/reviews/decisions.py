"""Accepting, correcting, rejecting and adding facts. Each decision is a new row, so none is ever lost."""

from collections.abc import Mapping, Sequence

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from models.fact import Counted
from models.publication import Publication
from models.review import Decision, FactReview, SignOff
from models.study import OVERALL, TrialArm, TrialSubgroup
from models.views import FACT_FIELDS, reviewed_facts
from services.errors import PipelineError
from services.evidence.superseded import mark_superseded
from services.exports.facts import Json, as_fact
from services.hashing import digest
from services.publications.names import Names
from services.reviews.fields import as_typed, read_fields
from services.reviews.overlay import model_facts, new_key, standing_reviews
from services.reviews.rechecks import recheck
from services.vocabularies.matching import match_terms
from services.workflow.subjects import lock


class FailedChecks(PipelineError):
    """Code doubts what the reviewer typed. They may mend it, or insist."""

    def __init__(self, problems: Sequence[str]) -> None:
        super().__init__(" ".join(problems))


def stamp(*facts: Json) -> str:
    """Stands for facts as a page showed them, so that nobody decides on one that they have not seen."""
    shown = sorted((fact["key"], fact["verdict"], digest(as_typed(fact["kind"], fact))) for fact in facts)
    return digest(shown)


class Review:
    """One person's work on one publication, which stays locked until the transaction ends."""

    def __init__(self, session: Session, publication_id: int, reviewer: str) -> None:
        lock(session, [publication_id])
        self.session, self.reviewer = session, reviewer
        self.publication = session.get_one(Publication, publication_id, populate_existing=True)
        if not self.publication.llm_data_processed:
            raise PipelineError(f"{self.publication.label} has no evidence now. Review it once its steps have run.")
        rows = session.execute(select(reviewed_facts).where(reviewed_facts.c.publication_id == publication_id))
        self.facts: dict[str, Json] = {row.key: row._asdict() for row in rows}
        self._standing = {review.key: review for review in standing_reviews(session, [publication_id])}
        self._extracted = model_facts(session, [publication_id])[publication_id]

    def require_unchanged(self, seen: str, key: str | None = None) -> None:
        """`seen` is the stamp of the fact with this key or, with no key, of all."""
        facts = [as_fact(fact) for fact in self.facts.values() if key in (None, fact["key"])]
        if stamp(*facts) != seen or (key and not facts):
            raise PipelineError("Another reviewer or a new extraction has changed this meanwhile. Look at it again.")

    def accept(self, key: str) -> None:
        kind, earlier = self.facts[key]["kind"], self._standing.get(key)
        fact, decision = self._checked(key, kind, self._columns(key)), Decision.ACCEPTED
        # On a changed text, nobody has yet seen what the checks say.
        is_changed = earlier and earlier.source_hash != self.publication.source_hash
        if is_changed and (unseen := [said for said in fact["problems"] if said not in self._problems(key)]):
            raise PipelineError(f"{' '.join(unseen)} Correct the fact, or undo the decision to take the model's.")
        # Confirming a person's fact does not make it the model's.
        if earlier and not earlier.original:
            decision = Decision.ADDED
        elif earlier and as_typed(kind, as_fact(earlier.original)) != as_typed(kind, as_fact(earlier.fact)):
            decision = Decision.CORRECTED
        self._record(key, kind, decision, fact)
        self._finish()

    def reject(self, key: str) -> None:
        self._record(
            key, self.facts[key]["kind"], Decision.REJECTED, self._columns(key) | {"problems": self._problems(key)}
        )
        self._finish()

    def undo(self, key: str) -> None:
        """Goes back to what the model says. The publication is then no longer wholly reviewed."""
        if key not in self._standing:
            raise PipelineError("Nobody has decided on this fact, so there is nothing to undo.")
        self._record(key, self.facts[key]["kind"], Decision.UNDONE, self._columns(key))
        if signed := self.session.get(SignOff, self.publication.id):
            self.session.delete(signed)
        self._finish()

    def save(self, kind: str, typed: Mapping[str, str], key: str | None = None, *, insist: bool = False) -> str:
        """Corrects the fact with this key, or adds one. Returns its key."""
        key = key or new_key()
        fact = self._checked(key, kind, self._spelled(kind, read_fields(kind, typed)))
        if fact["problems"] and not insist:
            raise FailedChecks(fact["problems"])
        is_added = not (self._standing[key].original if key in self._standing else key in self.facts)
        self._record(key, kind, Decision.ADDED if is_added else Decision.CORRECTED, fact, typed.get("comment"))
        self._finish()
        return key

    def sign_off(self) -> None:
        """Accepts the verified facts that nobody has decided on, and says that none is missing."""
        verdicts = {key: fact["verdict"] for key, fact in self.facts.items()}
        if flagged := list(verdicts.values()).count("flagged"):
            raise PipelineError(f"Accept, correct or reject the flagged facts first. There are {flagged}.")
        for key in (key for key, verdict in verdicts.items() if verdict == "verified"):
            self._record(key, self.facts[key]["kind"], Decision.ACCEPTED, self._columns(key))
        signed = {"source_hash": self.publication.source_hash, "reviewer": self.reviewer, "created_at": func.now()}
        self.session.merge(SignOff(publication_id=self.publication.id, **signed))

    def _columns(self, key: str) -> Json:
        return {name: value for name in FACT_FIELDS if (value := self.facts[key][name]) is not None}

    def _problems(self, key: str) -> list[str]:
        """What the checks said, where the view may say that the text has changed."""
        return list((self._standing[key].fact if key in self._standing else self.facts[key])["problems"])

    def _spelled(self, kind: str, fact: Json) -> Json:
        """With the publication's own spelling of each name, by which searches find the fact."""
        known = {
            **dict.fromkeys(("arm", "versus"), self._names(TrialArm)),
            **dict.fromkeys(("subgroup", "versus_subgroup"), self._names(TrialSubgroup)),
            "endpoint": [other["endpoint"] for other in self.facts.values() if other["endpoint"]],
        }
        spelled = {key: Names(names).spell(fact[key]) for key, names in known.items() if key in fact}
        usual = {"counts": Counted.PATIENTS.value} if kind == "adverse_event" else {}
        return {"subgroup": OVERALL, **usual, **fact, **spelled}

    def _names(self, model: type[TrialArm | TrialSubgroup]) -> list[str]:
        return list(self.session.scalars(select(model.name).where(model.publication_id == self.publication.id)))

    def _checked(self, key: str, kind: str, fact: Json) -> Json:
        """A person's numbers get the checks that the model's get. They may overrule all but that for the quote."""
        others = (other for other in self.facts.values() if other["key"] != key and other["verdict"] != "rejected")
        checks = recheck(self.session, self.publication, [fact | {"kind": kind}, *others]).facts
        check = next(check for check in checks if check.kind == f"{kind}s")
        if not check.quote:
            raise PipelineError("The quote is not in the abstract. Correct it to the words that hold the figures.")
        place = dict(zip(("quote", "quote_start", "quote_end"), check.quote, strict=True))
        return fact | place | {"problems": check.problems, "notes": check.notes, "arm_support": check.arm_support}

    def _record(self, key: str, kind: str, decision: Decision, fact: Json, comment: str | None = None) -> None:
        if earlier := self._standing.get(key):
            earlier.stands, covers, original = False, earlier.covers, earlier.original
            self.session.flush()
        else:
            covers, original = (key, self._columns(key)) if key in self.facts else (None, {})
        review = FactReview(
            publication_id=self.publication.id,
            key=key,
            kind=kind,
            decision=decision,
            stands=decision is not Decision.UNDONE,
            fact=fact | {"concept_id": self._concept_id(fact)},
            original=original,
            covers=covers,
            other_keys=sorted(self._extracted.keys() - {covers}),
            source_hash=self.publication.source_hash,
            reviewer=self.reviewer,
            comment=(comment or "").strip() or None,
        )
        self.session.add(review)

    def _concept_id(self, fact: Json) -> int | None:
        """So that searches find the fact even when none of the model's has this name."""
        name = fact.get("term") or fact["endpoint"]
        for other in self.facts.values():
            if name == (other["term"] or other["endpoint"]) and other["concept_id"]:
                return int(other["concept_id"])
        link = match_terms(self.session, "adverse_event" if "term" in fact else "endpoint", [name]).get(name)
        return link.concept_id if link else None

    def _finish(self) -> None:
        mark_superseded(self.session, [self.publication.id])
