"""What the tests of linking share."""

from models.fact import AdverseEvent
from models.study import PublicationIntervention, TrialDisease, TrialEndpoint
from models.vocabulary import Concept
from tests import scripted
from tests.scripted import RASH_QUOTE, rows, value


def rate(endpoint, timepoint):
    return scripted.result(
        quote=RASH_QUOTE, endpoint=endpoint, statistic="rate", timepoint=timepoint, values=[value(value=10)]
    )


def links(database, id):
    """Each term of a publication with its concept's name and who linked it."""
    names = {concept.id: concept.name for concept in rows(database, Concept)}

    def of(model):
        return rows(database, model, model.publication_id == id)

    return (
        {row.name: (names.get(row.drug_id), row.link_source) for row in of(PublicationIntervention)}
        | {row.term: (row.standardized_name, row.classification_source) for row in of(AdverseEvent)}
        | {row.name: (names.get(row.endpoint_id), row.link_source) for row in of(TrialEndpoint)}
        | {row.name: (names.get(row.disease_id), row.link_source) for row in of(TrialDisease)}
    )
