hint: Open ones by default. To filter by author, label, reviewer or merge date, or to count, use a search.
