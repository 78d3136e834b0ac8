"""How a view declares its API functions and the pages that show their results."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response

from ask_github.admin.panel import Panel
from ask_github.admin.rendering import render
from ask_github.admin.sessions import Operator


async def _panel(request: Request) -> Panel:
    panel: Panel = request.app.state.panel
    return panel


async def _author(request: Request) -> str:
    operator: Operator = request.state.operator
    return operator.name


ThePanel = Annotated[Panel, Depends(_panel)]
Author = Annotated[str, Depends(_author)]


class Routes:
    def __init__(self, tag: str) -> None:
        self.api = APIRouter(prefix="/api", tags=[tag], generate_unique_id_function=lambda route: route.name)
        self.pages = APIRouter(include_in_schema=False)

    def page(
        self, path: str, template: str, function: Callable[..., Awaitable[Any]], method: str = "GET"
    ) -> None:
        """The page takes the API function's parameters, and its template gets the result as `data`."""

        async def show(request: Request, data: Annotated[Any, Depends(function)]) -> Response:
            return render(request, template, data=data)

        self.pages.add_api_route(path, show, methods=[method])
