"""Turns a pydantic model into a JSON schema that OpenAI's strict mode accepts."""

from typing import Any

from pydantic import BaseModel

# Strict mode refuses or ignores these. The answer is still validated against the model, which knows them.
_LEFT_OUT = {"title", "default", "discriminator", "minLength", "maxLength", "uniqueItems"}


def strict_schema(model: type[BaseModel]) -> dict[str, Any]:
    return _strict(model.model_json_schema(), _LEFT_OUT)


def without(schema: dict[str, Any], keywords: set[str]) -> dict[str, Any]:
    return _strict(schema, keywords)


def without_references(schema: dict[str, Any]) -> dict[str, Any]:
    """For servers that do not follow a nested `$ref`."""

    def resolve(node: Any) -> Any:
        if isinstance(node, list):
            return [resolve(item) for item in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return resolve(schema["$defs"][node["$ref"].rpartition("/")[2]])
        return {key: resolve(value) for key, value in node.items() if key != "$defs"}

    return dict(resolve(schema))


def _strict(node: dict[str, Any], left_out: set[str]) -> dict[str, Any]:
    node = {"anyOf" if key == "oneOf" else key: value for key, value in node.items() if key not in left_out}
    if "$ref" in node and len(node) > 1:
        # A reference may have no siblings, and the description is worth keeping.
        node["anyOf"] = [{"$ref": node.pop("$ref")}]
    for key in ("properties", "$defs"):
        if key in node:
            node[key] = {name: _strict(child, left_out) for name, child in node[key].items()}
    if "anyOf" in node:
        node["anyOf"] = [_strict(child, left_out) for child in node["anyOf"]]
    if "items" in node:
        node["items"] = _strict(node["items"], left_out)
    if "properties" in node:
        node |= {"required": list(node["properties"]), "additionalProperties": False}
    return node
