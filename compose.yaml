services:
  ask-github:
    build:
      context: .
      args:
        TORCH_INDEX: ${TORCH_INDEX:-}
    ports: ["127.0.0.1:8000:8000"]
    environment:
      ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:?}
      GITHUB_TOKEN: ${GITHUB_TOKEN:-}
      ASK_GITHUB_ADMIN_TOKEN: ${ASK_GITHUB_ADMIN_TOKEN:?}
      ASK_GITHUB_ALLOWED_HOSTS: ${ASK_GITHUB_ALLOWED_HOSTS:-}
      ASK_GITHUB_PUBLIC_URL: ${ASK_GITHUB_PUBLIC_URL:-}
      ASK_GITHUB_OAUTH_CLIENT_ID: ${ASK_GITHUB_OAUTH_CLIENT_ID:-}
      ASK_GITHUB_OAUTH_CLIENT_SECRET: ${ASK_GITHUB_OAUTH_CLIENT_SECRET:-}
      ASK_GITHUB_ALLOWED_ORGS: ${ASK_GITHUB_ALLOWED_ORGS:-}
      ASK_GITHUB_ADMINS: ${ASK_GITHUB_ADMINS:-}
      ASK_GITHUB_SECRET_KEY: ${ASK_GITHUB_SECRET_KEY:-}
      ASK_GITHUB_DEFAULT_OWNER: ${ASK_GITHUB_DEFAULT_OWNER:-}
      ASK_GITHUB_TIMEZONE: ${ASK_GITHUB_TIMEZONE:-UTC}
      ASK_GITHUB_DATABASE_URL: postgresql://ask_github@postgres/ask_github
      PGPASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["index:/data"]
    # Longer than a request's deadline, so that a stop drains.
    stop_grace_period: 70s
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: ask_github
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql/data"]
    restart: unless-stopped
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "ask_github"]
      interval: 5s

volumes:
  database:
  index:
