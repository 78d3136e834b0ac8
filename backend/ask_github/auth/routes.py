"""The addresses of the MCP authorization specification, and of our own pages."""

import json
import math
from collections.abc import Awaitable, Callable
from functools import partial
from urllib.parse import urlsplit

from mcp.server.auth.handlers.authorize import AuthorizationHandler
from mcp.server.auth.handlers.metadata import MetadataHandler, ProtectedResourceMetadataHandler
from mcp.server.auth.handlers.register import RegistrationHandler
from mcp.server.auth.handlers.revoke import RevocationHandler
from mcp.server.auth.handlers.token import TokenErrorResponse, TokenHandler
from mcp.server.auth.middleware.client_auth import ClientAuthenticator
from mcp.server.auth.routes import (
    AUTHORIZATION_PATH,
    REGISTRATION_PATH,
    REVOCATION_PATH,
    TOKEN_PATH,
    build_metadata,
    cors_middleware,
)
from mcp.server.auth.settings import ClientRegistrationOptions, RevocationOptions
from mcp.server.transport_security import RequestBodyLimitMiddleware
from mcp.shared.auth import OAuthMetadata, ProtectedResourceMetadata
from pydantic import AnyHttpUrl
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, request_response

from ask_github.auth.browser import PANEL_PATH, BrowserSteps, OpenPanel, page
from ask_github.auth.client_documents import MOST_BYTES
from ask_github.auth.credentials import address_of, for_strangers
from ask_github.auth.github_app import CALLBACK_PATH
from ask_github.auth.provider import CONSENT_PATH, OAuthProvider
from ask_github.auth.sign_in import SignIn
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.rate_limit import RateLimit, RateLimiter

RESOURCE_METADATA_PATH = "/.well-known/oauth-protected-resource"

Handler = Callable[[Request], Awaitable[Response]]

_REGISTRATION = ClientRegistrationOptions(enabled=True)
_STARTS_AT_ONCE, _SECONDS_A_START = 200, 1
_HTTP_STATUS = {Status.INVALID: 400, Status.REFUSED: 403, Status.RATE_LIMITED: 429}


def sign_in_routes(sign_in: SignIn, open_panel: OpenPanel) -> list[Route]:
    provider, browser = OAuthProvider(sign_in), BrowserSteps(sign_in, open_panel)
    authenticator = ClientAuthenticator(provider)
    limited = partial(_limited, RateLimiter())
    authorize = partial(_authorize, sign_in, AuthorizationHandler(provider))
    return [
        _for_programs("GET", "/.well-known/oauth-authorization-server", _server_metadata(sign_in)),
        _for_programs("GET", RESOURCE_METADATA_PATH, _resource_metadata(sign_in, sign_in.url)),
        _for_programs("GET", f"{RESOURCE_METADATA_PATH}/mcp", _resource_metadata(sign_in, sign_in.resource)),
        _for_programs(
            "POST", REGISTRATION_PATH, limited(RegistrationHandler(provider, _REGISTRATION).handle)
        ),
        _for_programs("POST", TOKEN_PATH, partial(_token, sign_in, TokenHandler(provider, authenticator))),
        _for_programs("POST", REVOCATION_PATH, RevocationHandler(provider, authenticator).handle),
        _for_people("GET", AUTHORIZATION_PATH, limited(authorize)),
        _for_people("GET", CONSENT_PATH, browser.ask_consent),
        _for_people("POST", CONSENT_PATH, browser.take_consent),
        _for_people("GET", PANEL_PATH, limited(browser.begin_for_panel)),
        _for_people("GET", CALLBACK_PATH, browser.return_from_github),
    ]


def _server_metadata(sign_in: SignIn) -> Handler:
    usual = build_metadata(AnyHttpUrl(sign_in.url), None, _REGISTRATION, RevocationOptions(enabled=True))
    own = {
        "issuer": sign_in.url,  # clients compare it letter for letter, and AnyHttpUrl adds a slash
        "client_id_metadata_document_supported": sign_in.settings.oauth_client_documents,
        "authorization_response_iss_parameter_supported": True,
    }
    return MetadataHandler(OAuthMetadata.model_validate(usual.model_dump() | own)).handle


def _resource_metadata(sign_in: SignIn, resource: str) -> Handler:
    fields = {"resource": resource, "authorization_servers": [sign_in.url], "resource_name": "ask-github"}
    return ProtectedResourceMetadataHandler(ProtectedResourceMetadata.model_validate(fields)).handle


async def _authorize(sign_in: SignIn, handler: AuthorizationHandler, request: Request) -> Response:
    client_id = request.query_params.get("client_id", "")
    if "://" in client_id and sign_in.settings.oauth_client_documents:
        await sign_in.clients.register_from_document(client_id)
    if not await sign_in.clients.find(client_id):
        message = "This server does not know the client. Remove the server from it, and add it again."
        raise AskError(message, Layer.REQUEST, Status.INVALID)
    response = await handler.handle(request)
    location = response.headers.get("location", "")
    if location.startswith(f"{sign_in.url}{CONSENT_PATH}?"):
        return response
    # Anyone can register any address, so an error is shown here: sent there, it would be an open redirect.
    error = QueryParams(urlsplit(location).query) if location else json.loads(bytes(response.body))
    message = f"The client's request was refused ({error['error']}). {error['error_description'][:300]}."
    raise AskError(message, Layer.REQUEST, Status.INVALID)


async def _token(sign_in: SignIn, handler: TokenHandler, request: Request) -> Response:
    response: Response
    if all(map(sign_in.is_this_server, (await request.form()).getlist("resource"))):
        response = await handler.handle(request)
    else:
        cause = f"The resource must be {sign_in.resource}"
        response = handler.response(TokenErrorResponse(error="invalid_target", error_description=cause))
    return response


def _limited(limiter: RateLimiter, handler: Handler) -> Handler:
    """For what stores a row for anyone who asks, so that one address cannot push out the others' rows."""

    async def handle(request: Request) -> Response:
        if wait := limiter.take_turns([RateLimit(address_of(request), _SECONDS_A_START, _STARTS_AT_ONCE)]):
            message = (
                f"Too many sign-ins have begun at your address. Try again in {math.ceil(wait.seconds)} s."
            )
            raise AskError(message, Layer.REQUEST, Status.RATE_LIMITED)
        return await handler(request)

    return handle


def _for_programs(method: str, path: str, handler: Handler) -> Route:
    def report(message: str, status: int) -> Response:
        return JSONResponse({"error": "temporarily_unavailable", "error_description": message}, status)

    methods = [method, "OPTIONS"]
    app = cors_middleware(_reporting(handler, report), methods)
    return Route(path, RequestBodyLimitMiddleware(app, MOST_BYTES), methods=methods)


def _for_people(method: str, path: str, handler: Handler) -> Route:
    app = request_response(_reporting(handler, lambda text, status: page("problem.html", status, text=text)))
    return Route(path, RequestBodyLimitMiddleware(app, MOST_BYTES), methods=[method])


def _reporting(handler: Handler, report: Callable[[str, int], Response]) -> Handler:
    async def handle(request: Request) -> Response:
        try:
            return await handler(request)
        except AskError as error:
            return report(for_strangers(error).message, _HTTP_STATUS.get(error.status, 503))

    return handle
