"""The write tools, which change one server's copy of the organisation. Importing a module registers them."""

from ask_github.sample.writing import actions, files, issues, pulls, reviews  # noqa: F401
