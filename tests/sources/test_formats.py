import gzip
import json
import zipfile
from io import BytesIO

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from services.sources import fields, formats
from services.sources.markup import from_html, from_xml
from services.sources.records import BadFile, BadRecord, Notice, Record, Rejection
from tests.sources.samples import ABSTRACT, article, pubmed, read, refers, study
from tests.sources.test_vendors import EXPORTS


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("50 × 10<sup>9</sup>/L of <i>E. coli</i> rose", "50 × 10^9/L of E. coli rose"),
        ("p = 2 × 10<sup>−5</sup>", "p = 2 × 10^−5"),
        ("<sup>177</sup>Lu at 7 mg/m<sup>2</sup>", "^(177)Lu at 7 mg/m^2"),
        ("CD8<sup>+</sup> cells, 2<sup>nd</sup> line, IC<sub>50</sub>", "CD8+ cells, 2nd line, IC50"),
        ("C<sub>max</sub>, AUC<sub>0-24</sub>, log<sub>10</sub>5", "C_max, AUC_(0-24), log_(10)5"),
        ("<b>A</b> <i>B</i> p &lt; 0.05", "A B p < 0.05"),
    ],
)
def test_markup_keeps_its_meaning(marked, plain):
    assert from_xml(etree.fromstring(f"<a>{marked}</a>")) == from_html(marked) == plain


def test_less_than_is_no_tag_and_headings_become_labels():
    assert from_html("aged <b and >70, p<0.01 R&D") == "aged <b and >70, p<0.01 R&D"
    assert from_html("<h4>Methods</h4>We did.<h4>Results:</h4><p>It rose.</p>") == "Methods: We did.\nResults: It rose."


def test_pubmed_xml_gives_labels_formulas_and_only_its_own_ids():
    cited = '<ArticleIdList><ArticleId IdType="doi">10.1000/other</ArticleId></ArticleIdList>'
    formula = "<mml:math>\n <mml:msup><mml:mn>10</mml:mn> <mml:mn>6</mml:mn></mml:msup>\n</mml:math>"
    abstract = (
        f'<AbstractText Label="AIM">To see.</AbstractText><AbstractText Label="RESULTS">{formula} cells</AbstractText>'
    )
    data = f"<ReferenceList><Reference>{cited}</Reference></ReferenceList>"
    xml = pubmed(article(5, abstract=abstract, data=data, citation=refers("ErratumIn", 9)))
    record, notice = read(gzip.compress(xml.encode()))
    assert (record.pmid, record.doi, record.year) == ("5", None, 2023)
    assert record.abstract == "AIM: To see.\nRESULTS: 10^6 cells"
    assert record.authors == ["O'Aa B", "The ZEL Group"]
    assert notice == Notice("5", "erratum", "9")
    assert read(xml.encode("utf-16")) == [record, notice]


def test_a_book_is_read():
    book = "<Book><BookTitle>Handbook</BookTitle><PubDate><Year>2019</Year></PubDate></Book>"
    [record] = read(f"<PubmedBookArticle><BookDocument><PMID>8</PMID>{book}</BookDocument></PubmedBookArticle>")
    assert (record.pmid, record.title, record.year) == ("8", "Handbook", 2019)


def test_a_malformed_record_fails_alone():
    unclosed = article(3).replace("</PubmedArticle>", "")
    items = read(pubmed(article(1), article(2, title="a < b"), unclosed, article(4)))
    assert [type(item) for item in items] == [Record, Rejection, Rejection, Record]
    assert "PMID 2" in items[1].reason


def test_outside_entities_are_never_loaded(tmp_path):
    (tmp_path / "private.txt").write_text("PRIVATE")
    doctype = f'<!DOCTYPE a [<!ENTITY x SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    jats = "<article><front><article-meta><abstract><p>A &x;</p></abstract></article-meta></front></article>"
    for body in (f"<PubmedArticleSet>{article(1, abstract='A &x;')}</PubmedArticleSet>", jats):
        [item] = read(doctype + body)
        assert isinstance(item, Rejection)
        assert "PRIVATE" not in item.reason


def test_jats_gives_sections_and_tables_without_the_references():
    [record] = read("""<!DOCTYPE article SYSTEM "absent.dtd"><article><front><article-meta>
        <article-id pub-id-type="doi">10.1000/OWN</article-id>
        <title-group><article-title>Own</article-title></title-group>
        <abstract abstract-type="teaser"><p>A teaser that is longer than the abstract itself.</p></abstract>
        <abstract><sec><title>Results</title><p>It&nbsp;rose.</p></sec></abstract></article-meta></front>
      <body><sec><title>Results</title><p>In 2019<xref ref-type="bibr">12</xref> it rose.<table-wrap>
        <label>Table 1</label>
        <table><tr><th rowspan="2">Event</th><th colspan="2">Arm A</th></tr><tr><td>n</td><td>%</td></tr></table>
        </table-wrap> Then it fell.</p></sec></body>
      <back><ref><article-title>Other</article-title><pub-id pub-id-type="pmid">7</pub-id></ref></back></article>""")
    assert (record.pmid, record.doi, record.title, record.abstract) == (
        None,
        "10.1000/own",
        "Own",
        "Results: It\xa0rose.",
    )
    assert record.full_text == [
        {"heading": "Results", "text": "In 2019[12] it rose. Then it fell."},
        {"heading": "Results > Table 1", "text": "Event | Arm A | \n | n | %"},
    ]


MEDLINE = """PMID- 11
OWN - NLM
DP  - 2020 Feb
TI  - A long
      title.
LID - S0000-1 [pii]
LID - 10.1000/own [doi]
AB  - First line,
      OS  - second line.
SI  - ClinicalTrials.gov/NCT09000001
RIN - J Inv. 2021;2:3. doi: 10.1000/notice. PMID:
      12
SO  - J Inv. 2020.
"""


def test_medline_joins_wrapped_lines():
    record, notice = read(MEDLINE)
    assert (record.title, record.abstract) == ("A long title.", "First line, OS  - second line.")
    assert (record.doi, record.year, record.registry_records[0]["accession"]) == ("10.1000/own", 2020, "NCT09000001")
    assert notice == Notice("11", "retraction", "12")


@pytest.mark.parametrize(
    ("tags", "pmid"),
    [
        ("DB  - Embase\nC5  - 77", "77"),
        ("DB  - Scopus\nC2  - 77", "77"),
        ("DP  - NLM\nAN  - 77\nID  - 3", "77"),
        ("DB  - Ovid MEDLINE(R)\nID  - 77", "77"),
        ("C3  -  PUBMED 77,EMBASE 5", "77"),
        ("N1  - PMID: 77", "77"),
        ("DP  - EBSCOhost\nAN  - 176", None),
        ("DB  - Embase\nDB  - Medline\nAN  - 176", None),
        ("N1  - Comment in: J Inv. 2020. PMID: 55", None),
    ],
)
def test_ris_takes_a_pmid_only_from_where_its_vendor_keeps_it(tags, pmid):
    [record] = read(f"1.\nTY  - JOUR\nT1  - T\nN2  - One\nOS - two\nN2  - Three\n{tags}\nER  -\nLink: elsewhere\n")
    assert (record.pmid, record.abstract) == (pmid, "One\nOS - two\nThree")


TABLE = 'PMID,Title,Abstract,Year\n123,Café trial,"Dose ± 5, then; ""more""",2020\n,Second,,\n'


def workbook():
    book, data = openpyxl.Workbook(), BytesIO()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (
        ["Abstracts"],
        [],
        ["pmid", "title", "abstract", "year"],
        [123, "Café trial", 'Dose ± 5, then; "more"', 2020],
    ):
        sheet.append(row)
    sheet.append([None, "Second"])
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        TABLE.encode("utf-8-sig"),
        TABLE.encode("utf-16"),
        TABLE.replace("\n", "\r\n").encode("cp1252"),
        TABLE.replace("\n", "\r"),
        TABLE.replace(",", ";").replace("5;", "5,"),
        TABLE.replace(",", "\t").replace("5\t", "5,"),
        TABLE.replace("PMID,Title,Abstract", "pmid , TITLE,abstract"),
        "Abstracts\n\n" + TABLE.replace("\n", "\n,,,\n\n"),
        TABLE.replace("123", "123.0").replace("2020", "2020.0"),
        TABLE.replace("123", "1.23E+02") + "123,Total,,\n",
        workbook(),
    ],
    ids=range(11),
)
def test_a_table_however_saved_gives_the_same_rows(saved):
    assert [(r.pmid, r.title, r.abstract, r.year) for r in read(saved)] == [
        ("123", "Café trial", 'Dose ± 5, then; "more"', 2020),
        (None, "Second", "", None),
    ]


def test_a_row_of_totals_is_no_record():
    assert [record.title for record in read("Group,Title,Cited by\nA,One,3\nTotal,,3\n")] == ["One"]


def test_bad_rows_and_lines_name_their_place():
    table = "pmid,title\n1.2E+07,Rounded\n5,Too,many\n6,Good\n"
    found = list(formats.read(BytesIO(table.encode())))
    assert [(place, type(item)) for place, item in found] == [
        ("line 2", Rejection),
        ("line 3", Rejection),
        ("line 4", Record),
    ]
    found = list(formats.read(BytesIO('{"id": "pmid:4"}\n{"title": \n[5]\n{}\n{"abstract": "a\u2028b"}'.encode())))
    assert [place for place, item in found if isinstance(item, Rejection)] == ["line 2", "line 3", "line 4"]
    assert (found[0][1].pmid, found[-1][1].abstract) == ("4", "a\u2028b")


def test_a_bad_first_line_does_not_hide_the_format():
    assert [type(item) for item in read('# my list\n{"pmid": 4}\n')] == [Rejection, Record]


def test_ris_survives_a_word_processor():
    [record] = read("TY  - JOUR\nTI  - T\nAB\xa0\xa0–\xa0Text\nER  -\n")
    assert (record.title, record.abstract) == ("T", "Text")


def test_a_zip_of_studies_and_a_europe_pmc_reply_are_read():
    result = {
        "id": "PPR1",
        "source": "PPR",
        "title": "A <i>preprint</i>\0",
        "pubYear": "2025",
        "abstractText": ABSTRACT,
    }
    data = BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("a.json", json.dumps(study("NCT09000001", "NCT09000002"), indent=1))
        archive.writestr("b.json", json.dumps({"resultList": {"result": [result]}}))
    trial, record = read(data.getvalue())
    assert trial.columns["aliases"] == ["NCT09000002"]
    assert (record.pmid, record.title, record.abstract) == (None, "A preprint", ABSTRACT)

    locked = bytearray(data.getvalue())
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    with pytest.raises(BadFile, match="password"):
        read(bytes(locked))


@pytest.mark.parametrize(
    "data",
    [
        pubmed(article(1), article(2))[:-300],
        pubmed(article(1)).replace("</PubmedArticleSet>", ""),
        gzip.compress(pubmed(article(1)).encode())[:-9],
        MEDLINE + "\n" + MEDLINE[:120],
        "TY  - JOUR\nTI  - Cut",
        TABLE[:50],
        "title,abstract,year\nA,B,2020\nC,cut in the mid",
        json.dumps([study("NCT09000001")], indent=1)[:-5],
        "Dear colleague,\nhere is the list.",
        "<html><body>Sign in</body></html>",
        b"\x89PNG\r\n\x1a\n\0\0",
        "",
    ],
    ids=range(12),
)
def test_a_truncated_or_unknown_file_is_refused(data):
    with pytest.raises(BadFile):
        read(data)


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(formats, "MAX_BYTES", 20)
    with pytest.raises(BadFile, match="split it"):
        read(TABLE)


@settings(derandomize=True, max_examples=600, deadline=None)
@given(
    st.sampled_from([TABLE, MEDLINE, pubmed(article(1)), json.dumps(study("NCT09000001")), *EXPORTS.values()]),
    st.floats(0, 1),
    st.integers(0, 30),
    st.binary(max_size=6) | st.sampled_from([b'"', b"<", b"\n", b"\\u0000", b"[]", b"&#0;"]),
)
def test_damage_never_crashes_a_reader(sample, where, length, junk):
    data = sample.encode()
    at = int(where * len(data))
    try:
        items = read(data[:at] + junk + data[at + length :])
    except BadFile:
        return
    assert "\\x00" not in repr(items)


@settings(derandomize=True)
@given(st.integers(1, 999_999_999), st.sampled_from(["{}", "{}.0", "{},0", "{:,}", "PMID: {}", " '{} "]))
def test_a_pmid_survives_a_spreadsheet(number, form):
    assert fields.pmid(form.format(number)) == str(number)


def test_a_pmid_is_never_guessed():
    with pytest.raises(BadRecord):
        fields.pmid("3.2E+07")


def test_json_loses_its_markup_unless_facts_quote_it():
    paper = {"title": "KRAS<sup>G12C</sup> &amp; <i>MET</i>", "abstract": "RESULTS:\n\np<0.05"}
    plain, labelled = read("\n".join(map(json.dumps, [paper, paper | {"measurements": []}])))
    assert (plain.title, plain.abstract) == ("KRAS^G12C & MET", paper["abstract"])
    assert labelled.title == paper["title"]
