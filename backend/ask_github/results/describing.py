"""A call or a result in one line, for the model."""

from collections.abc import Mapping

from ask_github.results.result import Result

_UNSAID = ("page", "perPage", "per_page", "after", "return_content", "tail_lines", "fields")


def describe(result: Result) -> str:
    """What a handle holds."""
    each = "; ".join(" ".join(map(str, part.arguments.values()))[:40] for part in result.parts[:4])
    branches = f" for each of {each}{'; ...' * (len(result.parts) > 4)}" if each else ""
    return (
        ("a query over " if result.selection else "")
        + describe_call(result.tool, result.arguments)
        + branches
    )


def tool_described(description: str) -> str:
    """The tool's name in what `describe` gave."""
    return description.partition("(")[0].rpartition(" ")[2]


def describe_call(tool: str, arguments: Mapping[str, object]) -> str:
    said = (f"{name}={str(value)[:120]}" for name, value in sorted(arguments.items()) if name not in _UNSAID)
    return f"{tool}({', '.join(said)})"
