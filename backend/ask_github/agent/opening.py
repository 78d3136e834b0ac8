"""The first message: everything that varies with the request, after the cached prefix."""

from ask_github.agent.fetching_ahead import fetch_ahead
from ask_github.request.context import Context
from ask_github.results.describing import describe


def opening(context: Context, *sections: str | None) -> str:
    facts = [f"Now: {context.now:%a %Y-%m-%d %H:%M %z}."]
    if context.settings.github_host:
        facts.append(f"GitHub is at {context.settings.web_url}.")
    if context.evidence.repository:
        facts.append(
            f"Repository, unless the request names another: {context.evidence.repository.full_name}."
        )
    if owner := context.settings.default_owner:
        facts.append(f"Default owner: {owner.strip('@/')}.")
    if login := context.caller.github_login:
        facts.append(f"The asker is {login}.")
    facts.append(f"Next handle: r{context.evidence.handles.issued + 1}.")
    parts = (" ".join(facts), *sections, f"<request>\n{context.question.request}\n</request>")
    return "\n\n".join(filter(None, parts))


async def fetch_what_is_named(context: Context) -> list[str]:
    """Returns what failed."""
    evidence, last = context.evidence, context.thread.last
    fetched = await fetch_ahead(
        context.session,
        context.prompts,
        context.question.request,
        repository=evidence.repository,
        last_answer=last.answer if last else None,
        web_url=context.settings.web_url,
        zone=context.settings.timezone,
        now=context.now,
        deadline=context.work_deadline,
        fetched=list(evidence.fetched.values()),
    )
    for result in fetched.results:
        evidence.handles.add(result)
    return fetched.failures


async def show_fetched(context: Context) -> list[str]:
    evidence = context.evidence
    return [f"{describe(r)} gave {await evidence.show(handle, r)}" for handle, r in evidence.fetched.items()]
