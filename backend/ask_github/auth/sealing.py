"""What ASK_GITHUB_SECRET_KEY protects."""

import hmac
from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet, InvalidToken
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF


class Sealer:
    def __init__(self, secret_key: str, github_url: str) -> None:
        def key_for(purpose: str) -> bytes:
            return HKDF(SHA256(), 32, salt=None, info=purpose.encode()).derive(secret_key.encode())

        # The host is part of the key, so that a change of host cannot send old tokens to the new one.
        self._fernet = Fernet(urlsafe_b64encode(key_for(f"tokens of {github_url}")))
        self._client_key = key_for("client secrets")

    def seal(self, text: str) -> str:
        return self._fernet.encrypt(text.encode()).decode()

    def unseal(self, sealed: str) -> str | None:
        """None for what another key sealed."""
        try:
            return self._fernet.decrypt(sealed).decode()
        except InvalidToken:
            return None

    def client_secret(self, client_id: str) -> str:
        """Worked out each time, so that the database need not hold it."""
        return hmac.new(self._client_key, client_id.encode(), "sha256").hexdigest()
