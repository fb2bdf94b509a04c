"""The papers that a page of records could belong to, in memory, and the rules for placing a record among them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from services.sources.matching import same_by_doi, same_by_title
from services.sources.paper import Copy, Paper

# A supplement's DOI, or a regular column's title, can have thousands of papers. Past this many they are not compared
# one by one: a record must repeat one's title as well as its DOI, its abstract or its first author.
_CROWD = 20


class Shelf:
    def __init__(self, papers: Iterable[Paper]) -> None:
        self.papers = list(papers)
        self._by_pmid: dict[str, Paper] = {}
        self._by_key: defaultdict[Hashable, dict[Paper, None]] = defaultdict(dict)
        for paper in self.papers:
            for copy in paper.copies:
                self._index(copy, paper)

    def place(self, copy: Copy) -> tuple[Paper, str | None]:
        """Add the copy to its paper, or to a new one. Papers that it shows to be one are merged."""
        matches = dict(self._matches(copy))
        if matches:
            paper, *others = matches
            matched_by = matches[paper]
        else:
            paper, others, matched_by = Paper(), [], None
            self.papers.append(paper)
        paper.copies.append(copy)
        self._index(copy, paper)
        for other in others:
            if not _differ(paper, other) and not any(each.kept_apart for each in paper.copies + other.copies):
                paper = _merge(paper, other)
        return paper, matched_by

    def _index(self, copy: Copy, paper: Paper) -> None:
        if copy.record.pmid:
            self._by_pmid[copy.record.pmid] = paper
        for key in _keys(copy):
            self._by_key[key][paper] = None

    def _matches(self, copy: Copy) -> Iterator[tuple[Paper, str]]:
        """The surest match first."""
        record = copy.record
        seen: list[Paper] = []
        if record.pmid in self._by_pmid:
            seen.append(self._by_pmid[record.pmid].current)
            yield seen[0], "pmid"
        sharing = [self._by_key[key] for key in _keys(copy) if key in self._by_key]
        if not sharing:
            return
        nearby = dict.fromkeys(paper.current for papers in sharing if len(papers) <= _CROWD for paper in papers)
        possible = [paper for paper in nearby if paper not in seen and not _differ(paper, Paper([copy]))]
        by_doi = [paper for paper in possible if any(same_by_doi(record, each.record) for each in paper.copies)]
        by_title = [
            paper
            for paper in possible
            if paper not in by_doi
            and any(each.title_key == copy.title_key and same_by_title(record, each.record) for each in paper.copies)
        ]
        for way, papers in (("doi", by_doi), ("title", by_title)):
            for paper in _unambiguous(papers, copy):
                yield paper, way


def _keys(copy: Copy) -> list[Hashable]:
    record, title = copy.record, copy.title_key
    keys: list[Hashable] = [title, (title, record.abstract), (title, record.year, *record.authors[:1])]
    return [*keys, record.doi, (title, record.doi)] if record.doi else keys


def _unambiguous(papers: list[Paper], copy: Copy) -> list[Paper]:
    """Leaves out papers that are known to be different ones, since the record could be either."""
    if len(papers) < 2:
        return papers
    papers = [paper for paper in papers if not paper.stored.get("hidden")] or papers
    sure = [paper for paper in papers if not any(_differ(paper, other) for other in papers if other is not paper)]
    return sorted(sure, key=lambda paper: all(each.record != copy.record for each in paper.copies))


def _differ(one: Paper, other: Paper) -> bool:
    if one.pmid and other.pmid:
        return one.pmid != other.pmid
    ours, theirs = ({copy.record.doi for copy in paper.copies} - {None} for paper in (one, other))
    return bool(ours and theirs and ours.isdisjoint(theirs))


def _merge(one: Paper, other: Paper) -> Paper:
    """The row that steps and people have worked on stays; of two alike, the older."""
    kept, merged = sorted((one, other), key=lambda paper: (not paper.has_answers, paper.id is None, paper.id or 0))
    kept.copies = sorted(
        kept.copies + merged.copies, key=lambda copy: (copy.imported_at, copy.id is None, copy.id or 0)
    )
    merged.copies, merged.merged_into = [], kept
    return kept
