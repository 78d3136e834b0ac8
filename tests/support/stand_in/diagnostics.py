"""Why a request missed the cache that an earlier one left."""


class Diagnostics:
    def __init__(self):
        self._earlier = {}

    def explain(self, message_id, lookup):
        """The response's `diagnostics`. Only requests that ask for them can be compared with later."""
        asked = lookup.body.get("diagnostics")
        if asked is None:
            return None
        self._earlier[message_id] = (lookup.body["model"], lookup.sections)
        previous = asked.get("previous_message_id")
        if previous is None:
            return None
        if previous not in self._earlier:
            return {"cache_miss_reason": {"type": "previous_message_not_found"}}
        model, sections = self._earlier[previous]
        changed = "model" if model != lookup.body["model"] else _first_change(sections, lookup)
        if changed is None:
            return None
        missed = max(0, sections["messages"][1] - lookup.tokens["read"])
        return {"cache_miss_reason": {"type": f"{changed}_changed", "cache_missed_input_tokens": missed}}


def _first_change(sections, lookup):
    for section in ("tools", "system"):
        if sections.get(section) != lookup.sections.get(section):
            return section
    return None if sections["messages"][0] in lookup.keys else "messages"
