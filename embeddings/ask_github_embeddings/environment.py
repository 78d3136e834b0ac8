"""What a child process inherits: only what is listed for it, since a credential may have any name."""

import os
import re

_TO_RUN = (
    r"PATH(EXT)?|HOME(DRIVE|PATH)?|USER(NAME|PROFILE)?|LOGNAME|SYSTEM(ROOT|DRIVE)|(LOCAL)?APPDATA"
    r"|TMPDIR|TE?MP|LANG|LC_\w+|XDG_(CACHE|CONFIG)_HOME"
)
NETWORK = r"(HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE|NODE_EXTRA_CA_CERTS"


def child_environment(*needed: str) -> dict[str, str]:
    """The variables that any program needs, and those whose names match one of the `needed` patterns."""
    inherited = re.compile("|".join((_TO_RUN, *needed)), re.IGNORECASE)
    return {name: value for name, value in os.environ.items() if inherited.fullmatch(name)}
