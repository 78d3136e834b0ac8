"""The metadata with every table on it."""

import pkgutil
from importlib import import_module

import ask_github.store
from ask_github.store.schema import metadata

for module in pkgutil.iter_modules(ask_github.store.__path__):
    import_module(f"ask_github.store.{module.name}")

__all__ = ["metadata"]
