"""What the steps show the model."""

import orjson

from models.publication import Publication


def document_of(publication: Publication, **context: object) -> str:
    """The publication, after one line of JSON for each thing that earlier steps have found."""
    known = lines_of_json(**context)
    return f"{known}<publication>\nTitle: {publication.title}\nAbstract: {publication.abstract}\n</publication>"


def lines_of_json(**values: object) -> str:
    return "".join(f"{name}: {orjson.dumps(value).decode()}\n" for name, value in values.items())
