from pathlib import Path

import pytest

from services.appraisal.citation_files import read_citations
from services.errors import PipelineError


def read(text):
    Path("cited").write_text(text)
    return [str(citation) for citation in read_citations(Path("cited"))]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("[1] Aa B, Cc D. A trial. 2020.\r\n\r\n[2] 12345\r\n", "Reference: Aa B, Cc D. A trial. 2020."),
        ("References\n- 10.5555/one\n- 10.5555/two", "Reference: 10.5555/one"),
        ('[{"document_title": "A", "summary": "Good.", "pmid": 5}, "Another"]', "Title: A\nPMID: 5\nSummary: Good."),
        ('["A trial", "Another"]', "Reference: A trial"),
        ('{"passage": "It works."}\n{"title": "B"}\n', "Passage: It works."),
        ("Title;Abstract\nA;It works.\nB;\n", "Title: A\nAbstract: It works."),
        ("TY  - JOUR\nTI  - A\nPY  - 2020\nER  - \nTY  - JOUR\nTI  - B\nER  - \n", "Title: A\nYear: 2020"),
    ],
)
def test_citations_are_read_as_people_keep_them(text, first):
    citations = read(text)
    assert (citations[0], len(citations)) == (first, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[{"summary": "Good."}, {"note": "x"}]', "Citation 2 says nothing"),
        ('[{"summary": ["Good."]}]', "Citation 1: its summary is not text"),
        ("Title,PMID\nA,none yet\n", "line 2"),
        ("", "empty"),
    ],
)
def test_a_bad_citation_is_named(text, message):
    with pytest.raises(PipelineError, match=message):
        read(text)
