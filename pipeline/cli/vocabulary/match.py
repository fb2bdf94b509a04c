"""`pipeline vocabulary match`."""

import click

from pipeline.database import open_database
from services.vocabularies.candidates import candidates_for
from services.vocabularies.lookalikes import names_one_thing
from services.vocabularies.matching import link_terms
from services.vocabularies.qualifiers import unqualified
from services.vocabularies.spelling import KINDS, Kind

NO_PUBLICATION = 0


@click.command("match")
@click.argument("kind", type=click.Choice(KINDS))
@click.argument("terms", metavar="TERM...", nargs=-1, required=True)
def command(kind: Kind, terms: tuple[str, ...]) -> None:
    """Show what each term links to without a model, or else its candidates."""
    with open_database() as database, database() as session:
        links = link_terms(session, kind, [(NO_PUBLICATION, term) for term in terms])
        for term in terms:
            if link := links.get((NO_PUBLICATION, term)):
                click.echo(f"{term} → {link.name or 'nothing'} (by {link.source})")
                continue
            # No model links diseases, and an endpoint's candidates depend on step 17's answer.
            is_asked = kind in ("drug", "adverse_event") and names_one_thing(kind, bare := unqualified(kind, term))
            near = candidates_for(session, kind, bare) if is_asked else []
            names = "; ".join(str(link.name) for link in near)
            click.echo(f"{term} → unlinked{names and f' (candidates: {names})'}")
