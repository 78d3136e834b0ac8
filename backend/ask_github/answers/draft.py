"""An answer before the server adds its notes and cuts it into pages."""

from dataclasses import dataclass, replace

from ask_github.core.errors import Layer, Status


@dataclass(frozen=True)
class Draft:
    text: str = ""
    status: Status = Status.OK
    layer: Layer | None = None
    stop_reason: str = ""
    """Why the work ended early."""

    def stopped(self, status: Status, reason: str) -> "Draft":
        return replace(self, status=status, stop_reason=reason)
