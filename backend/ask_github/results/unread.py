"""The part of a list that was not fetched, for the model and for a person."""

from dataclasses import dataclass
from typing import Literal

from ask_github.core.language import Sentence


@dataclass(frozen=True)
class Unread:
    cause: Literal["stopped", "may_go_on", "shifted", "cut_short", "examined", "first_page", "branches"]
    read: int = 0
    """Rows; for a fan-out, its whole branches."""
    total: int | None = None
    is_approximate: bool = False
    failed: int = 0
    """Branches of a fan-out."""

    def __str__(self) -> str:
        """A phrase for the model."""
        read, total = self.read, self.total
        match self.cause:
            case "first_page":
                return "only the first page"
            case "examined":
                return f"only the first {read} rows were examined"
            case "shifted":
                return (
                    f"{read} rows of a list that may have changed while it was read, so some may be missing"
                )
            case "cut_short":
                of_total = f" of about {total}" if total else ""
                return f"only {read}{of_total} rows; GitHub cut the list short, so no count is exact"
            case "branches":
                counts = ((self.failed, "failed"), (self._partial, "have more rows than were fetched"))
                return "; ".join(f"{count} of {total} calls {what}" for count, what in counts if count)
        if total:
            return f"only the first {read} of {'about ' * self.is_approximate}{total} rows"
        rows = "row" if read == 1 else f"{read} rows"
        return f"only the first {rows}; more {'exist' if self.cause == 'stopped' else 'may exist'}"

    def said_of(self, things: Sentence) -> Sentence:
        """`things` is what the rows are, in the plural."""
        en, ko, read, total = things.en, things.ko, f"{self.read:,}", self.total
        match self.cause:
            case "first_page":
                return Sentence(
                    f"Only the first page of the {en} was read.", f"{ko}의 첫 페이지만 읽었습니다."
                )
            case "shifted":
                return Sentence(
                    f"The list of {en} changed while it was read, so some may be missing.",
                    f"읽는 동안 {ko} 목록이 바뀌어 일부가 빠졌을 수 있습니다.",
                )
            case "cut_short":
                return Sentence(
                    f"GitHub cut the list of {en} short at {read}, so no count is exact.",
                    f"GitHub가 {ko} 목록을 {read}개에서 잘라, 개수가 정확하지 않습니다.",
                )
            case "branches":
                return self._of_branches(things)
        if total:
            about = Sentence("about ", "약 ") if self.is_approximate else Sentence("", "")
            return Sentence(
                f"Only the first {read} of {about.en}{total:,} {en} were read.",
                f"{ko} {about.ko}{total:,}개 중 처음 {read}개만 읽었습니다.",
            )
        return Sentence(
            f"Only the first {read} {en} were read, and there may be more.",
            f"{ko} 중 처음 {read}개만 읽었으며, 더 있을 수 있습니다.",
        )

    @property
    def _partial(self) -> int:
        return (self.total or 0) - self.read - self.failed

    def _of_branches(self, things: Sentence) -> Sentence:
        ends = (
            (self.failed, "failed", "실패했습니다"),
            (self._partial, "did not reach the end", "끝까지 읽지 못했습니다"),
        )
        counted = [end for end in ends if end[0]]
        return Sentence(
            " ".join(f"{n} of {self.total} look-ups of {things.en} {en}." for n, en, _ in counted),
            " ".join(f"{things.ko} 조회 {self.total}건 중 {n}건은 {ko}." for n, _, ko in counted),
        )
