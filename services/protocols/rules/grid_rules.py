"""The rules that code writes from the grid: for each visit a check-in, a list, and a rule for each cell."""

import re
from collections.abc import Iterable, Iterator, Sequence

from services.protocols.citation import page_name
from services.protocols.ontology import Mark, Occasion, Ontology
from services.protocols.rules.drafts import Checked
from services.protocols.rules.grid_sources import GridSources
from services.protocols.rules.rule import Rule
from services.protocols.soa.schedule import Footnote, Table, Visit
from services.protocols.soa.words import MARK, UNIT, key
from services.protocols.topics import LABORATORY, POSITION, sentences, words_of
from services.protocols.visit_codes import epochs_in

_AS_NEEDED = {"UNS", "ET", "EDC"}
_BULLET = "\n• "
_PLUS_MINUS = re.compile(r"(?:±|\+/[-−–])\s?(\d+)")
_RANGE = re.compile(r"[≤<]|\d\s?(?:to|through|[-–])\s?[DW]?[-−]?\d|within", re.IGNORECASE)


class GridRules:
    def __init__(self, ontology: Ontology, sources: GridSources, details: Sequence[Checked]) -> None:
        self._ontology = ontology
        self._sources = sources
        self._details = details

    def __iter__(self) -> Iterator[Rule]:
        for occasion in self._ontology.occasions:
            rules = [self._check_in(occasion), *([self._list(occasion)] if occasion.marks else [])]
            rules += [self._procedure(mark) for mark in occasion.marks if _covered(mark)[0] is mark]
            for number, rule in enumerate(rules, 1):
                rule.id, rule.visit = f"SOA-{occasion.code}-{number:03}", occasion.code
                rule.name, rule.text = f"{occasion.code}- {rule.name}", f"{occasion.code}- {rule.text}"
                yield rule

    def _check_in(self, occasion: Occasion) -> Rule:
        visit = occasion.column
        rule = self._rule(occasion.table, _header_quotes(occasion), visit.place.page, visit.header)
        rule.kind, rule.name = "check_in", "Check-in within window"
        if set(epochs_in(visit.name) or [""]) <= _AS_NEEDED and not (visit.timing or visit.window):
            rule.text = f"Verify that this visit, if it was needed, is on record: {self._named(occasion)}."
        else:
            named = f"{self._named(occasion)}{_other_headings(visit)}"
            held = "" if occasion.marks else ", at which the schedule marks nothing, if it was held,"
            rule.text = f"Verify that this visit{held} took place on time: {named}. {_timing(visit)}".strip()
        rule.description = "A visit that is missed or outside its window is a deviation, and shifts all its data."
        general = [note for note in occasion.table.footnotes if not note.marker and not is_glossary(note)]
        rule.footnotes = _printed([*occasion.footnotes, *general])
        for variant in occasion.variants:
            where = page_name(variant.place.page, variant.place.printed_page)
            rule.text += f" The protocol disagrees with itself. {where} prints: {_timing(variant)}"
            rule.doubts.append(f'{where} heads this visit "{variant.label}". Ask the sponsor which holds.')
        self._add(rule, (each for each in self._details if not each.procedures and occasion.code in each.visits))
        rule.text = _BULLET.join([rule.text, *_windows_in_notes(occasion, general, rule.text)])
        return rule

    def _list(self, occasion: Occasion) -> Rule:
        visit = occasion.column
        listed = "\n".join(f"{occasion.code} - {mark.activity.name}{_remark(mark)}" for mark in occasion.marks)
        rule = self._rule(occasion.table, _header_quotes(occasion), visit.place.page, visit.header)
        rule.kind, rule.name, rule.marks = "procedure_list", "All procedures", occasion.marks
        rule.text = f"Verify that every procedure scheduled for {self._named(occasion)} was done:\n{listed}"
        rule.description = "The visit's procedures at a glance. Each has a rule of its own, with its conditions."
        return rule

    def _procedure(self, mark: Mark) -> Rule:
        activity, cell, covered = mark.activity, mark.cell, _covered(mark)
        quotes = [activity.row.name, *[cell.text] * _is_worded(mark)]
        rule = self._rule(activity.table, quotes, cell.place.page, [activity.name, cell.text])
        rule.kind, rule.name, rule.marks = "procedure", activity.name, covered
        rule.text = f'Verify that "{activity.name}" {self._demand(mark)}.'
        rule.description = f"Whether {activity.name} is on record as scheduled. A gap is a deviation, and lost data."
        rule.footnotes = [*_printed(mark.footnotes), *([f"Note: {activity.row.note}"] if activity.row.note else [])]
        rule.doubts += dict.fromkeys(each.cell.doubt for each in covered if each.cell.doubt)
        codes = {each.occasion.code for each in covered}
        ours = (each for each in self._details if activity.number in each.procedures)
        self._add(rule, (each for each in ours if not each.visits or codes & set(each.visits)))
        rule.text = _BULLET.join([rule.text, *_never_left_out(mark, rule.text)])
        return rule

    def _demand(self, mark: Mark) -> str:
        here = self._named(mark.occasion)
        span = f"from {mark.span[0].column.name} to {self._named(mark.span[-1])}"
        entry = f'follows the schedule\'s entry "{mark.cell.text}"'
        if mark.cell.arrow and len(mark.span) > 1:
            return f"{entry if _is_worded(mark) else 'was in effect'} at {here}, as it must throughout {_codes(mark)}"
        if _is_worded(mark):
            return f"{entry} {span if len(mark.span) > 1 else f'at {here}'}"
        return f"was done once in the period {span}" if len(mark.span) > 1 else f"was done at {here}"

    def _named(self, occasion: Occasion) -> str:
        """A later table is often for another period or arm, and only its title says so."""
        is_later = occasion.table is not self._ontology.tables[0] and occasion.table.title
        return f"{occasion.column.name} ({occasion.table.title})" if is_later else occasion.column.name

    def _rule(self, table: Table, quotes: Sequence[str], page: int, printed: Sequence[str]) -> Rule:
        found = (self._sources.cite(quotes, number) for number in (page, *table.pages))
        citation = next(filter(None, found), None)
        rule = Rule("", "SOA", "procedure", "", "", "", citation or self._sources.citation(page, quotes[0]))
        rule.pictured = self._sources.text.page(page).pictured
        if not citation:
            rule.doubts.append("Its label is not in the page's text.")
        if missing := self._sources.unprinted_numbers(printed, table):
            rule.doubts.append(f"The page's text does not have {', '.join(missing)}.")
        return rule

    def _add(self, rule: Rule, details: Iterable[Checked]) -> None:
        rule.details = list({detail.text: detail for detail in details}.values())
        # A footnote and a section often say the same.
        said: set[str] = set()
        for detail in rule.details:
            new = [each for each in sentences(detail.text) if key(each) not in said]
            said.update(map(key, new))
            rule.text += f"{_BULLET}{' '.join(new)}" if new else ""


def is_glossary(footnote: Footnote) -> bool:
    return footnote.text.lower().startswith("abbreviation")


def _covered(mark: Mark) -> list[Mark]:
    """A merged cell is one requirement, so it gets one rule. An arrow asks for the thing at each visit."""
    if mark.cell.arrow:
        return [mark]
    return [each for each in mark.activity.marks if each.occasion in mark.span and each.span == mark.span]


def _is_worded(mark: Mark) -> bool:
    """A mark in brackets is, by custom, a conditional one."""
    text = mark.cell.text
    return text not in ("→", "■") and not (MARK.fullmatch(text) and len(text) == 1)


def _codes(mark: Mark) -> str:
    return f"{mark.span[0].code} to {mark.span[-1].code}"


def _remark(mark: Mark) -> str:
    remarks = [f'"{mark.cell.text}"'] if _is_worded(mark) else []
    if len(mark.span) > 1:
        remarks.append(f"{'throughout' if mark.cell.arrow else 'over' if remarks else 'once in'} {_codes(mark)}")
    remarks += [f"footnote {marker}" for marker in dict.fromkeys(note.marker for note in mark.footnotes)]
    return f" ({', '.join(remarks)})" if remarks else ""


def _timing(visit: Visit) -> str:
    def captioned(caption: str, text: str) -> str:
        return f"{text}." if ":" in text else f"{caption}: {text}."

    def stems(text: str) -> set[str]:
        return {word.removesuffix("s") for word in words_of(text)}

    timing, window = visit.timing or "", visit.window or ""
    said = [] if stems(timing) <= stems(f"{visit.name} {window}") else [captioned("Timing", timing)]
    if window:
        units = stems(" ".join(re.findall(UNIT, re.sub(r"\bD(?=-?\d)", "day ", timing), re.IGNORECASE)))
        in_days = units == {"day"} and not re.search("[a-z]", window)
        said.append(captioned("Window", window + " days" * in_days))
    elif not _RANGE.search(timing.rpartition(":")[2]):
        said.append("Its heading gives no window.")
    return " ".join(said)


def _other_headings(visit: Visit) -> str:
    """A visit that is named by its number alone may be headed "Screening" as well."""
    known = key(" ".join(filter(None, [visit.name, visit.timing, visit.window])))
    worded = (text for text in visit.header if re.search("[A-Za-z]{2}", text) and not re.search(rf"(?i)\b{UNIT}", text))
    others = dict.fromkeys(text for text in worded if key(text) not in known)
    return f" ({', '.join(others)})" if others and "," not in visit.name else ""


def _header_quotes(occasion: Occasion) -> list[str]:
    """The most particular cell that says something alone."""
    header = occasion.column.header[::-1]
    said = " ".join(filter(None, [occasion.column.name, occasion.column.timing, occasion.column.window]))
    telling = [text for text in header if text in said and (len(text) > 3 or re.search(r"[^\W\d]|[≤<]", text))]
    return [*telling, *filter(None, [occasion.table.title]), *header, occasion.column.name]


def _printed(footnotes: Iterable[Footnote]) -> list[str]:
    return list(
        dict.fromkeys(f"Footnote {note.marker}: {note.text}" if note.marker else note.text for note in footnotes)
    )


def _windows_in_notes(occasion: Occasion, general: Sequence[Footnote], said: str) -> list[str]:
    """A window that only a note gives, where no detail has its numbers."""
    found = [each for note in occasion.footnotes for each in sentences(note.text)]
    found += [each for note in general for each in sentences(note.text) if re.search(r"(?i)visit|time ?point", each)]
    # Visits may share a footnote that takes them in turn.
    found = [each for each in found if set(epochs_in(each)[:1]) <= set(epochs_in(occasion.column.label))]
    known = set(_PLUS_MINUS.findall(said))
    return [sentence for sentence in dict.fromkeys(found) if set(_PLUS_MINUS.findall(sentence)) - known]


def _never_left_out(mark: Mark, said: str) -> Iterator[str]:
    """A footnote's list of analytes, and the position for a measurement, where no detail has them in full."""
    for sentence in (each for note in mark.footnotes for each in sentences(note.text)):
        items = sentence.split(",")[1:-1] if LABORATORY.search(mark.activity.name) else []
        needed = [*(items if len(items) > 1 else ()), *POSITION.findall(sentence)]
        if not words_of(" ".join(needed)) <= words_of(said):
            yield sentence
