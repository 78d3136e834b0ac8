"""The panel reads the ledger itself, which keeps every row that the sums were made from.

A rate limit notes when it last counted, so that it can tell when a clock steps back.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    on_sqlite = op.get_bind().dialect.name == "sqlite"
    op.add_column("leases", sa.Column("counted_at", sa.Double()))

    op.drop_table("usage")
    op.drop_table("request_shapes")
    op.drop_index("ix_model_calls_uncounted")
    op.drop_column("model_calls", "counted")
    op.drop_index("ix_requests_uncounted")
    if on_sqlite:
        op.drop_index("ix_requests_facets")
        op.drop_index("ix_requests_text")

    # Two tags cannot be worked out again: a shape whose text is gone, and an operator's review.
    op.add_column("requests", sa.Column("shape", sa.String()))
    op.add_column("requests", sa.Column("reviewed", sa.Boolean()))
    position = "instr(tags, ' s:')" if on_sqlite else "strpos(tags, ' s:')"
    op.execute(f"UPDATE requests SET shape = substr(tags, {position} + 3, 12) WHERE {position} > 0")
    op.execute("UPDATE requests SET reviewed = true WHERE tags LIKE '% reviewed %'")
    op.drop_column("requests", "tags")

    has_text, has_shape = sa.text("text IS NOT NULL"), sa.text("shape IS NOT NULL")
    op.create_index(
        "ix_requests_figures",
        "requests",
        ["started_at", "id", "caller", "status", "model_calls", "request_tokens", "duration_ms"],
    )
    op.create_index(
        "ix_requests_with_text", "requests", ["started_at"], sqlite_where=has_text, postgresql_where=has_text
    )
    op.create_index(
        "ix_requests_shapes",
        "requests",
        ["shape", "started_at", "cost_usd"],
        sqlite_where=has_shape,
        postgresql_where=has_shape,
    )
