"""The tools that an awkward world answers otherwise than the sample does."""

from ask_github.sample.tools import HANDLERS as SAMPLE
from tests.awkward.tools import actions, alerts, items, releases, search

HANDLERS = SAMPLE | {
    handler.__name__: handler
    for module in (actions, alerts, items, releases, search)
    for handler in module.TOOLS
}
