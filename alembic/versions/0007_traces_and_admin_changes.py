"""What the agent did in a request, and who changed a key."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("requests", sa.Column("trace", sa.JSON()))
    op.create_table(
        "admin_changes",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("author", sa.String()),
        sa.Column("action", sa.String(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("name", sa.String()),
        sa.Column("fields", sa.JSON()),
        sa.PrimaryKeyConstraint("id", name="pk_admin_changes"),
    )
    for action, moment in (("create", "created_at"), ("rotate", "rotated_at"), ("revoke", "revoked_at")):
        op.execute(
            "INSERT INTO admin_changes (created_at, action, subject, name)"
            f" SELECT {moment}, '{action}', 'key', name FROM keys WHERE {moment} IS NOT NULL"
        )
