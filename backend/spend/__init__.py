"""Calls to Claude, and everything that keeps their bill under its cap."""

from backend.spend.meter import LastCallOnly
from backend.spend.prompt import Prompt
from backend.spend.service import Spend

__all__ = ["LastCallOnly", "Prompt", "Spend"]
