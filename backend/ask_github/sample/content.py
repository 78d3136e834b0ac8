"""The YAML files under data/."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

Json = dict[str, Any]


@cache
def content(name: str) -> Json:
    text = (Path(__file__).parent / "data" / f"{name}.yaml").read_bytes()
    loaded: Json = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return loaded
