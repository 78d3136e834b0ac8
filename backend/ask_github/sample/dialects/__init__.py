"""The versions of GitHub's server that the sample imitates. The handlers answer as v1.10 does, before
its sanitiser, and each dialect is a layer over them."""

from enum import Enum

SERVER_NAME = "github-mcp-server"


class Dialect(Enum):
    V0_10 = "v0.10"
    """Like V0_12, but `list_issues` is the REST endpoint, which lists pull requests too."""
    V0_12 = "v0.12"
    V1_10 = "v1.10"
    V2 = "v2"

    @property
    def version(self) -> str:
        """As the released binary gives it in serverInfo."""
        return {"v0.10": "0.10.0", "v0.12": "0.12.1", "v1.10": "1.10.1", "v2": "2.0.3"}[self.value]
