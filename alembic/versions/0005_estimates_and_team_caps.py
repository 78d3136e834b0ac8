"""A request says how much of its cost is an estimate, and a team's server leaves its caps for others."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("requests", sa.Column("estimated_usd", sa.BigInteger(), nullable=False, server_default="0"))
    unanswered = "FROM model_calls WHERE state IN ('reserved', 'lost')"
    op.execute(
        "UPDATE requests"
        f" SET estimated_usd = (SELECT sum(cost_usd) {unanswered} AND request_id = requests.id),"
        " cost_usd = (SELECT sum(cost_usd) FROM model_calls WHERE request_id = requests.id)"
        f" WHERE id IN (SELECT request_id {unanswered})"
    )
    op.create_table(
        "team_caps",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("stated_at", sa.DateTime(), nullable=False),
        sa.Column("per_caller_usd", sa.BigInteger(), nullable=False),
        sa.Column("daily_usd", sa.BigInteger(), nullable=False),
        sa.Column("monthly_usd", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_team_caps"),
    )
