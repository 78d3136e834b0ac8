"""Turns the model's write calls into the exact steps that would run. It only reads."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ask_github.core.errors import AskError
from ask_github.core.secrets import redact
from ask_github.github.arguments import argument_name
from ask_github.github.confinement import leaves_its_repository
from ask_github.github.policy import says_me, with_login
from ask_github.request.context import Context
from ask_github.results.cells import name_of
from ask_github.writes.calls import WriteCall, part_call
from ask_github.writes.facts import Facts
from ask_github.writes.files import Files
from ask_github.writes.placeholders import PROSE, STEP, takes_number, with_attachments
from ask_github.writes.policy import Effect, policy_of
from ask_github.writes.reviews import move_body_to_submission
from ask_github.writes.steps import Batch, Precondition, Subject, WriteRefused, WriteStep
from ask_github.writes.texts import Texts

Write = tuple[str, dict[str, Any]]


class StepError(Exception):
    def __init__(self, index: int, cause: AskError) -> None:
        self.index = index
        self.cause = cause


class Preparation:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._policy = policy_of(context.prompts)
        self._facts = Facts(context.session, self._policy)
        self._files = Files(self._facts, context.question.attachments)
        self._texts = Texts(context)
        self._steps: list[WriteStep] = []
        self._set_earlier: dict[tuple[tuple[str, ...], str], tuple[Any, int]] = {}

    async def batch(self, writes: Sequence[Write]) -> Batch:
        calls: list[WriteCall] = []
        index = 0
        try:
            for index, (name, given) in enumerate(writes):  # noqa: B007
                calls.append(part_call(self._context.session, self._policy, name, given))
            for index, call in enumerate(calls):
                move_body_to_submission(call, calls[index + 1 :])
                self._steps.append(await self._step(call))
            await self._read_items(calls)
            for index, call in enumerate(calls):
                await self._complete(self._steps[index], call, index + 1)
        except AskError as error:
            raise StepError(index, error) from None
        return Batch(steps=self._steps)

    async def _step(self, call: WriteCall) -> WriteStep:
        session, attachments = self._context.session, self._context.question.attachments
        late = {name: value for name, value in call.arguments.items() if self._waits(call, name, value)}
        filled = with_attachments(call.arguments, attachments)
        if any(STEP.findall(filled[name]) != STEP.findall(value) for name, value in late.items()):
            raise WriteRefused(
                "This attachment holds a {{step}} of its own, so no step's number can go beside it."
            )
        stand_ins = {name: STEP.sub("1", filled[name]) for name in late}
        arguments = session.check(call.tool.name, filled | stand_ins) | {name: filled[name] for name in late}
        if says_me(arguments, in_queries=False):
            arguments = with_login(arguments, await session.login(), in_queries=False)
        if leaves_its_repository(arguments):
            raise WriteRefused('A path, branch or name cannot have "." or ".." as a part.')
        return WriteStep(tool=call.tool.name, arguments=arguments, effect=call.rule.effect, late=list(late))

    def _waits(self, call: WriteCall, name: str, value: object) -> bool:
        if not (references := STEP.findall(str(value))):
            return False
        whole = takes_number(call.tool.properties.get(name, {})) and STEP.fullmatch(str(value))
        if not isinstance(value, str) or not (whole or name in PROSE):
            raise WriteRefused(
                f"{name} cannot refer to an earlier step. Only a number, title, body or message can."
            )
        for number, field in references:
            fields = ("number", "id") if whole else ("number", "id", "url")
            if field not in fields or not 1 <= int(number) <= len(self._steps):
                raise WriteRefused(
                    "A reference must be the number or id of an earlier step, as in {{step1.number}},"
                    " or in text its url."
                )
        return True

    async def _read_items(self, calls: Sequence[WriteCall]) -> None:
        subjects = []
        for step, call in zip(self._steps, calls, strict=True):
            with suppress(WriteRefused):  # raised again in the step's turn
                if call.rule.item and not self._maker(step, subject := self._subject(step, call)):
                    subjects.append(subject)
        await self._facts.read_together(subjects)

    async def _complete(self, step: WriteStep, call: WriteCall, number: int) -> None:
        rule = call.rule
        if rule.head:
            await self._files.start_from_head(step, rule, number)
        if rule.files:
            await self._files.write(step, rule, call.changes, number)
        if step.tool != call.tool.name and step.effect is Effect.CHANGE:
            step.effect = self._policy.rule(step.tool, step.arguments).effect
        is_new = bool(rule.item) and await self._watch_item(step, call, number)
        for name in rule.bodies:
            if name in step.arguments and not is_new:
                self._texts.check_body(step, name, call.arguments[name])
        await self._texts.check_copies(call)
        self._context.session.check(step.tool, step.arguments | dict.fromkeys(step.late, "1"))
        if redact(text := json.dumps(step.arguments), self._context.secrets) != text:
            raise WriteRefused("This would put what looks like a secret on GitHub.")

    async def _watch_item(self, step: WriteStep, call: WriteCall, number: int) -> bool:
        """Returns whether an earlier step creates the item."""
        rule, subject = call.rule, self._subject(step, call)
        maker = self._maker(step, subject)
        present = maker.arguments if maker else await self._facts.of(subject)
        fields = self._policy.items[rule.item].fields
        changed = [name for name in fields if name in step.arguments or name in call.removals]
        if "title" in present:
            step.before["title"] = present["title"]
        if "title" in changed and not maker:
            title = str(present["title"] or "")
            self._texts.check_title(call.arguments["title"], title, sanitised=present["sanitised"])
        for name in dict.fromkeys((*rule.watches, *changed)):
            value, after = self._set_earlier.get((subject.identity, name), (present.get(name), 0))
            if value is not None:
                step.before[name] = value
            # Text comes back sanitised, so of what the batch itself sets only a list can be compared.
            if not maker and (not after or name in rule.lists):
                step.checks.append(Precondition(subject=subject, field=name, expected=value, after=after))
            if name in rule.lists:
                step.arguments[name] = await self._merged(name, value or [], step, call)
            if name in changed:
                self._set_earlier[subject.identity, name] = (step.arguments[name], number)
        if not maker:
            await self._hold_head(step, call, present)
        return maker is not None

    async def _hold_head(self, step: WriteStep, call: WriteCall, present: dict[str, Any]) -> None:
        if "head" in call.rule.watches and present["branch"]:
            await self._files.watch(step, present["branch"])
        for argument, name in call.rule.pins.items():
            if present[name] is None:
                raise WriteRefused(f"GitHub did not show the {name}, so it cannot be checked.")
            if argument in call.tool.properties and not self._files.has_commits:
                step.arguments.setdefault(argument, present[name])

    async def _merged(self, name: str, present: list[str], step: WriteStep, call: WriteCall) -> list[Any]:
        added, removals = step.arguments.get(name, []), {name: call.removals.get(name, [])}
        if says_me(removals, in_queries=False):
            removals = with_login(removals, await self._context.session.login(), in_queries=False)
        removed = {one.lower() for one in removals[name]}
        if not added and not removed:
            raise WriteRefused(f"{name} only adds. To take some off, name them in remove_{name}.")
        merged: dict[str, Any] = {}
        for one in (*present, *added):
            merged.setdefault(str(name_of(one)).lower(), one)
        return [one for key, one in merged.items() if key not in removed]

    def _subject(self, step: WriteStep, call: WriteCall) -> Subject:
        keys = {}
        for key in self._policy.items[call.rule.item].keys:
            keys[key] = step.arguments.get(argument_name(call.tool, key) or key)
            if keys[key] is None:
                raise WriteRefused(f"{step.tool} needs {key}.")
        return Subject(kind=call.rule.item, keys=keys)

    def _maker(self, step: WriteStep, subject: Subject) -> WriteStep | None:
        """The earlier step that creates the item. Any other number would reach one that was never read."""
        for name in step.late:
            if step.arguments[name] in subject.keys.values() and (
                found := STEP.fullmatch(step.arguments[name])
            ):
                maker = self._steps[int(found[1]) - 1]
                creates = self._policy.rule(maker.tool, maker.arguments).numbered
                if found[2] != "number" or not creates or maker.repository != step.repository:
                    raise WriteRefused(
                        f"{name} must be the number of something that a step creates in this repository."
                    )
                return maker
        return None
