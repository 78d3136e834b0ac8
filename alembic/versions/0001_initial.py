"""The first schema. Money is in whole 10^-11 dollars, and times are in UTC."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ROW_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "admin_sessions",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_admin_sessions"),
    )
    op.create_table(
        "admin_token",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("secret_hash", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_admin_token"),
    )
    op.create_table(
        "alerts",
        sa.Column("id", ROW_ID, nullable=False),
        sa.Column("raised_at", sa.DateTime(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_alerts"),
    )
    op.create_index("ix_alerts_raised_at", "alerts", ["raised_at"])
    op.create_table(
        "audit_log",
        sa.Column("id", ROW_ID, nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("caller", sa.String(), nullable=False),
        sa.Column("github_identity", sa.String(), nullable=False),
        sa.Column("request_id", sa.String(), nullable=False),
        sa.Column("batch", sa.String()),
        sa.Column("step", sa.Integer()),
        sa.Column("repository", sa.String()),
        sa.Column("tool", sa.String(), nullable=False),
        sa.Column("arguments", sa.JSON(none_as_null=True)),
        sa.Column("approval", sa.String()),
        sa.Column("outcome", sa.String(), nullable=False),
        sa.Column("detail", sa.Text()),
        sa.Column("url", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_audit_log"),
    )
    op.create_index("ix_audit_log_caller_created_at", "audit_log", ["caller", "created_at"])
    op.create_index("ix_audit_log_created_at", "audit_log", ["created_at"])
    op.create_index("ix_audit_log_request_id", "audit_log", ["request_id"])
    op.create_table(
        "budget_counters",
        sa.Column("period", sa.Date(), nullable=False),
        sa.Column("scope", sa.String(), nullable=False),
        sa.Column("holder", sa.String(), nullable=False),
        sa.Column("cap_usd", sa.BigInteger(), nullable=False),
        sa.Column("charged_usd", sa.BigInteger(), nullable=False),
        sa.Column("settled_usd", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("period", "scope", "holder", name="pk_budget_counters"),
    )
    op.create_table(
        "confirmations",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("scope", sa.String(), nullable=False),
        sa.Column("thread", sa.String(), nullable=False),
        sa.Column("token_hash", sa.String(), nullable=False),
        sa.Column("approval", sa.String(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("asked_at", sa.DateTime(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.Column("repeat_key", sa.String()),
        sa.Column("steps", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_confirmations"),
        sa.UniqueConstraint("repeat_key", name="uq_confirmations_repeat_key"),
        sa.UniqueConstraint("token_hash", name="uq_confirmations_token_hash"),
    )
    op.create_index("ix_confirmations_asked_at", "confirmations", ["asked_at"])
    op.create_index("ix_confirmations_thread_asked_at", "confirmations", ["thread", "asked_at"])
    op.create_table(
        "eval_baselines",
        sa.Column("target", sa.String(), nullable=False),
        sa.Column("run", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("target", name="pk_eval_baselines"),
    )
    op.create_table(
        "eval_runs",
        sa.Column("number", ROW_ID, nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("run", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_eval_runs"),
        sa.UniqueConstraint("id", name="uq_eval_runs_id"),
    )
    op.create_table(
        "exchanges",
        sa.Column("id", ROW_ID, nullable=False),
        sa.Column("scope", sa.String(), nullable=False),
        sa.Column("thread", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("request", sa.Text(), nullable=False),
        sa.Column("answer", sa.LargeBinary(), nullable=False),
        sa.Column("repository", sa.String()),
        sa.Column("results", sa.JSON(), nullable=False),
        sa.Column("handles_issued", sa.Integer(), nullable=False),
        sa.Column("handles_before", sa.Integer()),
        sa.Column("rest", sa.LargeBinary()),
        sa.PrimaryKeyConstraint("id", name="pk_exchanges"),
        sa.UniqueConstraint("thread", "handles_before", name="uq_exchanges_thread_handles_before"),
    )
    op.create_index("ix_exchanges_created_at", "exchanges", ["created_at"])
    op.create_index("ix_exchanges_thread_id", "exchanges", ["thread", "id"])
    op.create_table(
        "handles",
        sa.Column("scope", sa.String(), nullable=False),
        sa.Column("thread", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("scope", "thread", "number", name="pk_handles"),
    )
    op.create_index("ix_handles_expires_at", "handles", ["expires_at"])
    op.create_index("ix_handles_scope_size", "handles", ["scope", "size"])
    op.create_table(
        "keys",
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("secret_hash", sa.String(), nullable=False),
        sa.Column("writes", sa.String()),
        sa.Column("daily_budget_usd", sa.BigInteger()),
        sa.Column("github_login", sa.String()),
        sa.Column("names_users", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("revoked_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("name", name="pk_keys"),
        sa.UniqueConstraint("secret_hash", name="uq_keys_secret_hash"),
    )
    op.create_table(
        "known_tools",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("tools", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_known_tools"),
    )
    op.create_table(
        "leases",
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("held_until", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_leases"),
    )
    op.create_table(
        "model_calls",
        sa.Column("id", ROW_ID, nullable=False),
        sa.Column("request_id", sa.String()),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("expires_at", sa.DateTime()),
        sa.Column("caller", sa.String(), nullable=False),
        sa.Column("model", sa.String(), nullable=False),
        sa.Column("prefix", sa.String()),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("max_tokens", sa.Integer(), nullable=False),
        sa.Column("fresh_tokens", sa.Integer(), nullable=False),
        sa.Column("cache_write_tokens", sa.Integer(), nullable=False),
        sa.Column("cache_read_tokens", sa.Integer(), nullable=False),
        sa.Column("output_tokens", sa.Integer(), nullable=False),
        sa.Column("cost_usd", sa.BigInteger(), nullable=False),
        sa.Column("stop_reason", sa.String()),
        sa.Column("cache_miss", sa.String()),
        sa.Column("duration_ms", sa.Integer()),
        sa.Column("counted", sa.Boolean()),
        sa.PrimaryKeyConstraint("id", name="pk_model_calls"),
    )
    op.create_index("ix_model_calls_expires_at", "model_calls", ["expires_at"])
    op.create_index("ix_model_calls_request_id", "model_calls", ["request_id"])
    op.create_index("ix_model_calls_started_at", "model_calls", ["started_at"])
    op.create_index(
        "ix_model_calls_uncounted",
        "model_calls",
        ["request_id", "counted"],
        sqlite_where=sa.text("request_id IS NULL AND counted IS NULL"),
        postgresql_where=sa.text("request_id IS NULL AND counted IS NULL"),
    )
    op.create_table(
        "prefixes",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("tools", sa.JSON(), nullable=False),
        sa.Column("system", sa.JSON(), nullable=False),
        sa.Column("tokens", sa.Integer(), nullable=False),
        sa.Column("cacheable", sa.Boolean(), nullable=False),
        sa.Column("touched_at", sa.DateTime(), nullable=False),
        sa.Column("pings_usd", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_prefixes"),
    )
    op.create_table(
        "prompt_edits",
        sa.Column("path", sa.String(), nullable=False),
        sa.Column("revision", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("action", sa.String(), nullable=False),
        sa.Column("text", sa.Text()),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("path", "revision", name="pk_prompt_edits"),
    )
    op.create_table(
        "request_shapes",
        sa.Column("shape", sa.String(), nullable=False),
        sa.Column("requests", sa.BigInteger(), nullable=False),
        sa.Column("cost_usd", sa.BigInteger(), nullable=False),
        sa.Column("first_at", sa.DateTime(), nullable=False),
        sa.Column("last_at", sa.DateTime(), nullable=False),
        sa.Column("last_request_id", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("shape", name="pk_request_shapes"),
    )
    op.create_index(
        "ix_request_shapes_cost",
        "request_shapes",
        ["cost_usd"],
        sqlite_where=sa.text("first_at != last_at"),
        postgresql_where=sa.text("first_at != last_at"),
    )
    op.create_index("ix_request_shapes_last_at", "request_shapes", ["last_at"])
    op.create_table(
        "requests",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("caller", sa.String(), nullable=False),
        sa.Column("interface", sa.String(), nullable=False),
        sa.Column("thread", sa.String()),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("layer", sa.String()),
        sa.Column("text", sa.Text()),
        sa.Column("answer", sa.Text()),
        sa.Column("repository", sa.String()),
        sa.Column("golden", sa.String()),
        sa.Column("offered", sa.JSON()),
        sa.Column("prompts_version", sa.String()),
        sa.Column("model_calls", sa.Integer(), nullable=False),
        sa.Column("request_tokens", sa.Integer(), nullable=False),
        sa.Column("cost_usd", sa.BigInteger(), nullable=False),
        sa.Column("duration_ms", sa.Integer()),
        sa.Column("tags", sa.String()),
        sa.PrimaryKeyConstraint("id", name="pk_requests"),
    )
    op.create_index("ix_requests_caller_started_at", "requests", ["caller", "started_at"])
    op.create_index("ix_requests_started_at", "requests", ["started_at"])
    op.create_index("ix_requests_status_started_at", "requests", ["status", "started_at"])
    op.create_index(
        "ix_requests_uncounted",
        "requests",
        ["started_at"],
        sqlite_where=sa.text("tags IS NULL"),
        postgresql_where=sa.text("tags IS NULL"),
    )
    op.create_table(
        "thread_sources",
        sa.Column("id", ROW_ID, nullable=False),
        sa.Column("scope", sa.String(), nullable=False),
        sa.Column("thread", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("repositories", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_thread_sources"),
    )
    op.create_index("ix_thread_sources_created_at", "thread_sources", ["created_at"])
    op.create_index("ix_thread_sources_thread", "thread_sources", ["thread"])
    op.create_table(
        "tool_calls",
        sa.Column("id", ROW_ID, nullable=False),
        sa.Column("request_id", sa.String(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("tool", sa.String(), nullable=False),
        sa.Column("arguments", sa.JSON()),
        sa.Column("error", sa.String()),
        sa.Column("raw_chars", sa.Integer(), nullable=False),
        sa.Column("shown_chars", sa.Integer(), nullable=False),
        sa.Column("duration_ms", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tool_calls"),
    )
    op.create_index("ix_tool_calls_request_id", "tool_calls", ["request_id"])
    op.create_index("ix_tool_calls_started_at", "tool_calls", ["started_at"])
    op.create_table(
        "usage",
        sa.Column("grain", sa.String(), nullable=False),
        sa.Column("dimension", sa.String(), nullable=False),
        sa.Column("period", sa.DateTime(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("requests", sa.BigInteger(), nullable=False),
        sa.Column("failed", sa.BigInteger(), nullable=False),
        sa.Column("limited", sa.BigInteger(), nullable=False),
        sa.Column("without_model", sa.BigInteger(), nullable=False),
        sa.Column("with_prefix", sa.BigInteger(), nullable=False),
        sa.Column("cache_misses", sa.BigInteger(), nullable=False),
        sa.Column("request_tokens", sa.BigInteger(), nullable=False),
        sa.Column("input_tokens", sa.BigInteger(), nullable=False),
        sa.Column("output_tokens", sa.BigInteger(), nullable=False),
        sa.Column("calls", sa.BigInteger(), nullable=False),
        sa.Column("failed_calls", sa.BigInteger(), nullable=False),
        sa.Column("raw_chars", sa.BigInteger(), nullable=False),
        sa.Column("shown_chars", sa.BigInteger(), nullable=False),
        sa.Column("cost_usd", sa.BigInteger(), nullable=False),
        sa.Column("durations", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("grain", "dimension", "period", "name", name="pk_usage"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_usage_grain_dimension_name_period", "usage", ["grain", "dimension", "name", "period"])

    if op.get_bind().dialect.name == "sqlite":
        op.create_index(
            "ix_requests_facets",
            "requests",
            ["started_at", "tags", "caller", "model_calls", "cost_usd", "duration_ms"],
        )
        op.create_index(
            "ix_requests_text",
            "requests",
            ["started_at", "caller", "text"],
            sqlite_where=sa.text("text IS NOT NULL"),
        )
