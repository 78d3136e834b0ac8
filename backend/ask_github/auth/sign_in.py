"""The parts of sign-in, wired together."""

from pydantic import AnyUrl

from ask_github.auth.clients import LOOPBACK, Clients
from ask_github.auth.github_app import GitHubApp
from ask_github.auth.grants import Grants
from ask_github.auth.pending import PendingSignIns
from ask_github.auth.people import People, Person
from ask_github.auth.sealing import Sealer
from ask_github.core.caller import Caller
from ask_github.core.clock import Clock
from ask_github.core.errors import AskError, Layer
from ask_github.core.settings import Settings
from ask_github.store.database import Database

_SHORTEST_KEY = 32


class SignIn:
    def __init__(self, settings: Settings, database: Database, clock: Clock) -> None:
        if problems := _problems(settings):
            raise AskError("\n".join(["Sign-in cannot start.", *problems]), Layer.CONFIGURATION)
        assert settings.public_url and settings.secret_key
        self.settings = settings
        self.url = settings.public_url
        self.resource = f"{self.url}/mcp"
        sealer = Sealer(settings.secret_key.get_secret_value(), settings.web_url)
        self.github = GitHubApp(settings, clock)
        self.people = People(database, self.github, sealer, clock)
        self.clients = Clients(database, sealer, clock)
        self.pending = PendingSignIns(database, clock)
        self.grants = Grants(database, self.resource, clock)

    @classmethod
    def if_wanted(cls, settings: Settings, database: Database, clock: Clock) -> "SignIn | None":
        return cls(settings, database, clock) if settings.wants_sign_in else None

    async def caller(self, access_token: str) -> Caller | None:
        grant = await self.grants.of_access_token(access_token)
        if not (grant and (person := await self.people.current(grant.person_id))):
            return None
        return Caller(
            person_id=person.id,
            github_login=person.login,
            github_token=person.github_token,
            writes=self.settings.writes,
        )

    def is_admin(self, person: Person) -> bool:
        return person.login.lower() in self.settings.admins

    def is_this_server(self, resource: object) -> bool:
        """Clients older than 2025-06-18 name no resource, and get a token for this server all the same."""
        own = (self.url, self.resource, f"{self.url}/ask")
        return not resource or str(resource).lower().rstrip("/") in own


def _problems(settings: Settings) -> list[str]:
    url, key = AnyUrl(settings.public_url or "https://unset"), settings.secret_key
    demands = {
        "Set ASK_GITHUB_OAUTH_CLIENT_ID to the app's client ID.": settings.oauth_client_id,
        "Set ASK_GITHUB_OAUTH_CLIENT_SECRET to the app's client secret.": settings.oauth_client_secret,
        "Set ASK_GITHUB_PUBLIC_URL to the server's address as clients see it.": settings.public_url,
        "ASK_GITHUB_PUBLIC_URL must be HTTPS, unless it is on localhost.": (
            url.scheme == "https" or url.host in LOOPBACK
        ),
        "Set ASK_GITHUB_ALLOWED_ORGS to the organisations whose members may sign in.": settings.allowed_orgs,
        f"Set ASK_GITHUB_SECRET_KEY to at least {_SHORTEST_KEY} random characters: `openssl rand -hex 32`.": (
            key and len(key.get_secret_value()) >= _SHORTEST_KEY
        ),
        "ASK_GITHUB_DOWNSTREAM must be a URL, such as that of `github-mcp-server http`.": (
            settings.downstream.lower().startswith(("http://", "https://"))
            if settings.downstream
            else not settings.is_enterprise_server
        ),
    }
    return [demand for demand, is_met in demands.items() if not is_met]
