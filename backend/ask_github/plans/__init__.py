"""Steps that read GitHub, as operators write them, and the one runner for them."""
