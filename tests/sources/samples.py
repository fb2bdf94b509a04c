"""Invented records in the shapes that PubMed writes."""

import json
from io import BytesIO

from services.sources import formats

TITLE = "Zelmotinib versus placebo in relapsed thymic carcinoma: a randomised trial"
ABSTRACT = "We randomly assigned 120 patients to zelmotinib or placebo. Median survival was 18.2 against 11.4 months."


def read(data):
    return [item for _, item in formats.read(BytesIO(data if isinstance(data, bytes) else data.encode()))]


def article(pmid, title=TITLE, abstract=ABSTRACT, *, doi="", version=1, revised="2024-01-05", citation="", data=""):
    year, month, day = revised.split("-")
    sections = abstract if abstract.startswith("<AbstractText") else f"<AbstractText>{abstract}</AbstractText>"
    return f"""
    <PubmedArticle><MedlineCitation><PMID Version="{version}">{pmid}</PMID>
      <DateRevised><Year>{year}</Year><Month>{month}</Month><Day>{day}</Day></DateRevised>
      <Article>
        <Journal><JournalIssue><Volume>7</Volume><PubDate><MedlineDate>2023 Nov-Dec</MedlineDate></PubDate>
          </JournalIssue><Title>Journal of invented oncology</Title></Journal>
        <ArticleTitle>{title}</ArticleTitle>
        {f"<Abstract>{sections}</Abstract>" if abstract else ""}
        <AuthorList><Author><LastName>O&apos;Aa</LastName><ForeName>Bb</ForeName><Initials>B</Initials></Author>
          <Author><CollectiveName>The <i>ZEL</i> Group</CollectiveName></Author></AuthorList>
        <DataBankList><DataBank><DataBankName>ClinicalTrials.gov</DataBankName>
          <AccessionNumberList><AccessionNumber>NCT09000001</AccessionNumber></AccessionNumberList>
        </DataBank></DataBankList>
      </Article>{citation}</MedlineCitation>
      <PubmedData><ArticleIdList>{f'<ArticleId IdType="doi">{doi}</ArticleId>' if doi else ""}</ArticleIdList>{data}
      </PubmedData></PubmedArticle>"""


def refers(kind, pmid):
    reference = f'<CommentsCorrections RefType="{kind}"><PMID Version="1">{pmid}</PMID></CommentsCorrections>'
    return f"<CommentsCorrectionsList>{reference}</CommentsCorrectionsList>"


def deletion(pmid, version=1):
    return f'<DeleteCitation><PMID Version="{version}">{pmid}</PMID></DeleteCitation>'


def pubmed(*records):
    return f'<?xml version="1.0"?>\n<PubmedArticleSet>{"".join(records)}\n</PubmedArticleSet>\n'


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def study(nct, *aliases, conditions=("Thymic Carcinoma",), pmids=()):
    return {
        "protocolSection": {
            "identificationModule": {"nctId": nct, "nctIdAliases": list(aliases), "briefTitle": "An invented study"},
            "conditionsModule": {"conditions": list(conditions)},
            "referencesModule": {"references": [{"pmid": pmid, "type": "RESULT"} for pmid in pmids]},
        }
    }
