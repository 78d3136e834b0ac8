"""Checks a call's arguments against the real schema, after mending what has only one meaning."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from typing import Any

import orjson
from jsonschema import ValidationError
from referencing.exceptions import Unresolvable

from ask_github.core.blanks import is_blank, is_empty, is_null_word
from ask_github.core.secrets import redact
from ask_github.github.catalogue import Tool
from ask_github.github.errors import ErrorKind, ToolError, did_you_mean
from ask_github.github.names import NAME, OWNER, parse_repository

Schema = Mapping[str, Any]

_SYNONYMS = {
    "repository": "repo",
    "q": "query",
    "organization": "org",
    "prnumber": "pullnumber",
    "pullrequestnumber": "pullnumber",
}
_TIMESTAMPS = frozenset({"since", "until", "before", "lastReadAt"})
_WHOLE_NUMBER = re.compile(r"\s*#?(\d{1,18})\s*", re.ASCII)
_IDENTIFIER = re.compile(r"(?:[Nn]umber|_id|I[Dd]|[Pp]age)$")
_NAME_RULES = {"owner": re.compile(OWNER), "repo": re.compile(NAME)}
_SHOWN_PROBLEMS = 4


class Placeholder(str):
    """Stands for a value that is not known yet. It passes for any, and is kept as it is."""


class Misfit(ValueError):
    """What cannot be mended. `brief` follows the tool's name where an operator reads it, not a model."""

    def __init__(self, problem: str, brief: str | None = None) -> None:
        super().__init__(problem)
        self.brief = brief or f": {problem.removesuffix('.')}"


def check_arguments(
    tool: Tool, arguments: Mapping[str, Any], *, zone: tzinfo, web_url: str
) -> dict[str, Any]:
    """The arguments to send. Checking them a second time changes nothing."""
    try:
        return _checked(tool, arguments, zone, web_url)
    except Misfit as problem:
        raise ToolError(ErrorKind.BAD_ARGUMENTS, f"{tool.name}: {problem}") from None


def misfit(tool: Tool, arguments: Mapping[str, Any]) -> str | None:
    """Why the tool would refuse these arguments, whatever their placeholders come to."""
    try:
        _checked(tool, arguments, UTC, "https://github.com")
    except Misfit as problem:
        return tool.name + problem.brief
    return None


def mended(tool: Tool, arguments: Mapping[str, Any], zone: tzinfo) -> dict[str, Any]:
    """The values with the types that the schema gives them. Raises Misfit."""
    return {
        name: value
        if name == "before" and tool.paging.cursor
        else _mend(name, value, tool.properties.get(name, {}), zone)
        for name, value in arguments.items()
    }


def with_placeholders(value: Any, sign: str = "{{") -> Any:
    """Each text that holds the sign becomes a placeholder."""
    if isinstance(value, Mapping):
        return {name: with_placeholders(inner, sign) for name, inner in value.items()}
    if isinstance(value, list):
        return [with_placeholders(inner, sign) for inner in value]
    return Placeholder(value) if isinstance(value, str) and sign in value else value


def _checked(tool: Tool, arguments: Mapping[str, Any], zone: tzinfo, web_url: str) -> dict[str, Any]:
    if not isinstance(arguments, Mapping):
        raise Misfit("the arguments must be an object.")
    given = _respell(without_blanks(tool, arguments), tool.standard_schema, tool.server_arguments)
    _split_repository(given, tool.properties, web_url)
    checked = mended(tool, _with_defaults(tool, given), zone)
    _validate(tool, checked)
    return checked


def without_blanks(
    tool: Tool, arguments: Mapping[str, Any], is_filler: Callable[[str], bool] = lambda word: False
) -> dict[str, Any]:
    """Without the arguments that stand for "not given". In a write, an empty text or list clears a field.

    A word such as "null" may be a branch or a label, so as free text it goes only if `is_filler` says so.
    """

    def kept(given: Mapping[str, Any], schema: Schema) -> dict[str, Any]:
        properties, result = schema.get("properties", {}), {}
        for key, value in given.items():
            name = key if key in properties else _intended(str(key), schema)
            if name is None or value is None:  # _respell deals with these
                result[key] = value
                continue
            own, required = properties[name], name in schema.get("required", ())
            if own.get("properties") and isinstance(inner := _decoded(value, dict), Mapping):
                value = kept(inner, own)
            elif isinstance(value, list) and value:
                items = own.get("items")
                value = [
                    one for one in value if not (is_empty(one) or blank(name, one, items, required=False))
                ]
                if not value and not required:
                    continue
            if not blank(name, value, own, required=required):
                result[key] = value
        return result

    def blank(name: str, value: Any, schema: object, *, required: bool) -> bool:
        if not _takes_as_text(name, value, schema if isinstance(schema, dict) else {}):
            # In an update, a blank number may be meant to clear a field, so it is refused and not dropped.
            is_choice = isinstance(schema, dict) and "enum" in schema
            may_clear = not (tool.read_only or is_choice or arguments.get("method") == "create")
            return is_blank(value) and not may_clear and (tool.read_only or value != [])
        is_nothing = tool.read_only and (is_empty(value) or value == "[]")
        return not required and (is_nothing or (is_null_word(value) and is_filler(value)))

    return kept(arguments, tool.standard_schema)


def _takes_as_text(name: str, value: Any, schema: Schema) -> bool:
    types = _types(schema)
    if "array" in types and isinstance(schema.get("items"), dict):
        return _takes_as_text(name, value, schema["items"])
    if "enum" in schema:
        return _letters(str(value)) in (_letters(str(one)) for one in schema["enum"])
    return (not types or "string" in types) and not _is_timestamp(name, schema) and name != "after"


def _is_timestamp(name: str, schema: Schema) -> bool:
    return name in _TIMESTAMPS or schema.get("format") == "date-time"


def _respell(
    given: Mapping[str, Any], schema: Schema, hidden: frozenset[str] = frozenset()
) -> dict[str, Any]:
    """Names as the schema spells them. A null means "not given", unless the schema gives it a meaning."""
    properties = schema["properties"]
    spelled: dict[str, Any] = {}
    for key, value in given.items():
        name = key if key in properties else _intended(str(key), schema)
        if name is None and schema.get("additionalProperties"):
            name = key
        if name is None:
            known = [name for name in properties if name not in hidden]
            raise Misfit(
                f"there is no argument {_quote(key)}.{did_you_mean(str(key), known)}"
                f" It takes: {', '.join(known) or 'nothing'}.",
                f" has no argument {key}",
            )
        unset = value is None or (value == "" and name in _NAME_RULES)
        if unset and "null" not in _types(properties.get(name, {})):
            continue
        if spelled.setdefault(name, value) != value:
            raise Misfit(f"{name} is given twice, with different values.")
    return spelled


def argument_name(tool: Tool, key: str) -> str | None:
    """The tool's own spelling of an argument."""
    return key if key in tool.properties else _intended(key, tool.standard_schema)


def _intended(key: str, schema: Schema) -> str | None:
    wanted = _plain(key)
    names = [name for name in schema["properties"] if _plain(name) == wanted]
    if not names and wanted == "number":
        names = [name for name in schema.get("required", ()) if _plain(name).endswith("number")]
    return names[0] if len(names) == 1 else None


def _plain(name: str) -> str:
    plain = _letters(name)
    return _SYNONYMS.get(plain, plain)


def _letters(text: str) -> str:
    return text.lower().replace("_", "").replace("-", "").replace(" ", "")


def _split_repository(given: dict[str, Any], properties: Schema, web_url: str) -> None:
    if "owner" not in properties or "repo" not in properties:
        return
    for field, other in (("repo", "owner"), ("owner", "repo")):
        value = given.get(field)
        if isinstance(value, str) and "/" in value and (found := parse_repository(value.strip(), web_url)):
            parts = {"owner": found.owner, "repo": found.name}
            if str(given.get(other) or value).lower() not in (parts[other].lower(), value.lower()):
                raise Misfit(f"{field} says {found.full_name}, but {other} is {_quote(given[other])}.")
            given.update(parts)


def _with_defaults(tool: Tool, given: dict[str, Any]) -> dict[str, Any]:
    notes, properties = tool.notes, tool.properties
    defaults = {
        name: schema["default"]
        for name, schema in properties.items()
        if schema.get("default") is not None and name not in tool.server_arguments
    }
    defaults |= notes.defaults
    for rule in notes.implied:
        if rule.given in given and rule.unless not in given:
            defaults |= rule.defaults
    missing = {name: value for name, value in defaults.items() if name in properties and name not in given}
    return given | missing | {name: value for name, value in notes.forced.items() if name in properties}


def _types(schema: Schema) -> list[str]:
    declared = schema.get("type", [])
    options = (*schema.get("anyOf", ()), *schema.get("oneOf", ()))
    own = [declared] if isinstance(declared, str) else list(declared)
    return own or [name for option in options for name in _types(option)]


def _mend(name: str, value: Any, schema: Schema, zone: tzinfo) -> Any:
    types = set(_types(schema)) - {"null"}
    if value is None or isinstance(value, Placeholder) or len(types) != 1:
        return value
    match types.pop():
        case "string":
            return _mend_string(name, value, schema, zone)
        case "number" | "integer":
            return _mend_number(name, value)
        case "boolean" if isinstance(value, str):
            return {"true": True, "yes": True, "false": False, "no": False}.get(value.strip().lower(), value)
        case "array":
            return _mend_array(name, _decoded(value, list), schema.get("items"), zone)
        case "object":
            return _mend_object(name, _decoded(value, dict), schema, zone)
    return value


def _mend_string(name: str, value: Any, schema: Schema, zone: tzinfo) -> Any:
    if type(value) is int:
        value = str(value)
    if not isinstance(value, str):
        return value
    if "enum" in schema and value not in schema["enum"]:
        alike = [one for one in schema["enum"] if _letters(str(one)) == _letters(value)]
        return alike[0] if len(alike) == 1 else value
    if name in _NAME_RULES:
        value = value.strip()
        if not _NAME_RULES[name].fullmatch(value):
            raise Misfit(f"{name} must be a plain name such as octo-org, not {_quote(value)}.")
    if _is_timestamp(name, schema):
        return value if schema.get("format") == "date" else _timestamp(name, value, zone)
    return value


def _timestamp(name: str, value: str, zone: tzinfo) -> str:
    """A date, or a time with no offset, is meant in the configured zone."""
    try:
        moment = datetime.fromisoformat(value.strip())
        moment = moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
    except (ValueError, OverflowError):
        example = "2026-01-31 or 2026-01-31T09:00:00Z"
        raise Misfit(f"{name} must be a date or time such as {example}, not {_quote(value)}.") from None
    return moment.isoformat(timespec="seconds").replace("+00:00", "Z")


def _mend_number(name: str, value: Any) -> Any:
    if isinstance(value, str) and (found := _WHOLE_NUMBER.fullmatch(value)):
        return int(found[1])
    if isinstance(value, float) and value.is_integer():
        return int(value)
    # GitHub's server would cut 12.5 down to 12, which is another issue.
    if isinstance(value, float) and _IDENTIFIER.search(name):
        raise Misfit(f"{name} must be a whole number, not {value}.")
    return value


def _mend_array(name: str, value: Any, items: object, zone: tzinfo) -> Any:
    if isinstance(value, str) and "," in value:
        raise Misfit(f"{name} must be a list: {_quote(value)} could be one item or several.")
    values = list(value) if isinstance(value, list | tuple) else [value]
    return [_mend(name, one, items, zone) for one in values] if isinstance(items, dict) else values


def _mend_object(name: str, value: Any, schema: Schema, zone: tzinfo) -> Any:
    properties = schema.get("properties")
    if not isinstance(value, Mapping) or not properties:
        return value
    try:
        return {
            key: _mend(key, one, properties.get(key, {}), zone)
            for key, one in _respell(value, schema).items()
        }
    except Misfit as problem:
        raise Misfit(f"in {name}, {problem}", f".{name}{problem.brief}") from None


def _decoded(value: Any, wanted: type) -> Any:
    """Models sometimes send a list or an object as its JSON text."""
    if isinstance(value, str):
        with suppress(orjson.JSONDecodeError):
            if isinstance(decoded := orjson.loads(value), wanted):
                return decoded
    return value


def _validate(tool: Tool, arguments: dict[str, Any]) -> None:
    try:
        orjson.dumps(arguments)
    except orjson.JSONEncodeError as error:
        raise Misfit(f"the arguments cannot be sent as JSON ({error}).") from None
    together = tool.notes.together
    if 0 < sum(name in arguments for name in together) < len(together):
        advice = " For a whole organisation, put org:NAME in the query." if tool.notes.search else ""
        raise Misfit(f"give {' and '.join(together)} together, or neither.{advice}")
    with suppress(Unresolvable):  # a broken $ref leaves the check to GitHub
        if errors := [error for error in tool.validator.iter_errors(arguments) if not _waits(error)]:
            problems = list(dict.fromkeys(map(_describe, errors)))
            raise Misfit(" ".join(problems[:_SHOWN_PROBLEMS]), _in_brief(errors[0]))


def _waits(error: ValidationError) -> bool:
    """Whether it is about a placeholder; or, under anyOf, whether placeholders alone fail some option."""
    options = {inner.schema_path[0] for inner in error.context or ()}
    failed = {inner.schema_path[0] for inner in error.context or () if not _waits(inner)}
    return isinstance(error.instance, Placeholder) or options != failed


def _in_brief(error: ValidationError) -> str | None:
    field = "".join(f".{name}" for name in error.absolute_path if isinstance(name, str))
    return f"{field} cannot be {error.instance}" if error.validator == "enum" else None


def _describe(error: ValidationError) -> str:
    field = ".".join(map(str, error.absolute_path))
    rule: Any = error.validator_value
    given: Any = error.instance
    match error.validator:
        case "required":
            schema: Any = error.schema
            missing = (_with_choices(name, schema) for name in rule if name not in given)
            return f"{field or 'the call'} needs {', '.join(missing)}."
        case "enum":
            choices = [str(choice) for choice in rule]
            advice = did_you_mean(str(given), choices)
            return f"{field} must be one of {', '.join(choices)}, not {_quote(given)}.{advice}"
        case "type":
            return f"{field} must be of type {rule}, not {_quote(given)}."
    return (
        f"{field or 'the call'} breaks the rule {error.validator} = {_quote(rule, 300)} with {_quote(given)}."
    )


def _with_choices(name: str, schema: Schema) -> str:
    choices = schema.get("properties", {}).get(name, {}).get("enum")
    return f"{name} (one of {', '.join(map(str, choices))})" if choices else name


def _quote(value: object, longest: int = 80) -> str:
    text = redact(repr(value))
    return text if len(text) <= longest else text[:longest] + "…"
