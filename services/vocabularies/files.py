"""Tells from a file's content which vocabulary it is, and reads it."""

import csv
import re
from collections.abc import Callable
from pathlib import Path

from python_calamine import CalamineError

from services.errors import PipelineError
from services.text import ARCHIVE, WORKBOOK, decode, other_than_text
from services.vocabularies import publishers
from services.vocabularies.entries import Rank, Vocabulary
from services.vocabularies.own_list import read_own_list
from services.vocabularies.spelling import Kind
from services.vocabularies.tables import text_sheets, workbook_sheets

_BEGINNINGS: dict[str, Callable[[str], Vocabulary]] = {
    r"C\d+\t<?http": publishers.read_thesaurus,
    r"format-version:": publishers.read_disease_ontology,
    r'[\[{].*"(?:tissue|mainType)"': publishers.read_oncotree,
}


def read_vocabulary(path: Path, kind: Kind | None = None) -> Vocabulary:
    try:
        vocabulary = _read(path, kind)
        if not vocabulary.entries:
            raise ValueError("it holds no drug, adverse event or disease")
    except CalamineError as error:
        raise PipelineError(f"{path} is no readable workbook. If it is an archive, unzip it first.") from error
    except KeyError as error:
        raise PipelineError(f"{path} cannot be loaded: an entry lacks {error}. Download it again.") from error
    except (OSError, ValueError, csv.Error) as error:
        raise PipelineError(f"{path} cannot be loaded: {error}.") from error
    return vocabulary


def _read(path: Path, kind: Kind | None) -> Vocabulary:
    data = path.read_bytes()
    if (other := other_than_text(data)) not in (None, WORKBOOK, ARCHIVE):
        raise ValueError(f"it is {other}; give a publisher's data file, or a table with a `name` heading")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf")):
        sheets = workbook_sheets(data)
    else:
        text = decode(data).replace("\x00", "")
        for beginning, read in _BEGINNINGS.items():
            if re.match(beginning, text[:2_000].lstrip(), re.IGNORECASE | re.DOTALL):
                return read(text)
        if listed := publishers.read_unii(text) or publishers.read_antineoplastics(text):
            return listed
        if re.match(r'\s*(?:\[\s*)?\{\s*"', text):
            raise ValueError("it is JSON, but not OncoTree's; save a list of your own as CSV, with a `name` heading")
        sheets = text_sheets(text)
    return publishers.read_ctcae(sheets) or Vocabulary(path.name, read_own_list(sheets, kind), Rank.OWN)
