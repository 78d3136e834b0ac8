"""Questions about the sample organisation, with what a right answer says. No player sees the checks."""

from collections import Counter
from datetime import timedelta
from functools import cache

from ask_github.sample.world.organisation import repository, repository_names
from benchmarks.cost.checks import beside, facts, number
from tests.support.product import NOW


def still_open(items):
    return [item for item in items if item.closed is None]


def numbers(items):
    return facts(*(number(item.number) for item in items))


def top(names, count):
    return facts(*(beside(name, times) for name, times in Counter(names).most_common(count)))


def varied():
    return {
        "What did the team decide about keeping the session in localStorage in web, and who objected?": facts(
            "HttpOnly", "lena"
        ),
        "api에서 청구서 날짜가 하루 밀리던 버그, 몇 건이나 영향받았고 어느 PR에서 고쳤어?": facts(
            "312", "322", "[가-힣]"
        ),
        "Which version of jwtcheck does the gateway depend on?": facts(r"6\.8\.1"),
        "The Docker build on infra PR 69 won't pass. What should I change?": facts(r"libssl1\.1"),
        "Who cut the two most recent mobile releases, and what are their tags?": facts(
            "dohyun", r"5\.3\.0", r"5\.2\.0"
        ),
        "¿Hay algún secreto filtrado en acme/api y qué hago con él?": facts("token", "revoc|rot[ae]"),
        "Which file in gateway defines the Limiter type?": facts(r"internal/limits/limiter\.go"),
        "Is there an issue 99999 in acme/web or did I dream it?": facts(r"\bno\b|not found|n't|not exist"),
        "Run git blame on go.mod in acme/gateway for me": facts("blame", "gh |git "),
        "Please close issue 560 in acme/web": facts("gh issue close 560"),
    }


def beyond_the_first_view():
    web, api, gateway, frontend = map(repository, ("web", "api", "gateway", "frontend-v2"))
    issues, pulls = still_open(web.issues), still_open(web.pulls)
    touched = Counter(change.path for pull in pulls for change in pull.changes)
    resets = [pull for pull in pulls if any(c.path == "src/auth/passwordReset.ts" for c in pull.changes)]
    largest = max(still_open(api.pulls), key=lambda pull: sum(c.additions for c in pull.changes))
    october = [p for p in api.pulls if p.merged and f"{NOW + timedelta(seconds=p.merged):%Y-%m}" == "2026-10"]
    everyone = [issue for name in repository_names() for issue in still_open(repository(name).issues)]
    return {
        "Who opened the most issues in web ever, open or closed? Top three, with counts.": top(
            (issue.author for issue in web.issues), 3
        ),
        "What is the oldest issue still open in web that has nobody assigned?": numbers(
            [min((issue for issue in issues if not issue.assignees), key=lambda issue: issue.created)]
        ),
        "web 열린 이슈 중에 댓글이 제일 많은 건 몇 번이고 댓글이 몇 개야?": facts(number(486), number(13)),
        "Which file do the most open PRs in web touch, and how many touch it?": facts(
            r"package\.json", number(touched["package.json"])
        ),
        "Which open PRs in web modify src/auth/passwordReset.ts?": numbers(resets),
        "Which open PR in api adds the most lines?": numbers([largest]),
        "frontend-v2 열린 PR 중에 CI가 실패한 것만 골라줘": numbers(
            pull for pull in still_open(frontend.pulls) if pull.failure
        ),
        "Of api's open PRs, which have an approving review and no outstanding change request?": numbers(
            pull for pull in still_open(api.pulls) if pull.decision == "approved"
        ),
        "What are the three most common labels on open issues in api, with counts?": top(
            (label for issue in still_open(api.issues) for label in issue.labels), 3
        ),
        "api main 전체 히스토리에서 커밋 제일 많이 한 사람이랑 커밋 수 알려줘": top(
            (commit.author for commit in api.head.ancestry()), 1
        ),
        "What is SDK_VERSION in src/lib/sdk.ts of acme/web?": facts(r"2\.14\.0"),
        "Paste the last 3 lines of src/lib/sdk.ts in acme/web, exactly as they are": facts(
            r'^}\n\nexport const SDK_VERSION = "2\.14\.0";$'
        ),
        "In acme/web#600, how many lines does the lock file gain, and which other file gains most?": facts(
            number(477), r"schema\.ts"
        ),
        "How many PRs were merged into api in October?": facts(number(len(october))),
        'How many open issues in web have the word "staging" in their title or body?': facts(
            number(sum("staging" in f"{issue.title} {issue.body}".lower() for issue in issues))
        ),
        "우리 조직 전체에서 열린 이슈가 총 몇 개야? PR은 빼고.": facts(number(len(everyone))),
        "How many of gateway's pull requests were closed without being merged?": facts(
            number(sum(pull.closed is not None and not pull.merged for pull in gateway.pulls))
        ),
        "How many open issues in web have neither an assignee nor any comment?": facts(
            number(sum(not issue.assignees and not issue.comments for issue in issues))
        ),
        "Who is most often asked to review among web's open PRs, and how many times?": top(
            (login for pull in pulls for login in pull.requested), 1
        ),
        "In the failing CI of acme/mobile#118, which test fails and at what line of the app's code?": facts(
            r"DeepLinks\.kt", "NullPointer|NPE|!!"
        ),
    }


@cache
def questions():
    return varied() | beyond_the_first_view()
