"""Ten things that are odd in any schedule. Each finding is for a person to look at: none changes the grid."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from services.protocols import topics
from services.protocols.ontology import Activity, Occasion, Ontology
from services.protocols.rules.rule import Rule
from services.protocols.visit_codes import epochs_in

_EARLY, _END = {"PRE", "SCR", "BL"}, {"EOT", "EOS", "ET", "EDC"}
_ORDER = re.compile(r"\b(?:before|prior to|first)\b", re.IGNORECASE)
_TWICE = re.compile(
    r"\b(?:pre-?|before|prior to).{0,60}\b(?:post-?|after)|(?:supine|sitting|seated).{0,80}standing|duplicate|twice",
    re.IGNORECASE,
)
_DISTANT = 4
_LARGEST_GAP = 0.15


class Heuristics:
    def __init__(self, ontology: Ontology, rules: Sequence[Rule], text: str) -> None:
        """`text` is that of the sections and footnotes about the schedule."""
        self._ontology = ontology
        self._rules = [rule for rule in rules if rule.category == "SOA" and rule.kind != "procedure_list"]
        self._text = text

    def run(self) -> list[dict[str, Any]]:
        checks: dict[str, Callable[[], Iterator[str]]] = {
            "Drug accountability at the end": self.accountability,
            "Order of questionnaires": self.questionnaires,
            "Consent at first contact": self.consent,
            "Adverse events from the first dose": self.adverse_events,
            "Concomitant medication at all visits": self.concomitant,
            "Screening symmetry": self.screening,
            "Vital signs measured twice": self.vital_signs,
            "Edge columns against footnotes": self.edge_columns,
            "Isolated marks in another epoch": self.isolated_marks,
            "Gaps in a run of visits": self.gaps,
        }
        named = enumerate(checks.items(), 1)
        return [{"id": f"H{number}", "name": name, "findings": list(check())} for number, (name, check) in named]

    def accountability(self) -> Iterator[str]:
        ends = [occasion for occasion in self._ontology.occasions if _epochs(occasion) & _END]
        is_handed_out = self._rows(topics.DISPENSING) or self._rows(topics.ACCOUNTABILITY)
        if ends and is_handed_out and not self._marked(topics.ACCOUNTABILITY) & set(ends):
            yield f"No drug accountability or return is marked at {_codes(ends)}."

    def questionnaires(self) -> Iterator[str]:
        for row in self._rows(topics.QUESTIONNAIRE):
            about = (rule for rule in self._rules if topics.QUESTIONNAIRE.search(rule.text) or _is_of(rule, row))
            if not any(_ORDER.search(" ".join([rule.text, *rule.footnotes])) for rule in about):
                yield f'No rule says what "{row.name}" must come before.'

    def consent(self) -> Iterator[str]:
        first = self._ontology.occasions[0]
        if first not in (marked := self._marked(topics.CONSENT)):
            yield f"Informed consent is not marked at {first.code if marked else 'any visit'}."

    def adverse_events(self) -> Iterator[str]:
        def from_first_dose(visits: list[Occasion]) -> list[Occasion]:
            dosed = [visit for visit in visits if visit in self._marked(topics.DOSING)]
            first = next(iter(dosed or [visit for visit in visits if not _is_early(visit)]), None)
            return visits[visits.index(first) :] if first else []

        return self._unmarked(topics.ADVERSE_EVENTS, "Adverse events are", from_first_dose)

    def concomitant(self) -> Iterator[str]:
        return self._unmarked(topics.CONCOMITANT, "Concomitant medication is", lambda visits: visits)

    def screening(self) -> Iterator[str]:
        """What is measured again and again needs a first value, and eligibility a look after the last of screening."""
        for row in self._rows(topics.SAFETY_MEASURE):
            visits = self._visits(row)
            early = [visit for visit in visits if _is_early(visit)]
            if early and len(row.marks) > 1 and visits.index(row.marks[0].occasion) > visits.index(early[-1]) + 1:
                yield f'"{row.name}" has no value from screening or from the first visit after it.'
        visits, reviewed = self._ontology.occasions, self._marked(topics.ELIGIBILITY)
        screenings = [visit for visit in self._ontology.columns[0] if "SCR" in _epochs(visit)]
        if len(screenings) > 1 and reviewed and max(map(visits.index, reviewed)) < visits.index(screenings[-1]):
            yield f"Eligibility is not reviewed at or after {screenings[-1].code}, the last screening visit."

    def vital_signs(self) -> Iterator[str]:
        if not any(topics.VITAL_SIGNS.search(rule.text) and _TWICE.search(rule.text) for rule in self._rules):
            for sentence in dict.fromkeys(topics.sentences(self._text)):
                if topics.VITAL_SIGNS.search(sentence) and _TWICE.search(sentence) and len(sentence) < 400:
                    yield f'No rule asks for two measurements of vital signs, yet the protocol says: "{sentence}"'

    def edge_columns(self) -> Iterator[str]:
        for row in self._rows():
            visits, marked = self._visits(row), {mark.occasion for mark in row.marks}
            for edge, other in ((visits[0], visits[-1]), (visits[-1], visits[0])):
                notes = (note for mark in row.marks if mark.occasion is edge for note in mark.footnotes)
                for note in notes if other not in marked else ():
                    named = set(epochs_in(note.text))
                    if named & _epochs(other) and not any(named & _epochs(visit) for visit in marked):
                        yield f'"{row.name}" is marked at {edge.code}, but footnote {note.marker} names {other.code}.'

    def isolated_marks(self) -> Iterator[str]:
        for row in self._rows():
            places = [self._visits(row).index(mark.occasion) for mark in row.marks]
            steps = [later - earlier for earlier, later in pairwise(places)]
            first = row.marks[0].occasion
            if len(steps) > 2 and _is_early(first) and steps[0] >= _DISTANT and steps[0] > max(steps[1:]):
                yield f'"{row.name}" has a lone mark at {first.code}, long before {row.marks[1].occasion.code}.'

    def gaps(self) -> Iterator[str]:
        for row in self._rows():
            visits, marked = self._visits(row), [mark.occasion for mark in row.marks]
            run = _planned(visits[visits.index(marked[0]) : visits.index(marked[-1]) + 1])
            holes = [visit for visit in run if visit not in marked]
            if len(marked) >= 5 and len(holes) > _LARGEST_GAP * len(run):
                yield f'"{row.name}" is not marked at {len(holes)} of {len(run)} visits in its run: {_codes(holes)}.'

    def _unmarked(
        self, topic: re.Pattern[str], subject: str, expected: Callable[[list[Occasion]], list[Occasion]]
    ) -> Iterator[str]:
        if not (rows := self._rows(topic)):
            yield f"{subject} in no schedule."
        due = dict.fromkeys(visit for row in rows for visit in _planned(expected(self._visits(row))))
        if missing := [visit for visit in due if visit not in self._marked(topic)]:
            yield f"{subject} not marked at {_codes(missing)}."

    def _rows(self, topic: re.Pattern[str] | None = None) -> list[Activity]:
        return [row for row in self._ontology.activities if row.marks and (not topic or topic.search(row.name))]

    def _marked(self, topic: re.Pattern[str]) -> set[Occasion]:
        return {mark.occasion for row in self._rows(topic) for mark in row.marks}

    def _visits(self, row: Activity) -> list[Occasion]:
        return self._ontology.visits_of(row.table)


def _epochs(occasion: Occasion) -> set[str]:
    return set(epochs_in(occasion.column.label))


def _is_early(occasion: Occasion) -> bool:
    return bool(_epochs(occasion) & _EARLY or re.match(r"[DW]-", occasion.code))


def _planned(visits: Sequence[Occasion]) -> list[Occasion]:
    return [visit for visit in visits if not _epochs(visit) & {"UNS", "PRE", "LTFU", "SURV"}]


def _is_of(rule: Rule, row: Activity) -> bool:
    return any(mark.activity is row for mark in rule.marks)


def _codes(visits: Sequence[Occasion]) -> str:
    return ", ".join(visit.code for visit in visits)
