"""Reads a golden set: JSON, or a workbook laid out like ours."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import orjson

from services.errors import PipelineError
from services.protocols.rules.rule import CATEGORIES
from services.question import Schema
from services.text import decode

MOST_MEGABYTES, MOST_RULES = 20, 5_000
# In the workbook's first column, this marks a row that is no rule.
NOTICE = "NOTE"


def _key(text: object) -> str:
    return re.sub(r"[\W_]", "", str(text).casefold())


def _plain(value: object) -> str:
    return " ".join(str(value).replace("\0", "").split())


_CATEGORY = {_key(name): id for id, category in CATEGORIES.items() for name in (id, category.label, category.sheet)}
_FIELDS = {
    "id": ("kriid", "id"),
    "text": ("ruleforllm", "rule"),
    "category": ("categoryid", "category", "categorylabel"),
    "reference": ("protocolreference", "reference"),
}


class GoldenRule(Schema):
    id: str
    category: str
    text: str
    reference: str = ""


def read_golden_set(path: Path) -> list[GoldenRule]:
    try:
        if path.stat().st_size > MOST_MEGABYTES * 1e6:
            raise PipelineError(f"{path} is larger than {MOST_MEGABYTES} MB. Give the rules of one protocol.")
        content = path.read_bytes()
    except OSError as error:
        raise PipelineError(f"Cannot read {path}: {error.strerror}.") from error
    records = _from_workbook(path) if content.startswith(b"PK") else _from_json(path, content)
    rules = [rule for where, group, record in records if (rule := _rule(f"{path}, {where}", where, group, record))]
    if not rules:
        raise PipelineError(f"{path} holds no rules. Give JSON like extracted_kris.json, or a workbook like ours.")
    if len(rules) > MOST_RULES:
        raise PipelineError(f"{path} has {len(rules):,} rules, and the limit is {MOST_RULES:,}. Split it.")
    return rules


def _from_json(path: Path, content: bytes) -> Iterator[tuple[str, str, Any]]:
    """A list of rules, an object with them under `kris`, or an object with a list for each category."""
    try:
        data = orjson.loads(decode(content))
    except ValueError as error:
        raise PipelineError(f"{path} is neither JSON nor an .xlsx workbook ({error}).") from None
    for name, records in data.items() if isinstance(data, dict) else [("kris", data)]:
        if isinstance(records, list) and (_key(name) in ("kris", "rules") or _key(name) in _CATEGORY):
            yield from ((f"{name} {number}", name, record) for number, record in enumerate(records, 1))


def _from_workbook(path: Path) -> Iterator[tuple[str, str, Any]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with path.open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)
        sheets = {name: workbook.get_sheet_by_name(name).to_python(False) for name in workbook.sheet_names}
    except CalamineError:
        raise PipelineError(f"{path} is damaged or is no workbook. Save it again as .xlsx.") from None
    for name, rows in sheets.items():
        top = next((i for i, row in enumerate(rows) if set(map(_key, row)) & set(_FIELDS["text"])), None)
        if top is None and _key(name) in _CATEGORY and any(map(any, rows)):
            raise PipelineError(f'{path}, sheet {name}: no column is headed "Rule" or "rule_for_llm".')
        for number, row in enumerate(rows[top + 1 :], top + 2) if top is not None else ():
            yield f"sheet {name} row {number}", name, dict(zip(rows[top or 0], row, strict=True))


def _rule(place: str, default_id: str, group: str, record: Any) -> GoldenRule | None:
    if not isinstance(record, Mapping):
        raise PipelineError(f"{place}: a rule must be an object with `rule_for_llm`.")
    values = {_key(name): _plain(value) for name, value in record.items() if value is not None}
    id, text, category, reference = (next(filter(None, map(values.get, keys)), "") for keys in _FIELDS.values())
    if id.upper() == NOTICE or not any(values.values()):
        return None
    if not text:
        raise PipelineError(f"{place}: the rule's text is missing. Fill in `rule_for_llm`, or remove it.")
    names = [category] if category else [group, re.split(r"[\W_]", id)[0]]
    if not (found := next(filter(None, (_CATEGORY.get(_key(name)) for name in names)), None)):
        raise PipelineError(f"{place}: set `category_id` to one of {', '.join(CATEGORIES)}.")
    return GoldenRule(id=id or default_id, category=found, text=text, reference=reference)
