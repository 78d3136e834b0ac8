"""Whether the facts in a model's answer are those that it was shown. Start at `untraced.py`."""
