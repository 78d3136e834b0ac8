"""The limits of one request."""

from pydantic import Field

from ask_github.core.settings.base import Section


class AgentSettings(Section):
    deadline_seconds: float = Field(
        default=55, gt=0, description="The time for one request; some clients give up at 60."
    )
    max_turns: int = Field(default=8, ge=1, description="Model calls in one request.")
    max_calls_per_turn: int = Field(default=10, ge=1, description="Tool calls in one model reply.")
    max_output_tokens: int = Field(
        default=8192, ge=2048, le=21000, description="Tokens in one model reply, thinking included."
    )
    max_request_chars: int = Field(default=20_000, ge=1, description="The longest request accepted.")
    request_cpu_seconds: float = Field(
        default=5, gt=0, description="Processor time for one request's selects, templates and large results."
    )
    caller_cpu_seconds_per_minute: float = Field(
        default=2, gt=0, description="The same for one caller of a server, who may use five minutes' at once."
    )
    request_results_mb: float = Field(
        default=32,
        gt=0,
        description="The results that one request may hold; a process holds three times this.",
    )
    max_concurrent_requests: int = Field(
        default=256,
        ge=1,
        description='Requests in flight in one process, half for any one caller; more get "busy".',
    )
