"""An exchange keeps what its thread is about, so that a follow-up can apply to it."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("exchanges", sa.Column("subject", sa.JSON()))
