"""The person's side of sign-in: our consent page, the visit to GitHub, and the way back."""

import logging
import secrets
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import httpx2
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from mcp.server.auth.provider import construct_redirect_uri
from pydantic import AnyUrl
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from ask_github.auth.clients import LOOPBACK
from ask_github.auth.credentials import for_strangers, is_secret
from ask_github.auth.github_app import NotAdmitted
from ask_github.auth.pending import LIFETIME, ClientRequest, PanelRequest, Purpose
from ask_github.auth.people import Person
from ask_github.auth.sign_in import SignIn
from ask_github.core.errors import AskError, Layer, Status
from ask_github.store.keys import digest

logger = logging.getLogger(__name__)

PANEL_PATH = "/auth/panel"

OpenPanel = Callable[[Person, str], Awaitable[Response]]
"""Begins an admin's session, and leads to the page that they wanted."""

# No form-action: browsers apply it to the redirects that follow, through GitHub and on to the client.
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"), autoescape=True, undefined=StrictUndefined
)


def page(template: str, status: int = 200, **context: Any) -> Response:
    return HTMLResponse(_templates.get_template(template).render(context), status, _HEADERS)


class BrowserSteps:
    """Consent is asked every time. GitHub asks only once for our app, whichever client is behind it.

    A cookie ties consent to the browser that gave it, so a link to GitHub that someone else made is no use.
    """

    def __init__(self, sign_in: SignIn, open_panel: OpenPanel) -> None:
        self._sign_in = sign_in
        self._open_panel = open_panel
        self._is_secure = sign_in.url.startswith("https:")
        # The prefix stops a neighbouring subdomain from setting it.
        self._cookie = "__Host-ask_github_browser" if self._is_secure else "ask_github_browser"

    async def ask_consent(self, request: Request) -> Response:
        ticket, browser = request.query_params.get("ticket", ""), self._browser(request)
        wanted = await self._sign_in.pending.read("consent", ticket)
        assert isinstance(wanted, ClientRequest)
        target = wanted.redirect_uri
        response = page(
            "consent.html",
            client=wanted.client_name,
            publisher=httpx2.URL(wanted.client_id).raw_host.decode(),  # as it was fetched, in ASCII
            target=target,
            recipient=_recipient(target),
            github=self._sign_in.github.host,
            writes=self._sign_in.settings.writes,
            ticket=ticket,
            csrf_token=_csrf_token(ticket, browser),
        )
        return self._remembering(browser, response)

    async def take_consent(self, request: Request) -> Response:
        form, browser = await request.form(), self._browser(request)
        ticket, offered = str(form.get("ticket")), str(form.get("csrf_token"))
        is_own_page = request.headers.get("sec-fetch-site", "same-origin") == "same-origin"
        if not (is_own_page and is_secret(offered, digest(_csrf_token(ticket, browser)))):
            message = "This answer did not come from the consent page in this browser, which needs cookies."
            raise AskError(message, Layer.REQUEST, Status.REFUSED)
        wanted = await self._sign_in.pending.take("consent", ticket)
        assert isinstance(wanted, ClientRequest)
        if form.get("answer") != "allow":
            return self._to_client(wanted, error="access_denied")
        return await self._to_github(wanted, browser)

    async def begin_for_panel(self, request: Request) -> Response:
        wanted = PanelRequest(next=request.query_params.get("next", "")[:2000])
        return await self._to_github(wanted, self._browser(request))

    async def return_from_github(self, request: Request) -> Response:
        query, sign_in = request.query_params, self._sign_in
        visit = f"{query.get('state')} {self._browser(request)}"
        wanted = await sign_in.pending.take("github", visit)
        if query.get("error") == "access_denied" and isinstance(wanted, ClientRequest):
            return self._to_client(wanted, error="access_denied")
        if "code" not in query:
            raise NotAdmitted(f"GitHub did not sign you in ({query.get('error', 'no code')[:80]}).")
        try:
            tokens = await sign_in.github.exchange(query["code"], _verifier(visit))
            person = await sign_in.people.admit(tokens)
        except AskError as error:
            logger.warning("A sign-in failed. %s", for_strangers(error).message)
            raise
        logger.info("@%s signed in.", person.login)
        if isinstance(wanted, ClientRequest):
            return self._to_client(wanted, code=await sign_in.grants.begin(person.id, wanted))
        if not sign_in.is_admin(person):
            raise NotAdmitted(
                f"{person.login} may not open the panel. ASK_GITHUB_ADMINS lists those who may."
            )
        return await self._open_panel(person, wanted.next)

    async def _to_github(self, wanted: Purpose, browser: str) -> Response:
        state = secrets.token_urlsafe(32)
        visit = f"{state} {browser}"
        await self._sign_in.pending.add("github", visit, wanted)
        url = self._sign_in.github.authorization_url(state, _verifier(visit))
        return self._remembering(browser, RedirectResponse(url, 303, _HEADERS))

    def _to_client(self, wanted: ClientRequest, **outcome: str) -> Response:
        url = construct_redirect_uri(
            str(wanted.redirect_uri), **outcome, state=wanted.state, iss=self._sign_in.url
        )
        return RedirectResponse(url, 303, _HEADERS)

    def _browser(self, request: Request) -> str:
        """One value serves several tabs. A browser without one gets a new one, which matches no sign-in."""
        return request.cookies.get(self._cookie) or secrets.token_urlsafe(32)

    def _remembering(self, browser: str, response: Response) -> Response:
        seconds = int(LIFETIME.total_seconds())
        response.set_cookie(self._cookie, browser, seconds, secure=self._is_secure, httponly=True)
        return response


def _recipient(target: AnyUrl) -> str:
    if target.scheme not in ("http", "https"):
        return f"whichever program opens {target.scheme}: links"
    return "a program on this computer" if target.host in LOOPBACK else str(target.host)


def _csrf_token(ticket: str, browser: str) -> str:
    return digest(f"csrf {ticket} {browser}")


def _verifier(visit: str) -> str:
    return digest(f"verifier {visit}")
