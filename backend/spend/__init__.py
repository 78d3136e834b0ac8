"""Prices, budgets, the cache warmer, alerts and forecasts."""
