"""One invented paper, in the shape of each vendor's export."""

import json

import pytest

from services.sources.records import BadFile
from tests.sources.samples import read

TITLE, DOI = '"Low dose zelmotinib in thymoma', "10.1000/zel"
ABSTRACT = "AIM: To see. RESULTS: Counts were 10<sup>9</sup>/L."
QUOTED = TITLE.replace('"', '""')
OVID_LINK = "http://ovidsp.ovid.com/ovidweb.cgi?T=JS&PAGE=reference&D=medp&NEWS=N&AN=77"


def table(delimiter=",", **columns):
    """`Title`, `Abstract` and `DOI`, and these columns, with "_" for a space."""
    columns = {"Title": QUOTED, "Abstract": ABSTRACT, "DOI": DOI} | columns
    header = delimiter.join(name.replace("_", " ") for name in columns)
    return header + "\n" + delimiter.join(f'"{value}"' for value in columns.values()) + "\n"


EXPORTS = {
    "Web of Science plain text": f"""\ufeffFN Clarivate Analytics Web of Science\nVR 1.0
PT J\nAU Aa, B\n   Cc, D\nTI "Low dose zelmotinib\n   in thymoma\nSO J INV\nAB AIM: To see.
   RESULTS: Counts were 10<sup>9</sup>/L.\nCR Ee F, 2001, J OLD, V1, P1, DOI 10.1000/cited\nPY 2020\nDI {DOI}\nPM 77
ER\n\nEF""",
    "Web of Science tab-delimited": "PT\tAU\tTI\tSO\tAB\tPY\tDI\tPM\r\n"
    f"J\tAa, B; Cc, D\t{TITLE}\tJ INV\t{ABSTRACT}\t2020\t{DOI}\t77\t\r\n",
    "RefWorks": "Authors, Primary\tTitle Primary\tPeriodical Full\tPub Year\tAbstract\tLinks\tDOI\tPMID\t\n"
    f"Aa,B;Cc,D\t{TITLE}\tJ Inv\t2020\t{ABSTRACT}\thttps://pubmed.ncbi.nlm.nih.gov/77/\t{DOI}\t \t\n",
    "Ovid tagged": f"""<1. >\nVN  - Ovid Technologies\nDB  - Ovid MEDLINE(R)\nUI  - 77\nTI  - {TITLE}\nAS  - J Inv
AU  - Aa B\nAU  - Cc D\nAB  - {ABSTRACT}\nDO  - https://dx.doi.org/{DOI}\nYR  - 2020\n""",
    "Ovid Embase tagged": f"""<1. >\nDB  - Embase\nUI  - 621000001\nTI  - {TITLE}\nJN  - J Inv\nAU  - Aa B.\nAU  - Cc D.
AB  - {ABSTRACT}\nPM  - 77 [https://www.ncbi.nlm.nih.gov/pubmed/?term=77]\nDO  - {DOI}\nYR  - 2020\n""",
    "Ovid RIS": f"""TY  - JOUR\nTI  - {TITLE}\nAU  - Aa, B\nAU  - Cc, D\nT2  - J Inv\nAB  - {ABSTRACT}\nPY  - 2020
DO  - {DOI}\nDB  - Ovid MEDLINE(R)\nL2  - {OVID_LINK}\nER  - \n""",
    "Ovid table": table(AU="Aa B\n\nCc D", SO="J Inv. 7:1, 2020", JN="J Inv", YR=2020, DB="Ovid MEDLINE(R)", UI=77),
    "EndNote tagged": f"""%0 Journal Article\n%A Aa, B.\n%A Cc, D.\n%D 2020\n%T {TITLE}\n%J J Inv\n%R {DOI}\n%M 77
%X {ABSTRACT}\n%W NLM""",
    "EndNote XML": f"""<?xml version="1.0" encoding="UTF-8" ?><xml><records><record><rec-number>4</rec-number>
<contributors><authors><author>Aa, B.</author><author>Cc, D.</author></authors></contributors>
<titles><title><style face="normal">{TITLE}</style></title><secondary-title>J Inv</secondary-title></titles>
<dates><year>2020</year></dates><accession-num>77</accession-num><electronic-resource-num>{DOI}</electronic-resource-num>
<abstract><style face="normal">AIM: To see.&#13;RESULTS: Counts were 10</style><style face="superscript">9</style><style
face="normal">/L.</style></abstract><remote-database-provider>NLM</remote-database-provider></record></records></xml>""",
    "Embase, a field a row": f""""SEARCH QUERY","zelmotinib"\n\n"TITLE","{QUOTED}"\n"AUTHOR NAMES","Aa B.","Cc D."
"SOURCE TITLE","J Inv"\n"PUBLICATION YEAR","2020"\n"ABSTRACT","{ABSTRACT}"
"MEDLINE PMID","77","http://www.ncbi.nlm.nih.gov/pubmed/77"\n"DOI","{DOI}"\n\n""",
    "Cochrane": table(**{"Author(s)": "Aa, B; Cc, D"}, Source="J Inv", Year=2020, Volume=7, PubMed_ID="PUBMED 77"),
    "Scopus": table(Authors="Aa B.; Cc D.", Year=2020, Source_title="J Inv", Volume=7, PubMed_ID=77, Source="Scopus"),
    "Dimensions": "About the data: Exported on Jan 1, 2026.\n"
    + table(Rank=1, PMID=77, Source_title="J Inv", PubYear=2020, Authors="Aa, Bb; Cc, Dd"),
    "Lens": table(**{"Author/s": "Bb Aa; Dd Cc"}, Publication_Year=2020, Source_Title="J Inv", PMID=77),
    "Rayyan": table(key="rayyan-1", year=2020, journal="J Inv", authors="Aa, B. and Cc, D.", pubmed_id=77),
    "OpenAlex": table(
        **{
            "publication_year": 2020,
            "primary_location.source.display_name": "J Inv",
            "ids.pmid": "https://pubmed.ncbi.nlm.nih.gov/77",
            "authorships.author.display_name": "Bb Aa|Dd Cc",
        }
    ),
    "CSL JSON": json.dumps(
        [
            {
                "title": TITLE,
                "abstract": "AIM: To see. RESULTS: Counts were 10^9/L.",
                "author": [{"family": "Aa", "given": "Bb"}, {"family": "Cc", "given": "Dd"}],
                "container-title": "J Inv",
                "issued": {"date-parts": [[2020, 3]]},
                "DOI": DOI,
                "PMID": "77",
            }
        ]
    ),
}


@pytest.mark.parametrize("vendor", EXPORTS)
def test_each_vendors_export_gives_the_whole_record(vendor):
    [record] = read(EXPORTS[vendor])
    assert (record.pmid, record.doi, record.title, record.year) == ("77", DOI, TITLE, 2020)
    assert " ".join(record.abstract.split()) == "AIM: To see. RESULTS: Counts were 10^9/L."
    assert (record.journal.title(), len(record.authors)) == ("J Inv", 2)


@pytest.mark.parametrize(
    "vendor", ["Web of Science plain text", "Ovid tagged", "EndNote tagged", "Embase, a field a row", "Ovid RIS"]
)
def test_records_stay_apart_and_a_cut_abstract_is_noticed(vendor):
    text = EXPORTS[vendor]
    assert read(f"{text}\n{text}") == read(text) * 2
    with pytest.raises(BadFile):
        read(text[: text.index("were")])


@pytest.mark.parametrize(
    "text",
    [
        table(key="rayyan-1", pubmed_id="WOS:000000000000077"),
        table(key="rayyan-1", pubmed_id="621000001"),
        table(DB="Embase, MEDLINE", UI=77),
        f"TY  - JOUR\nTI  - T\nL2  - {OVID_LINK.replace('medp', 'emed')}\nER  -\n",
    ],
)
def test_another_databases_number_is_no_pmid(text):
    assert [record.pmid for record in read(text)] == [None]


def test_no_ris_record_is_lost_for_want_of_a_leading_ty():
    link = "UR  - https://pubmed.ncbi.nlm.nih.gov/77\n"
    text = f"TY  - JOUR\nTI  - A\nER  - TY  - JOUR\nTI  - B\nER  -\n{link}TY  - JOUR\nTI  - C\nER  -\n"
    records = read(f"{text}TI  - D\nTY  - JOUR\nAB  - [No abstract available]\nER  -\n{link}")
    assert [(record.title, record.pmid, record.abstract) for record in records] == [(t, None, "") for t in "ABCD"]


def test_a_quoted_cell_of_a_tab_separated_table_can_hold_lines():
    [record] = read('Title\tAbstract\nT\t"One\nTwo ""x"""\n')
    assert record.abstract == 'One\nTwo "x"'


def test_a_list_of_ids_is_read():
    assert [(record.pmid, record.doi) for record in read(f"77\r\nhttps://doi.org/{DOI}")] == [("77", None), (None, DOI)]


def test_a_table_can_say_that_a_paper_is_retracted(load, rows):
    load("doi,title,is_retracted\n10.1000/1,One,True\n10.1000/2,Two,False\n")
    assert [row.retracted for row in rows()] == [True, False]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("@article{a,\n  title = {T},\n  abstract = {},\n  year = {2020}\n}\n", "BibTeX"),
        ("1. J Inv. 2020.\n\nA title\n\nAbstract\nWe did this\nand that.\n", "format is unknown"),
        ("NCT Number,Study Title,Brief Summary\nNCT09000001,A study,Of things\n", "as JSON"),
    ],
)
def test_what_only_looks_like_a_table_of_papers_is_refused(text, message):
    with pytest.raises(BadFile, match=message):
        read(text)
