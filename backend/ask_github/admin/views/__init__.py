"""One module for each part of the panel: its API functions, and the pages that show them."""
