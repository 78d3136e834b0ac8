"""The write tools, which change one server's copy of the organisation. Importing a module registers them."""
