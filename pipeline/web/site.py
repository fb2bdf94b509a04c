"""What every view needs."""

import re
from dataclasses import dataclass, field
from threading import BoundedSemaphore

from flask import abort, current_app, request
from sqlalchemy.orm import Session

from models.publication import Publication
from pipeline.database import Database
from pipeline.settings import Settings
from pipeline.web.recount import Recount

MOST_DOWNLOADS = 2


@dataclass(frozen=True)
class Site:
    settings: Settings
    database: Database
    # A pool of its own for downloads and the count of all rows, so that no page waits for them.
    slow_database: Database
    # Who decides, where no password asks for a name.
    reviewer: str
    downloads: BoundedSemaphore = field(default_factory=lambda: BoundedSemaphore(MOST_DOWNLOADS))
    recount: Recount = field(default_factory=Recount)


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found


def reviewer() -> str:
    signed_in = site().settings.web_password and request.authorization
    return (signed_in.username or "").strip() if signed_in else site().reviewer


def number(name: str) -> int:
    """A position or an id in the request, or 0."""
    given = request.values.get(name, "")
    return int(given) if re.fullmatch("[0-9]{1,18}", given) else 0


def way_back(default: str) -> str:
    """The page that a form came from. It can only be one of this site."""
    given = request.values.get("back", "")
    return given if re.fullmatch(r"/(?!/)[\w/?&=%+.-]*", given, re.ASCII) else default


def publication_or_404(session: Session, id: int) -> Publication:
    """A user's own report is nobody else's to read."""
    publication = session.get(Publication, id) if id < 2**63 else None
    if not publication or publication.confidential:
        abort(404, "There is no such publication.")
    return publication
