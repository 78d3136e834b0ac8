"""Small edits to entries of the library, which keep the rest of the file as it was written."""

from collections.abc import Callable, Mapping

import yaml

from ask_github.library.library import Change, EditConflict, Library, fingerprint

_ATTEMPTS = 3


async def amend(library: Library, path: str, edit: Callable[[str], str], author: str) -> None:
    """For an edit that is right whatever else has changed in the file, such as adding a line."""
    for attempts_left in reversed(range(_ATTEMPTS)):
        await library.latest()
        text = library.texts.get(path)
        try:
            await library.save([Change(path, edit(text or "") or None, fingerprint(text))], author)
            return
        except EditConflict:
            if not attempts_left:
                raise


def with_keys(text: str, values: Mapping[str, object]) -> str:
    """Sets top-level keys of a YAML mapping; None removes one."""
    for key, value in values.items():
        text = _with_key(text, key, value)
    return text


def _with_key(text: str, key: str, value: object) -> str:
    root = yaml.compose(text, Loader=yaml.BaseLoader)
    if isinstance(root, yaml.MappingNode) and (root.flow_style or root.start_mark.column):
        text = _dump(yaml.load(text, Loader=yaml.BaseLoader))
        root = yaml.compose(text, Loader=yaml.BaseLoader)
    written = _dump({key: value} if value is not None else {})
    if text and not text.endswith("\n"):
        text += "\n"
    for name, node in root.value if root else ():
        if name.value == key:
            # A block of text ends at the start of the next line; any other value, within its own.
            end = text.index("\n", node.end_mark.index - 1) + 1
            return text[: name.start_mark.index] + written + text[end:]
    return text + written


def _dump(mapping: Mapping[str, object]) -> str:
    return yaml.safe_dump(mapping, allow_unicode=True, sort_keys=False, width=110) if mapping else ""
