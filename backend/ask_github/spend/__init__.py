"""Prices, budgets, limits, alerts and forecasts: what keeps the bill under its cap."""
