"""Readers for the publishers' own files."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from services.vocabularies.entries import Entry, Vocabulary, split_names
from services.vocabularies.spelling import Kind
from services.vocabularies.tables import Header, Sheets, find_header, records

_PHARMACOLOGIC_SUBSTANCE = "C1909"
_THESAURUS = Header(0, "\t", ["code", "iri", "parents", "names", "definition", "display", "status", "types", "subsets"])
_DRUG_TYPES = {"Pharmacologic Substance", "Antibiotic"}


def read_thesaurus(text: str) -> Vocabulary:
    """NCI Thesaurus's flat file: its drugs and neoplasms, without retired concepts."""
    rows, children = [], defaultdict(list)
    for code, parents, names, status, types in records(text, _THESAURUS, "code", "parents", "names", "status", "types"):
        for parent in split_names(parents):
            children[parent].append(code)
        if not re.search("Retired|Obsolete", status):
            rows.append((code, names, types))
    drugs = _descendants(children, {_PHARMACOLOGIC_SUBSTANCE})
    entries = []
    for code, names, types in rows:
        is_drug = code in drugs or not _DRUG_TYPES.isdisjoint(split_names(types))
        if is_drug or "Neoplastic Process" in types:
            kind: Kind = "drug" if is_drug else "disease"
            name, *synonyms = split_names(names)
            entries.append(Entry(kind, name, synonyms, {"ncit": code}))
    return Vocabulary("NCI Thesaurus", entries)


def read_antineoplastics(text: str) -> Vocabulary | None:
    """NCI's list of antineoplastic agents, or None for another table."""
    for name in ("ncit_name", "name"):
        header = find_header(text, "code", name, "synonyms")
        # A user's list can have the same three columns; NCI's has one of its own besides.
        if header and {"ncit_name", "semantic_type"} & set(header.headings):
            rows = records(text, header, "code", name, "synonyms")
            entries = [Entry("drug", name, split_names(synonyms), {"ncit": code}) for code, name, synonyms in rows]
            return Vocabulary("NCIt antineoplastic agents", entries)
    return None


def read_unii(text: str) -> Vocabulary | None:
    """FDA's UNII names, or None for another table. "X COMPONENT Y" names a product that holds Y, not Y."""
    columns = ("name", "kind", "unii", "display_name")
    if not (header := find_header(text, *columns)):
        return None
    entries: dict[str, Entry] = {}
    for name, name_type, unii, display_name in records(text, header, *columns):
        if unii not in entries:
            entries[unii] = Entry("drug", display_name.lower(), codes={"unii": unii})
        if name_type != "sys" and "COMPONENT" not in name.upper():
            entries[unii].synonyms.append(re.sub(r" \[[^\]]+\]$", "", name))
    return Vocabulary("FDA UNII names", list(entries.values()))


def read_oncotree(text: str) -> Vocabulary:
    """The nested tree, or the API's flat list. Levels 0 and 1 are organs, not diseases."""
    tree = json.loads(text)
    nodes = [node for root in (tree.values() if isinstance(tree, dict) else tree) for node in _walk(root)]
    entries = [
        Entry("disease", node["name"], [node["code"]], {"oncotree": node["code"]})
        for node in nodes
        if node["level"] > 1
    ]
    return Vocabulary("OncoTree", entries)


def read_disease_ontology(text: str) -> Vocabulary:
    """Disease Ontology's OBO file. Broad, narrow and related synonyms name something else."""
    entries = []
    for stanza in re.split(r"^(?=\[\w+\]$)", text.replace("\r\n", "\n"), flags=re.MULTILINE):
        term = re.search(r"^id: (DOID:\d+)$.*?^name: ([^\n]+)", stanza, flags=re.MULTILINE | re.DOTALL)
        if term and "is_obsolete: true" not in stanza:
            synonyms = re.findall(r'^synonym: "(.+)" EXACT', stanza, flags=re.MULTILINE)
            entries.append(Entry("disease", term[2].strip(), synonyms, {"doid": term[1]}))
    return Vocabulary("Disease Ontology", entries)


def read_ctcae(sheets: Sheets) -> Vocabulary | None:
    """CTCAE 5 or 6, or None for another table. The workbook's other sheets hold struck-out and earlier terms."""
    sheet = next((name for name in sheets if "clean copy" in name.lower()), next(iter(sheets)))
    rows = [row[:3] for row in sheets[sheet] if len(row) >= 3]
    if not any("meddra" in code.lower() and term.lower().endswith("term") for code, _, term in rows):
        return None
    entries = [
        Entry("adverse_event", term, codes={"meddra": code}, domain=organ_class)
        for code, organ_class, term in rows
        if code.isdigit() and "other, specify" not in term.lower()
    ]
    version = re.search(r"v(\d+)", sheet)
    return Vocabulary(f"CTCAE {version[1]}" if version else "CTCAE", entries)


def _descendants(children: dict[str, list[str]], roots: set[str]) -> set[str]:
    found: set[str] = set()
    while roots := {child for code in roots for child in children[code]} - found:
        found |= roots
    return found


def _walk(node: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield node
    for child in (node.get("children") or {}).values():
        yield from _walk(child)
