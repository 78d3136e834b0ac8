"""Prices, budgets and limits: what keeps the bill under its cap."""
