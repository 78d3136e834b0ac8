"""How large results and handles may be."""

from backend.settings.base import Section


class ResultSettings(Section):
    pass
