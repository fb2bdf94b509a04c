"""What the steps show the model."""

import orjson

from models.publication import Publication


def document_of(publication: Publication, **context: object) -> str:
    """The publication, after one line of JSON for each thing that earlier steps have found."""
    known = "".join(f"{name}: {orjson.dumps(value).decode()}\n" for name, value in context.items())
    return f"{known}<publication>\nTitle: {publication.title}\nAbstract: {publication.abstract}\n</publication>"
