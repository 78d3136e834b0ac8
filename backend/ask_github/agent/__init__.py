"""The model's side of a request: prefix, loop and inner tools."""
