"""Turns what an API function returns, or raises, into a page."""

from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.exceptions import HTTPException

from ask_github.admin import charts
from ask_github.admin.formats import FILTERS
from ask_github.core.errors import AskError, Status
from ask_github.core.validation import describe_problems
from ask_github.library.library import EditConflict

ROOT = "/admin"
FOLDER = Path(__file__).parent


def link(path: str, /, *given: dict[str, Any], **query: Any) -> str:
    """An address in the panel. Empty parameters are left out, and later ones win."""
    merged = {name: value for some in (*given, query) for name, value in some.items()}
    kept = {name: value for name, value in merged.items() if value not in (None, "")}
    return f"{ROOT}/{path}?{urlencode(kept)}".rstrip("?")


templates = Environment(
    loader=FileSystemLoader(FOLDER / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters.update(FILTERS)
templates.globals.update(link=link, charts=charts, formats=FILTERS, statuses=list(Status))


def compile_templates() -> None:
    for name in templates.list_templates():
        templates.get_template(name)


def render(request: Request, template: str, status: int = 200, **context: Any) -> HTMLResponse:
    panel = request.app.state.panel
    shared = {
        "operator": getattr(request.state, "operator", None),
        "query": dict(request.query_params),
        "theme": request.cookies.get("theme", ""),
        "zone": panel.zone,
        "now": panel.now(),
        "demo": panel.services.demo,
        "model_problem": panel.model_problem,
        "github_problem": panel.services.github.health.problem,
    }
    return HTMLResponse(templates.get_template(template).render(shared | context), status)


def wants_json(request: Request) -> bool:
    is_api = request.scope["path"].startswith(f"{ROOT}/api/")
    return (
        is_api or request.method not in ("GET", "HEAD") or request.headers.get("accept") == "application/json"
    )


def failure(request: Request, error: Exception) -> Response:
    headers = None
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, RequestValidationError):
        # The values stay out of the message: one of them may be a secret.
        status, message = 422, describe_problems(error.errors(), lambda problem: problem["loc"][-1])
    else:
        assert isinstance(error, AskError)
        status = 409 if isinstance(error, EditConflict) else 400 if error.status is Status.INVALID else 503
        message = error.message
    if wants_json(request):
        return JSONResponse({"detail": message}, status, headers)
    response = render(request, "error.html", status, code=status, message=message)
    response.headers.update(headers or {})
    return response
