"""Words that are not taken for an invented login, wherever they stand."""

import re

from ask_github.answers.checking.mentions import PLAIN_WORDS

_OF_THE_TRADE = """
absent access account action active activity actor admin age agent alias api app approval area assignee auth
automatic aware away back backend backlog bad base blank block blocker board body branch browser bug build
busy cache call caller category cause change chat check class clean clear cli client column comment commit
company complete conflict consensus content context count cron current customer data database date day dead
deadline dependency deploy dev developer devops directory docker docs domain done due duplicate editor email
empty end engineer error eslint event external failure false far feature field file filter finance fine fix
flag folder fork free fresh frontend gh ghost git good group happy head history hook hotfix hour human id
idle impact index infra input internal invalid issue item job key kind known label language late lead leader
legal level line link lint list local lock log mail main manager manual master member message method
milestone mine mobile model module month name nil note npm number object offline okay old online ops order
org origin output overall owner package page party patch path person phone pipeline plan platform policy
present private problem product project proxy public push pytest quarter query queue quiet range rank ready
reason release remote reply repo reporter repository request result review risk role rule run runner safe
scanner schedule scope score script search security self server service set side silent single size slow
solo source split staff stale state status step stuck style submitter summary support sure system tag task
test text thread ticket time timeout title token tool topic triage trigger true type unable unaware unset
unsure update upstream usage valid value vendor version volume vote way web webhook week work worker
workflow year zero
big easy flaky hard high huge large low major medium minor small tiny trivial urgent wip
"""
_WORDS = PLAIN_WORDS | frozenset(_OF_THE_TRADE.split())
_BY_FORM = re.compile(
    r"[a-z-]+(?:ing|ed|ly|[st]ion|ment|ness|[ai]ble|est|ity|[ae]nce|ship|ure|ive|ous|less|ful|[tsz]or|ainer"
    r"|[a-z]{2}[dgklmnprt]s|ies|ees)|[A-Z]+s?"
)


def is_ordinary(word: str) -> bool:
    return not _WORDS.isdisjoint((word.lower(), word.lower().removesuffix("s"))) or bool(
        _BY_FORM.fullmatch(word)
    )
