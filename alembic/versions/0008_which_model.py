"""Which model settled a request, and why."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    for name in ("model_role", "model_reason", "takeover"):
        op.add_column("requests", sa.Column(name, sa.String()))
    used = sa.text("model_role IS NOT NULL")
    op.create_index(
        "ix_requests_models",
        "requests",
        ["started_at", "caller", "model_role", "takeover", "cost_usd"],
        sqlite_where=used,
        postgresql_where=used,
    )
