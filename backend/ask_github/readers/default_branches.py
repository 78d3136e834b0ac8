"""How CI stands on the default branches of many repositories, within one request's calls."""

from dataclasses import replace

from ask_github.core.language import Sentence
from ask_github.readers.actions import Actions
from ask_github.readers.checks import CheckState
from ask_github.readers.ci_states import ONLY_ACTIONS, CiState, branch_runs, own_runs, state_from_runs
from ask_github.readers.scope import Place
from ask_github.readers.source import FanOut, Source, unread


class _Branch:
    """Three looks, each dearer and surer than the one before."""

    def __init__(self, source: Source, place: Place) -> None:
        self._actions = Actions(source, place)
        self.state = CiState(str(place), "default_branch", "", CheckState.NONE)
        self._is_whole = False
        self._newest_sha: str | None = None

    async def glance(self) -> None:
        name = await self._actions.default_branch()
        page = await self._actions.runs(branch=name)
        runs = own_runs(page.runs)
        self.state = state_from_runs(replace(self.state, name=name), runs)
        self._is_whole, self._newest_sha = page.complete, runs[0].sha if runs else None

    @property
    def _hides_pushes(self) -> bool:
        return not self._is_whole and all(run.event != "push" for run in self.state.runs)

    @property
    def _may_be_retired(self) -> bool:
        """A workflow that failed on an older commit may have been deleted since."""
        return any(run.state is CheckState.FAILING and run.sha != self._newest_sha for run in self.state.runs)

    @property
    def is_doubtful(self) -> bool:
        return self._hides_pushes or self._may_be_retired

    async def settle_doubts(self) -> None:
        actions, name = self._actions, self.state.name
        runs = (await actions.runs(branch=name)).runs
        if self._hides_pushes:
            runs = [*runs, *(await actions.runs(branch=name, event="push")).runs]
            self.state = state_from_runs(self.state, own_runs(runs))
        if self._may_be_retired:
            active = await actions.active_workflows()
            self.state = state_from_runs(
                self.state, [run for run in own_runs(runs) if run.workflow_id in active]
            )

    @property
    def could_change(self) -> bool:
        return not self._is_whole or self.state.state not in (CheckState.PASSING, CheckState.NONE)

    async def examine(self) -> None:
        state, unread_runs = await branch_runs(self._actions, self.state.name)
        for error in unread_runs.values():
            raise error
        self.state = state


async def default_branch_states(source: Source, places: list[Place]) -> tuple[list[CiState], list[Sentence]]:
    """Every repository gets one look before any gets the next, so a limit cuts what matters least."""
    branches = {place: _Branch(source, place) for place in places}
    first = await source.each(places, lambda place: branches[place].glance())
    doubtful = [place for place in first.done if branches[place].is_doubtful]
    second = await source.each(doubtful, lambda place: branches[place].settle_doubts())
    known = [place for place in first.done if place not in second.failed]
    unsure = [place for place in known if branches[place].could_change]
    unsure.sort(key=lambda place: branches[place].state.state is CheckState.FAILING)
    third = await source.each(unsure, lambda place: branches[place].examine())
    gaps = FanOut({}, first.failed | second.failed).gaps()
    if third.failed:
        names = ", ".join(map(str, third.failed))
        what = Sentence(f"the workflows and older runs of {names}", f"{names}의 워크플로와 예전 실행")
        gaps.append(unread(what, next(iter(third.failed.values()))))
    return [branches[place].state for place in known], [*gaps, ONLY_ACTIONS]
