"""A request to the Messages API, and the API's refusal of one."""

from dataclasses import dataclass, field

ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    504: "timeout_error",
    529: "overloaded_error",
}


class ApiError(Exception):
    def __init__(self, message, status=400, *, headers=None, details=None):
        super().__init__(message)
        self.status = status
        self.headers = headers or {}
        error = {"type": ERROR_TYPES.get(status, "api_error"), "message": message}
        self.body = {"type": "error", "error": error | ({"details": details} if details else {})}


def reject_if(broken, message):
    if broken:
        raise ApiError(message)


def as_blocks(content):
    """The API reads a bare string as one text block."""
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


def text_of(content):
    """The text in some content, tool results included."""
    return "\n".join(
        block["text"] if block["type"] == "text" else text_of(block.get("content"))
        for block in as_blocks(content)
        if block["type"] in ("text", "tool_result")
    )


@dataclass
class Request:
    body: dict
    headers: dict = field(default_factory=dict)
    task: str | None = None

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def system(self):
        return text_of(self.body.get("system"))

    @property
    def tool_names(self):
        return [tool["name"] for tool in self.body.get("tools", [])]

    @property
    def turn(self):
        """How many times the model has spoken in this conversation."""
        return sum(message["role"] == "assistant" for message in self.messages)

    @property
    def first_text(self):
        return text_of(self.messages[0]["content"])

    @property
    def last_text(self):
        return text_of(self.messages[-1]["content"])

    @property
    def tool_results(self):
        """The text of each tool result in the last message."""
        blocks = as_blocks(self.messages[-1]["content"])
        return [text_of(block.get("content")) for block in blocks if block["type"] == "tool_result"]

    @property
    def is_ping(self):
        """Sent only to warm the cache."""
        return self.body["max_tokens"] <= 1
