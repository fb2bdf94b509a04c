"""Who may ask: the password, the Host header, and the defence against other sites' pages."""

import re
import secrets
from urllib.parse import urlsplit

from flask import Flask, abort, g, redirect, request
from werkzeug import Response
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from pipeline.settings import is_loopback
from pipeline.web.site import reviewer, site

_COOKIE = "pipeline_token"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def guard(app: Flask) -> None:
    for check in (_admit, _refuse_other_sites, _refuse_nul):
        app.before_request(check)
    app.after_request(_add_headers)


def form_token() -> str:
    """Forms repeat a cookie, which no other site can read."""
    if "token" not in g:
        kept = request.cookies.get(_COOKIE, "")
        g.token = kept if re.fullmatch("[0-9a-f]{32}", kept) else secrets.token_hex(16)
    return str(g.token)


def _admit() -> Response | None:
    password = site().settings.web_password
    if not password:
        # Another site could point its own name at this machine, and then read these pages as its own.
        if not is_loopback(urlsplit(f"//{request.host}").hostname or ""):
            abort(403, "Without a password this site answers only as localhost. Set PIPELINE_WEB_PASSWORD.")
        return None
    if request.headers.get("X-Forwarded-Proto") == "http":
        return redirect(request.url.replace("http:", "https:", 1), 308)
    given = request.authorization
    if not (given and _is_same(given.password or "", password.get_secret_value()) and _is_name(reviewer())):
        asking = WWWAuthenticate("basic", {"realm": "Your name, and the password of this site", "charset": "UTF-8"})
        raise Unauthorized("Give your own name, which is kept with your decisions, and the password.", None, asking)
    return None


def _refuse_other_sites() -> None:
    if request.method == "POST":
        # Every port of a host shares its cookies, so the browser's word on where the form was is asked too.
        is_own = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
        if not (is_own and _is_same(request.form.get("token", ""), form_token())):
            abort(403, "This form did not come from a page of this site. Load the page again, and repeat it.")


def _refuse_nul() -> None:
    if any("\x00" in text for text in (request.path, *request.values.values())):
        abort(400, "The text holds a NUL character, which cannot be stored. Type it again.")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-cache, private")
    if g.get("token", request.cookies.get(_COOKIE)) != request.cookies.get(_COOKIE):
        is_secure = request.headers.get("X-Forwarded-Proto") == "https"
        response.set_cookie(_COOKIE, g.token, httponly=True, samesite="Lax", secure=is_secure)
    return response


def _is_same(given: str, wanted: str) -> bool:
    return secrets.compare_digest(given.encode(), wanted.encode())


def _is_name(name: str) -> bool:
    return 0 < len(name) <= 100 and name.isprintable()
