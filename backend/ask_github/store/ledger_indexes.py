"""Further indexes of the requests, as the migrations make them.

The product need not import this, and a partial index would load PostgreSQL's dialect into every command.
"""

from sqlalchemy import Index

from ask_github.store.ledger import requests

_HAS_TEXT, _HAS_SHAPE = requests.c.text.is_not(None), requests.c.shape.is_not(None)
Index("ix_requests_with_text", requests.c.started_at, sqlite_where=_HAS_TEXT, postgresql_where=_HAS_TEXT)
# The panel reads these instead of the wide rows.
Index(
    "ix_requests_figures",
    *requests.c["started_at", "id", "caller", "status", "model_calls", "request_tokens", "duration_ms"],
)
Index(
    "ix_requests_shapes",
    *requests.c["shape", "started_at", "cost_usd"],
    sqlite_where=_HAS_SHAPE,
    postgresql_where=_HAS_SHAPE,
)
_HAS_MODEL = requests.c.model_role.is_not(None)
Index(
    "ix_requests_models",
    *requests.c["started_at", "caller", "model_role", "takeover", "cost_usd"],
    sqlite_where=_HAS_MODEL,
    postgresql_where=_HAS_MODEL,
)
