"""A key can be rotated, expire, be confined and confirm with tokens. A write names whose account acted."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("keys", sa.Column("rotated_at", sa.DateTime()))
    op.add_column("keys", sa.Column("expires_at", sa.DateTime()))
    op.add_column("keys", sa.Column("repositories", sa.JSON()))
    op.add_column(
        "keys", sa.Column("confirm_tokens", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("audit_log", sa.Column("github_login", sa.String()))
    op.add_column("audit_log", sa.Column("account", sa.String()))
