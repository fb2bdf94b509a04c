import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from models.vocabulary import Concept
from services.errors import PipelineError
from services.vocabularies import starter
from services.vocabularies.entries import Entry
from services.vocabularies.files import read_vocabulary
from services.vocabularies.spelling import term_key
from tests.scripted import rows

THESAURUS = (
    "C1\t<http://example.org#C1>\tC1909\tAntibody Drug\t\t\t\tChemical Viewed Functionally\t\n"
    'C2\t<http://example.org#C2>\tC1\tAlfamab|AM-101\tA "made-up drug.\t\t\tImmunologic Factor\t\n'
    "C3\t<http://example.org#C3>\tC1\tOldamab\t\t\tRetired_Concept\tPharmacologic Substance\t\n"
    "C4\t<http://example.org#C4>\tC9\tAlfoma\t\t\t\tNeoplastic Process\n"
    "C5\t<http://example.org#C5>\tC9\tAlfa Gene\t\t\t\tGene or Genome\n"
)
AGENTS = (
    'Code\tNCIt Preferred Name\tSynonyms\r\nC7\tBetinib Maleate\t"Bétabrand || 1,2-beta"\r\nC6\tBetinib\tBT-202\r\n'
)
UNII = (
    "Name\tTYPE\tUNII\tDisplay Name\nBETINIB [INN]\tcn\tU1\tBETINIB\nBT-303\tcd\tU1\tBETINIB\n"
    "COMBO COMPONENT BETINIB\tbn\tU1\tBETINIB\n"
)
OBO = (
    'format-version: 1.2\n\n[Term]\nid: DOID:1\nname: alfoma\nsynonym: "alfa growth" EXACT []\n'
    'synonym: "growth" BROAD []\n\n[Term]\nid: DOID:2\nname: oldoma\nis_obsolete: true\n'
)
ORGAN = {"code": "A", "name": "Alfa", "level": 1, "children": {"ALF": {"code": "ALF", "name": "Alfoma", "level": 2}}}
TREE = json.dumps({"TISSUE": {"code": "TISSUE", "name": "Tissue", "level": 0, "children": {"A": ORGAN}}})


def saved(text, name="file.txt", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return Path(name)


def entries(text, **how):
    return read_vocabulary(saved(text, **how)).entries


def test_each_publishers_file_is_told_by_its_content():
    assert entries(THESAURUS)[1:] == [
        Entry("drug", "Alfamab", ["AM-101"], {"ncit": "C2"}),
        Entry("disease", "Alfoma", [], {"ncit": "C4"}),
    ]
    assert entries(AGENTS, encoding="cp1252")[0].synonyms == ["Bétabrand", "1,2-beta"]
    assert entries(UNII) == [Entry("drug", "betinib", ["BETINIB", "BT-303"], {"unii": "U1"})]
    assert entries("Saved again\n" + UNII.replace("\t", ";")) == entries(UNII)
    assert entries(OBO.replace("\n", "\r\n")) == [Entry("disease", "alfoma", ["alfa growth"], {"doid": "DOID:1"})]
    assert [(entry.name, entry.codes) for entry in entries(TREE)] == [("Alfoma", {"oncotree": "ALF"})]


@pytest.mark.parametrize(
    ("version", "header"),
    [
        (5, ["MedDRA Code", "MedDRA SOC", "CTCAE Term"]),
        (6, [f"CTCAE v6.0 MedDRA 28.0 {part}" for part in ("LLT Code", "SOC", "Term")]),
    ],
)
def test_ctcae_is_read_from_its_clean_copy(version, header):
    workbook = Workbook()
    for sheet, term in (
        (workbook.active, "Struck out"),
        (workbook.create_sheet(f"CTCAE v{version}.0 Clean Copy"), "Alfitis"),
    ):
        for row in ([*header, "Grade 1 \xa0"], [123, "Eye", term], [124, "Eye", "Eye - Other, specify"]):
            sheet.append(row)
    workbook.save("ctcae.xlsx")
    vocabulary = read_vocabulary(Path("ctcae.xlsx"))
    assert vocabulary.source == f"CTCAE {version}"
    assert vocabulary.entries == [Entry("adverse_event", "Alfitis", [], {"meddra": "123"}, "Eye")]


@pytest.mark.parametrize(
    "text",
    [
        "kind,name,synonyms\ndrug,Alfamab,AM-101|Alfabrand\n",
        'Our drugs\n\nName;Synonyms;Type\n;;\nAlfamab ;"AM-101; Alfabrand";Drugs\n',
        'KIND\tNAME\tSYNONYMS\r\ndrug\tAlfamab\t"AM-101, Alfabrand"',
    ],
)
def test_an_own_list_is_read_however_it_was_saved(text):
    assert entries(text) == [Entry("drug", "Alfamab", ["AM-101", "Alfabrand"])]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows under a `name` heading"),
        ("name\nAlfamab\n", "row 2 needs a `kind`"),
        ("kind,name\ndrug,Alfamab\ndrug,\n", "row 3 has no name"),
        ("kind,name\ndrug,Alfamab,AM-101\n", "row 2 has more cells"),
        ('kind,name\ndrug,"Alfamab\ndrug,Betinib\n', "quotation mark"),
        (UNII + "BETINIB\tcn", "line 5 has 2 of 4 columns"),
        ("PK\x03\x04", "unzip it"),
    ],
)
def test_a_bad_file_names_its_fault(text, message):
    with pytest.raises(PipelineError, match=message):
        entries(text)


def test_vocabularies_meet_in_one_concept_and_loading_again_changes_nothing(database, cli):
    files = [saved(AGENTS, "agents.txt"), saved(UNII, "unii.txt")]
    for _ in range(2):
        cli("vocabulary", "load", *files)
        (concept,) = rows(database, Concept, Concept.key == "betinib")
        assert (concept.name, concept.codes) == ("Betinib", {"ncit": "C6", "unii": "U1"})
    matched = cli("vocabulary", "match", "drug", "BT303", "Betabrand", "combo", "betinibb").stdout
    assert matched.splitlines() == [
        "BT303 → Betinib (by code)",
        "Betabrand → Betinib (by code)",
        "combo → unlinked",
        "betinibb → unlinked (candidates: Betinib)",
    ]
    assert "FDA UNII names" in cli("vocabulary", "list").stdout


def test_no_starter_name_belongs_to_two_concepts():
    for path in Path(starter.__file__).parent.glob("*.csv"):
        owners = {}
        for entry in read_vocabulary(path).entries:
            for name in (entry.name, *entry.synonyms):
                assert owners.setdefault(term_key(entry.kind, name), entry.name) == entry.name
