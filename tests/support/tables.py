"""The metadata with every table on it."""

import pkgutil
from importlib import import_module

import backend.store
from backend.store.schema import metadata

for module in pkgutil.iter_modules(backend.store.__path__):
    import_module(f"backend.store.{module.name}")

__all__ = ["metadata"]
