"""GitHub as the identity provider: the operator's GitHub App or OAuth app."""

from base64 import urlsafe_b64encode
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any
from urllib.parse import urlencode, urlsplit

import anyio
import httpx2
from pydantic import BaseModel, Field

from ask_github.core.clock import Clock
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.settings import Settings
from ask_github.github.downstream import certificates

CALLBACK_PATH = "/auth/callback"
_CALL_SECONDS = 8

_JSON = {"Accept": "application/json"}
_SPENT = ("bad_verification_code", "bad_refresh_token")


class NotAdmitted(AskError):
    """GitHub's answer was a clear no. Any other AskError means that there was no answer."""

    def __init__(self, message: str) -> None:
        super().__init__(message, Layer.GITHUB, Status.REFUSED)


class GitHubTokens(BaseModel):
    access: str = Field(repr=False)
    refresh: str | None = Field(default=None, repr=False)
    expires_at: datetime | None = None


@dataclass(frozen=True)
class Member:
    id: str
    login: str


class GitHubApp:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._settings = settings
        self._clock = clock
        self.host = urlsplit(settings.web_url).netloc
        self.api_url = (
            f"{settings.web_url}/api/v3" if settings.is_enterprise_server else f"https://api.{self.host}"
        )
        self.callback_url = f"{settings.public_url}{CALLBACK_PATH}"

    def authorization_url(self, state: str, verifier: str) -> str:
        challenge = urlsafe_b64encode(sha256(verifier.encode()).digest()).decode().rstrip("=")
        query = {
            "client_id": self._settings.oauth_client_id,
            "redirect_uri": self.callback_url,
            "scope": " ".join(self._settings.oauth_scopes),
            "state": state,
            "code_challenge": challenge,
            "code_challenge_method": "S256",
            "allow_signup": "false",
        }
        return f"{self._settings.web_url}/login/oauth/authorize?{urlencode(query)}"

    async def exchange(self, code: str, verifier: str) -> GitHubTokens:
        return await self._tokens(code=code, code_verifier=verifier, redirect_uri=self.callback_url)

    async def refresh(self, tokens: GitHubTokens) -> GitHubTokens:
        """GitHub takes a refresh token once, and ends the old access token."""
        return await self._tokens(grant_type="refresh_token", refresh_token=tokens.refresh or "")

    async def check_credentials(self) -> None:
        """GitHub judges the app's ID and secret before the code, so a refused code proves them."""
        with suppress(NotAdmitted):
            await self._tokens(code="none")

    async def member(self, tokens: GitHubTokens) -> Member:
        """Whose tokens these are, if they belong to an allowed organisation."""
        user = await self._read("user", tokens)
        if not {"id", "login"} <= user.keys():
            raise NotAdmitted("GitHub does not say whose account this is. It may be suspended.")
        unanswered = None
        for organisation in self._settings.allowed_orgs:
            try:
                membership = await self._read(f"orgs/{organisation}/memberships/{user['login']}", tokens)
            except NotAdmitted:
                raise
            except AskError as error:
                unanswered = error
                continue
            # An invitation is "pending", and a billing manager is no member.
            if membership.get("state") == "active" and membership.get("role") in ("member", "admin"):
                return Member(f"{self.host}/{user['id']}", user["login"])
        raise unanswered or NotAdmitted(
            f"GitHub does not show {user['login']} as a member of an organisation that may use this server."
            " If you are one, the organisation has yet to install or approve this server's app,"
            " or you have yet to complete its single sign-on."
        )

    async def _tokens(self, **fields: str) -> GitHubTokens:
        secret = self._settings.oauth_client_secret
        app = {
            "client_id": self._settings.oauth_client_id,
            "client_secret": secret and secret.get_secret_value(),
        }
        url = f"{self._settings.web_url}/login/oauth/access_token"
        status, reply = await self._send("POST", url, {}, data=app | fields)
        if token := reply.get("access_token"):
            seconds = reply.get("expires_in")
            expires_at = self._clock() + timedelta(seconds=int(seconds)) if seconds else None
            return GitHubTokens(access=token, refresh=reply.get("refresh_token"), expires_at=expires_at)
        if reply.get("error") in _SPENT:
            raise NotAdmitted("GitHub no longer accepts this sign-in. Start again.")
        raise AskError(
            f"{self.host} refuses this server's app ({str(reply.get('error', status))[:80]}). Check"
            " ASK_GITHUB_OAUTH_CLIENT_ID and ASK_GITHUB_OAUTH_CLIENT_SECRET, and that the app's callback URL"
            f" is {self.callback_url}.",
            Layer.CONFIGURATION,
        )

    async def _read(self, path: str, tokens: GitHubTokens) -> dict[str, Any]:
        """Empty for what is missing or hidden."""
        authorization = {"Authorization": f"Bearer {tokens.access}"}
        status, reply = await self._send("GET", f"{self.api_url}/{path}", authorization)
        if status == 401:
            raise NotAdmitted("GitHub no longer accepts this sign-in. Start again.")
        return reply if status == 200 else {}

    async def _send(
        self, method: str, url: str, headers: dict[str, str], data: dict[str, Any] | None = None
    ) -> tuple[int, dict[str, Any]]:
        try:
            with anyio.fail_after(_CALL_SECONDS):
                trusted = await anyio.to_thread.run_sync(certificates)
                async with httpx2.AsyncClient(headers=_JSON, verify=trusted, timeout=None) as http:
                    response = await http.request(method, url, headers=headers, data=data)
            status = response.status_code
            if status == 429 or (status == 403 and "rate limit" in response.text.lower()):
                cause = "it is limiting the rate"
            elif status >= 500:
                cause = f"HTTP {status}"
            else:
                return status, dict(response.json())
        except (httpx2.HTTPError, TimeoutError) as error:
            cause = type(error).__name__
        except (ValueError, TypeError):
            cause = f"its HTTP {status} reply is not what GitHub sends"
        raise AskError(f"{self.host} cannot confirm a sign-in just now: {cause}.", Layer.GITHUB)
