"""Ready-made ways for the stand-in to answer."""

import json
from collections.abc import Iterable
from typing import Any

from pipeline.llm.batch_file import CUSTOM_ID
from pipeline.llm.schema import without_references
from pipeline.testing.stand_in import Asked, Raw, error


def emptiest(asked: Asked) -> Any:
    """The least that fits the request's schema: nulls, empty lists, false and first choices."""
    return _least(without_references(asked.schema))


def _least(schema: dict[str, Any]) -> Any:
    if "anyOf" in schema:
        return None if {"type": "null"} in schema["anyOf"] else _least(schema["anyOf"][0])
    if "enum" in schema or "const" in schema:
        return schema["enum"][0] if "enum" in schema else schema["const"]
    if schema["type"] == "object":
        return {name: _least(part) for name, part in schema["properties"].items()}
    if schema["type"] == "array":
        return [_least(schema["items"])] * schema.get("minItems", 0)
    return {"string": "", "boolean": False}.get(schema["type"], schema.get("minimum", 0))


class Replay:
    """Answers from the lines of Batch output files. A question that they lack is refused, never made up."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._bodies = {}
        for line in map(json.loads, filter(str.strip, lines)):
            if named := CUSTOM_ID.fullmatch(line["custom_id"]):
                self._bodies[named["question_hash"], int(named["turn"])] = line["response"]["body"]

    def __call__(self, asked: Asked) -> Raw:
        if body := self._bodies.get((asked.question_hash, asked.turn)):
            return Raw(200, body)
        return error(400, "invalid_prompt", f"No recorded answer fits this question of {asked.step}.")
