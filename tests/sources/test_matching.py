from datetime import datetime
from itertools import permutations

import pytest

from services.sources.matching import title_key
from services.sources.paper import Copy
from services.sources.records import Record
from services.sources.shelf import Shelf
from tests.sources.samples import ABSTRACT, TITLE

OTHER = "In this first look at 40 patients, 9 responded, and follow-up goes on."
MEETING = {"publication_types": ["Conference Abstract"]}


def record(format="ris", **fields):
    return Record(format, **{"title": TITLE, "authors": ["Müller, A.B."], "year": 2023, **fields})


def papers(*records):
    shelf = Shelf([])
    for day, each in enumerate(records, 1):
        shelf.place(Copy(each, f"file {day}", datetime.fromordinal(day), title_key(each)))
    return [paper for paper in shelf.papers if not paper.merged_into]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"pmid": "1"}, {"pmid": "1", "title": "Another title"}),
        ({"doi": "10.1/a"}, {"doi": "10.1/a", "title": f"{TITLE} [Review]"}),
        ({"doi": "10.1/a", "abstract": ABSTRACT}, {"doi": "10.1/a", "title": "", "authors": []}),
        ({"doi": "10.1/a", **MEETING}, {"doi": "10.1/a", "title": f"1234P {TITLE}"}),
        ({"pmid": "1"}, {"title": TITLE.upper().replace("ISED", "IZED") + ".", "authors": ["Mueller AB"]}),
        ({"journal": "J Clin Oncol"}, {"journal": "Journal of clinical oncology : official journal"}),
        ({"journal": "Gut", "abstract": ABSTRACT}, {"journal": "Gut", "abstract": f"{ABSTRACT} © 2024", "year": 2024}),
        ({"authors": [], "abstract": ABSTRACT}, {"year": None, "abstract": ABSTRACT}),
    ],
)
def test_one_paper(one, other):
    assert len(papers(record(**one), record(**other))) == len(papers(record(**other), record(**one))) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"pmid": "1", "doi": "10.1/a"}, {"pmid": "2", "doi": "10.1/a"}),
        ({"doi": "10.1/a"}, {"doi": "10.1/b"}),
        ({"doi": "10.1/a"}, {"doi": "10.1/a", "title": TITLE.replace("thymic", "renal")}),
        ({"doi": "10.1/a", **MEETING}, {"doi": "10.1/a", "title": f"{TITLE}: quality of life", **MEETING}),
        ({"doi": "10.1/a", "title": "", "abstract": OTHER}, {"doi": "10.1/a", "abstract": ABSTRACT, **MEETING}),
        ({"pmid": "1"}, MEETING),
        ({"abstract": OTHER}, {"abstract": ABSTRACT}),
        ({"journal": "Lancet"}, {"journal": "Lancet Oncol"}),
        ({"volume": "7", "pages": "11-19"}, {"volume": "7", "pages": "e402"}),
        ({}, {"publication_types": ["Published Erratum"]}),
        ({"volume": "7", "pages": "1-3"}, {"volume": "7", "pages": "244-6"}),
        ({}, {"year": 2021}),
        ({}, {"authors": ["Roy AB"]}),
        ({"title": "Reply"}, {"title": "Reply"}),
    ],
)
def test_two_papers(one, other):
    assert len(papers(record(**one), record(**other))) == len(papers(record(**other), record(**one))) == 2


def test_a_record_without_ids_never_joins_two_pmids():
    for order in permutations([record(pmid="1"), record(pmid="2"), record(), record()]):
        assert sorted(filter(None, (paper.pmid for paper in papers(*order)))) == ["1", "2"]


def test_the_abstracts_of_a_large_supplement_each_find_their_copy():
    abstracts = [record(doi="10.1/suppl", title=f"{TITLE}, cohort {number}", **MEETING) for number in range(200)]
    assert [len(paper.copies) for paper in papers(*abstracts, *abstracts)] == [2] * 200


@pytest.mark.parametrize(
    ("poor", "rich"),
    [
        ({}, {"abstract": ABSTRACT}),
        ({"abstract": ABSTRACT[:40] + "..."}, {"abstract": ABSTRACT}),
        (
            {"format": "medline", "abstract": ABSTRACT[:59] + " (ABSTRACT TRUNCATED AT 250 WORDS)"},
            {"abstract": ABSTRACT},
        ),
        ({"abstract": ABSTRACT}, {"abstract": f"RESULTS: {ABSTRACT}"}),
        ({"abstract": "Counts were 109/L. © Someone"}, {"format": "pubmed_xml", "abstract": "Counts were 10^9/L."}),
        ({"format": "medline", "abstract": "It was 10(9)."}, {"format": "pubmed_xml", "abstract": "It was 10^9."}),
        (
            {"format": "medline", "revised": "2020", "abstract": ABSTRACT},
            {"format": "medline", "revised": "2021", "abstract": ABSTRACT[:59]},
        ),
    ],
)
def test_the_richer_text_wins_in_either_order(poor, rich):
    for order in permutations([record(pmid="1", **poor), record(pmid="1", **rich)]):
        assert papers(*order)[0].columns()["abstract"] == rich["abstract"]
