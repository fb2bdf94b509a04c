import re

import pytest

from pipeline.llm.schema import strict_schema, without_references
from services.step import ModelStep
from services.workflow.catalog import step_classes

ALLOWED = {"type", "description", "properties", "required", "additionalProperties", "items", "enum", "const", "anyOf"}
ALLOWED |= {"$defs", "$ref", "pattern", "format", "minItems", "maxItems", "multipleOf"}
ALLOWED |= {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"}


def nodes(node, depth=0):
    depth += node.get("type") in ("object", "array")
    yield node, depth
    children = [*node.get("properties", {}).values(), *node.get("$defs", {}).values(), *node.get("anyOf", ())]
    for child in children + ([node["items"]] if "items" in node else []):
        yield from nodes(child, depth)


@pytest.mark.parametrize("step", [s for s in step_classes() if issubclass(s, ModelStep)], ids=lambda step: step.name)
def test_a_step_s_schema_is_within_the_limits_of_strict_mode(step):
    schema = strict_schema(step.answer)
    assert re.fullmatch(r"\w{1,64}", step.name) and step().prompt.strip()
    assert schema["type"] == "object"
    for node, _ in nodes(schema):
        assert set(node) <= ALLOWED and {"type", "anyOf", "$ref"} & set(node)
        assert "$ref" not in node or len(node) == 1
        if node.get("type") == "object":
            assert (node["required"], node["additionalProperties"]) == (list(node["properties"]), False)

    inlined = list(nodes(without_references(schema)))
    names = [name for node, _ in inlined for name in node.get("properties", ())]
    enums = [[str(value) for value in node["enum"]] for node, _ in inlined if "enum" in node]
    values = [value for enum in enums for value in enum]
    assert max(depth for _, depth in inlined) <= 10
    assert len(names) <= 5_000 and len(values) <= 1_000 and len("".join(names + values)) <= 120_000
    assert all(len(enum) <= 250 or len("".join(enum)) <= 15_000 for enum in enums)
    assert not re.search('["\n]', "".join(values))
